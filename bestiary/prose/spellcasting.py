"""A creature's spells, slots and casting numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from bestiary.block import Passage
from bestiary.prose.revised.casting import with_its_actions_spells
from bestiary.prose.titles import read_title
from bestiary.prose.wording import ABILITY, MAX_PARSED, ability_named, number_after, pattern, tidy
from engine.record.action import Limit
from engine.record.sheet import KnownSpell, Sheet
from engine.text import slug

_HEADING = pattern(
    r"(?:(?P<free>cantrips?|at[ -]will)(?: \([^)]{0,30}\))?"
    r"|(?P<daily>\d{1,2}) ?/ ?(?P<per>day|(?:short |long )?rest)(?: each)?"
    r"|(?:[1-9]\w\w ?- ?)?(?P<level>[1-9])(?:st|nd|rd|th)[ -]level"
    r"(?: \((?:(?P<slots>\d{1,2})[\w -]{1,16}|(?P<unlimited>at will))\))?) ?:"
)
_ABILITY = pattern(
    rf"spell ?casting ability (?:score )?is ({ABILITY})\b|\b({ABILITY}) as (?:the|its|his|her) spell"
)
_SPELL_NAMES = r"([\w'/ ,()]{3,200}?)"
_CASTS = pattern(
    rf"(?:innately cast|casts) (?:the )?{_SPELL_NAMES}(?: spell| on itself)?, (?:requiring|using)"
)
_CASTS_AT_WILL = pattern(rf"can cast {_SPELL_NAMES} at will")
_ONCE_EACH = pattern(
    r"(?P<when>while within \d{1,3} feet of [\w ]{1,40}), [\w -]{1,40} can cast one of the following spells, "
    r"[^:.]{1,240}: (?P<spells>[^.]{1,200})\. [\w -]{1,40} must finish a long rest before using this trait "
    r"to cast that spell again\."
)
_ITEM = re.compile(r"((?:[^,(]|\([^()]*\))+)")
_NOTED = re.compile(r"([^,()]{1,60}) \(([^()]{1,200})\)")
_SMALL_WORDS = ("and", "or", "of", "the", "from", "with", "without", "to", "into", "via")
# A longer item is prose that ran on after a list, and not a spell.
_MAX_NAME_WORDS = 6


def with_spellcasting(sheet: Sheet, passages: Sequence[Passage]) -> Sheet:
    """The sheet with the spells of `passages`. Where they differ, a class's numbers win over innate ones."""
    spells: dict[str, KnownSpell] = {}
    slots: dict[int, int] = {}
    by_actions = {each.text for each in sheet.actions if each.casts}
    for passage in sorted(passages, key=lambda each: slug(each.name) != "spellcasting"):
        text = tidy(passage.text[:MAX_PARSED])
        if not re.search("spell ?casting|spellcaster", f"{passage.name} {text}", re.IGNORECASE):
            continue
        ability = _ABILITY.search(text)
        to_hit = number_after(r"([+-]\d{1,2}) to hit with spell", text)
        sheet = replace(
            sheet,
            casting=sheet.casting or (ability_named(ability[1] or ability[2]) if ability else None),
            caster_level=sheet.caster_level or number_after(r"(\d{1,2})\w\w[ -]level spellcaster", text),
            spell_dc=sheet.spell_dc or number_after(r"spell save DC (\d{1,2})", text),
            spell_attack=to_hit if sheet.spell_attack is None else sheet.spell_attack,
        )
        in_prose = () if text in by_actions else _in_prose(text, read_title(passage.name).limit)
        for spell in (*_listed(text, slots), *in_prose, *in_company(text)):
            spells.setdefault(slug(spell.name), spell)
    return with_its_actions_spells(replace(sheet, spells=tuple(spells.values()), slots=slots))


def _listed(text: str, slots: dict[int, int]) -> Iterator[KnownSpell]:
    """The spells under headings such as "3rd level (2 slots):". The slots go into `slots`."""
    headings = list(_HEADING.finditer(text))
    for heading, following in pairwise([*headings, None]):
        assert heading
        level = int(heading["level"]) if heading["level"] else None
        if level and heading["slots"]:
            slots[level] = int(heading["slots"])
        items = text[heading.end() : following.start() if following else None]
        # A line break ends the list, unless the list was only wrapped there.
        items = re.split(r"\n(?=[A-Z*]\w* ?\w+ \w+ \w+ \w+ )|\n\*| \* ?[A-Z]|\.(?:\s|$)", items.strip())[0]
        notes = {slug(name): note for name, note in _NOTED.findall(items)} if "(" in items else {}
        for name, version in _spells(items):
            limit = None
            if heading["daily"]:
                limit = Limit(
                    slug(name), int(heading["daily"]), rest="short" if "short" in heading["per"] else "long"
                )
            free, note = (
                bool(heading["free"] or heading["unlimited"]),
                "" if version else notes.get(slug(name), ""),
            )
            yield KnownSpell(name, free, limit, version or level, note=note)


def _in_prose(text: str, limit: Limit | None) -> Iterator[KnownSpell]:
    """The spells that a sentence names. They share the passage's limit, if it has one."""
    found = _CASTS.search(text) or _CASTS_AT_WILL.search(text)
    if found and not re.search(r"following|\bspells\b", found[1]):
        joint = r",? or " if found.re is _CASTS else r",? and "
        for name, version in _spells(re.sub(joint, ", ", found[1])):
            yield KnownSpell(name, limit is None, limit, version)


def in_company(text: str) -> list[KnownSpell]:
    """A coven's spells: each once a day, with an ability of their own. Who must be near is told."""
    found, ability = _ONCE_EACH.fullmatch(text), _ABILITY.search(text)
    if not (found and ability):
        return []
    casting, note = ability_named(ability[1] or ability[2]), f"only {found['when'].lower()}"
    return [
        KnownSpell(name, limit=Limit(slug(name)), level=version, ability=casting, note=note)
        for name, version in _spells(re.sub(r",? or ", ", ", found["spells"]))
    ]


def _spells(items: str) -> Iterator[tuple[str, int | None]]:
    """Each name in a list, with the level it is cast at if one is given."""
    for item in _ITEM.findall(items):
        words = item.partition("(")[0].strip(" \n*-•_†").lower().split()
        if 0 < len(words) <= _MAX_NAME_WORDS:
            name = " ".join(word if word in _SMALL_WORDS else _capitalised(word) for word in words)
            yield name, number_after(r"level (\d) version", item) or number_after(r"(\d)\w\w[ -]level", item)


def _capitalised(word: str) -> str:
    return "/".join(part.capitalize() for part in word.split("/"))
