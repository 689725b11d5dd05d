"""What people and D&D Beyond write in the boxes of a sheet: classes, attacks, features and spells."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from bestiary.importers.characters import naming
from bestiary.importers.characters.books import catalog_of
from bestiary.importers.characters.written import Arm, Incantation, Listed, Origin, Taken
from bestiary.importers.values import ability, whole
from bestiary.prose.wording import DAMAGE_TYPES
from engine.dice import is_dice, parse_dice
from engine.record.action import Cost, Damage, Limit
from engine.record.sheet import KnownSpell
from engine.text import slug

Fields = Mapping[str, str]

_LEVEL_WORDS = re.compile(r"\b(?:level|lvl|lv)\b\.?|\b(?:lvl|lv|l)(?=\d)|(?<=\d)(?:st|nd|rd|th)\b", re.I)
_DAMAGE = re.compile(
    r"(\d{0,2} ?d ?\d{1,3}(?: ?[-+] ?\d{1,3}(?! ?d ?\d|\d))*|^\d{1,3}(?: ?[-+] ?\d{1,3})*)[ /,(]*([a-z]*)",
    re.I,
)
_WRITTEN_ATTACK = re.compile(r"([A-Za-z][^:\n]{1,40}?)[:,]? +([-+]\d{1,2})(?: to hit)?[,;:/ ]+(\d{0,2}d\d.*)")
_USES = re.compile(r"(\d{1,3}) ?/ ?(short|long) rest", re.I)
_COSTS: dict[str, Cost] = {"1 Action": "action", "1 Bonus Action": "bonus-action", "1 Reaction": "reaction"}
_SECTIONS: dict[str, Origin] = {"FEATURES": "class", "TRAITS": "species", "FEATS": "feat"}
_MASTERY = re.compile(naming.MASTERY)
_FIRST_SLOT_FIELD = 19
_LONGEST_NAME = 5


def numbered(fields: Fields, prefix: str) -> list[tuple[int, str]]:
    """The fields that are `prefix` and a number, in order."""
    named = ((re.fullmatch(rf"{prefix}(\d{{0,7}})", key), text) for key, text in fields.items())
    return sorted((int(found[1] or 0), text) for found, text in named if found and text)


def classes_in(text: str, subclass: str = "") -> list[Taken]:
    """`Wizard 3`, `Lvl 5 Rogue (Thief)`, `Fighter 1 / Wizard 9`, `Cleric/4`. A missing level is 0."""
    text = _LEVEL_WORDS.sub(" ", text[:200])
    known = catalog_of(None).progression_names("classes")
    found: list[Taken] = []
    parts = re.split(r"[/,;&+|\n](?![^()]*\))|\band\b", text)
    if len(parts) == 1 and len(re.findall(r"\d+", text)) > 1:
        parts = re.split(
            r"(?<=[a-z]) (?=\d)" if text.strip()[0].isdigit() else r"(?<=[\d)]) (?=[A-Za-z])", text
        )
    for part in parts:
        level = re.search(r"\d{1,2}", part)
        count, said = (
            int(level[0]) if level else 0,
            re.findall(r"[^\W\d_][\w'’]*(?<!\d)", re.sub(r"\d", " ", part)),
        )
        name = next((each for each in said if slug(each) in known), None)
        name = name or next((each for each in said if naming.nearest(slug(each), known)), None)
        if name:
            found.append(Taken(name, count, " ".join(each for each in said if each != name)))
        elif said and (not found or (count and found[-1].level)):
            found.append(Taken(naming.bare(re.sub(r"\d", "", part)) or said[0], count))
        elif found:
            at = next((n for n, each in enumerate(found) if not each.level), len(found) - 1)
            found[at] = replace(
                found[at], level=found[at].level or count, subclass=found[at].subclass or " ".join(said)
            )
    if inside := re.search(r"\(([^()]+)\)", subclass):
        found = [
            replace(e, subclass=e.subclass or inside[1]) if slug(e.name) in slug(subclass) else e
            for e in found
        ]
    return found


def _type_named(word: str) -> str:
    """`slash`, `pierce` and `B` are types too."""
    word = word.lower()
    if not word[1:]:
        return {"b": "bludgeoning", "p": "piercing", "s": "slashing"}.get(word, "")
    begun = [each for each in DAMAGE_TYPES if each.startswith(word[:4])]
    return begun[0] if len(begun) == 1 else naming.nearest(word, DAMAGE_TYPES) or ""


def damage_in(text: str) -> tuple[Damage, ...]:
    """Further dice count only after a plus, since they are as often those for two hands."""
    text = re.sub("[−–—]", "-", text[:200])
    # In `1d8/1d10+3` and `1d8 (1d10) + 3`, the number is for both.
    text = re.sub(r"(d\d{1,2}) ?(?:/ ?\d?d\d{1,2}|\(\d?d\d{1,2}\))", r"\1", text)
    parts: list[Damage] = []
    for found in _DAMAGE.finditer(text):
        dice = found[1].replace(" ", "").lower()
        if is_dice(dice) and (not parts or text[: found.start()].rstrip().endswith(("+", "plus"))):
            parts.append(Damage(str(parse_dice(dice)), _type_named(found[2])))
    last = next(filter(None, map(_type_named, re.findall("[A-Za-z]{3,}", text))), "")
    return tuple(Damage(each.dice, each.type or last) for each in parts)


def arm(name: str, bonus: str, damage: str, notes: str = "") -> Arm:
    magic, reach = re.search(r"\+ ?([1-3])\b", name), re.search(r"(\d{1,3}) ?/ ?(\d{1,4})", notes)
    properties = [slug(each) for each in notes.split(",")]
    return Arm(
        name=name,
        to_hit=whole(re.sub(r"(?i)1?d20", "", bonus)),
        damage=damage_in(damage),
        magic=int(magic[1]) if magic else 0,
        ranged=True if "ammunition" in properties else None,
        range=int(reach[1]) if reach else None,
        long_range=int(reach[2]) if reach else None,
        properties=tuple(properties),
    )


def attack_rows(fields: Fields) -> Iterator[tuple[str, str, str, str]]:
    """Each one's name, bonus, damage and notes, from the table and then from the box under it."""
    for number, name in numbered(fields, "wpnname"):
        keys = (f"wpn{number or 1}atkbonus", f"wpn{number or 1}damage", f"wpnnotes{number or 1}")
        bonus, damage, notes = (fields.get(key, "") for key in keys)
        yield name, bonus, damage, notes
    for line in fields.get("attacksspellcasting", "").split("\n"):
        if found := _WRITTEN_ATTACK.fullmatch(line.strip()[:200]):
            yield found[1], found[2], found[3], ""


def printed_features(text: str) -> Iterator[Listed]:
    """D&D Beyond's list: `=== SECTION ===`, `* Feature • Book 12`, its text, and `| Option` or `| Uses`."""
    origin: Origin = ""
    for part in re.split(r"(?m)^\s*(?=\* |=== |\| )", text):
        head, _, body = part.strip().partition("\n")
        name, _, after = (each.strip() for each in head[2:].partition("•"))
        if head.startswith("==="):
            origin = _SECTIONS.get(head.strip("= ").rpartition(" ")[2], "")
        elif name and head.startswith(("*", "|")):
            uses = _USES.search(name)
            name = name[: uses.start()].strip(": ") if uses else name
            cost = next((cost for words, cost in _COSTS.items() if head.rstrip().endswith(words)), None)
            name = re.sub(
                r":? ?(?:1 (?:Bonus )?(?:Re)?[Aa]ction|Special|No Action|\d+ (?:Minute|Hour)s?)$", "", name
            )
            limit = (
                Limit("", int(uses[1]), rest="short" if uses[2].lower() == "short" else "long")
                if uses
                else None
            )
            # A line with only uses or a cost has no name, and belongs to the feature above.
            is_use = head.startswith("|") and bool(uses or cost or after in ("Special", "No Action"))
            yield Listed("" if is_use else name, body.strip(), origin, cost, limit)


def with_uses(listed: Iterator[Listed]) -> list[Listed]:
    found: list[Listed] = []
    for each in listed:
        if each.name:
            found.append(each)
        elif found:
            last = found[-1]
            limit = each.limit and replace(each.limit, counter=slug(last.name))
            found[-1] = replace(last, cost=last.cost or each.cost, limit=last.limit or limit)
    return found


def masteries_in(features: list[Listed]) -> dict[str, list[str]]:
    """The weapons that each feature names as mastered: `Longsword (Sap)`, `Weapon Mastery: maul, pike`."""
    found = {}
    for each in features:
        if _MASTERY.search(each.name) and re.fullmatch(r"[\w, ]+\([\w, ]+\)", each.name):
            found[each.name] = [_MASTERY.sub("", each.name)]
        elif slug(each.name).startswith("weapon-master") and not each.origin:
            found[each.name] = re.split(r"[,;/(]|\band\b", f"{each.name}, {each.text}"[:200])
    return found


def handwritten_features(text: str) -> Iterator[Listed]:
    """A line that opens with a few words names a feature. Longer ones go on from the line before."""
    name = ""
    body: list[str] = []
    for line in filter(None, (each.strip(" \t*•·->#=_") for each in text.split("\n"))):
        head, *rest = re.split(
            r"(?<!Style)(?<!style)(?<!Feat):|\. | [-–—]|[-–—] |(?<!Style) ?(?=[(\[])", line, maxsplit=1
        )
        items = [each.strip() for each in re.split("[,;]", head)]
        is_prose = head.endswith(".") or head.lower().startswith(("you ", "when ", "your "))
        if (
            items[0][:1].isalpha()
            and not is_prose
            and all(len(each.split()) <= _LONGEST_NAME for each in items)
        ):
            yield from [Listed(name, "\n".join(body))] if name else ()
            yield from (Listed(each) for each in items[:-1] if each)
            name, body = items[-1], ["".join(rest).strip()]
        else:
            body.append(line)
    yield from [Listed(name, "\n".join(body))] if name else ()


def spells_in(fields: Fields) -> Iterator[Incantation]:
    for number, name in numbered(fields, "spellname"):
        keys = ("spellcastingtime", "spellrange", "spellsavehit", "spellduration", "spellnotes")
        said = [text for key in keys if (text := fields.get(f"{key}{number}", "")).strip("- ")]
        uses = re.search(r"(\d)/([SL])R\b", fields.get(f"spellnotes{number}", ""))
        limit = uses and Limit(
            slug(naming.bare(name)), int(uses[1]), rest="short" if uses[2] == "S" else "long"
        )
        save = ability(fields.get(f"spellsavehit{number}", "").partition(" ")[0])
        yield Incantation(KnownSpell(name, limit=limit), " · ".join(said), save=save)
    for _, line in numbered(fields, "spells"):
        yield Incantation(KnownSpell(line), "" if naming.bare(line) == line else line)


def slots_in(fields: Fields) -> dict[int, int] | None:
    """None if the sheet has none written, so that its classes give them."""
    slots = {
        number - _FIRST_SLOT_FIELD + 1: whole(text) or 0 for number, text in numbered(fields, "slotstotal")
    }
    for number, text in numbered(fields, "spellslotheader"):
        if level := whole(fields.get(f"spellheader{number}")):
            slots[level] = sum(map(int, re.findall(r"(\d{1,2}) (?:Slots?|Pact)", text))) or slots.get(
                level, 0
            )
    return slots if any(slots.values()) else None
