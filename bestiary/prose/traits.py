"""Traits: their numbers, when to remind the GM of them, and what they add to attacks."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bestiary import content
from bestiary.block import Passage
from bestiary.mechanics import pieces, powers
from bestiary.prose.changes import changing
from bestiary.prose.routines import Repertoire
from bestiary.prose.saves import find_save
from bestiary.prose.spellcasting import in_company
from bestiary.prose.titles import read_title
from bestiary.prose.trait_powers import read_powers
from bestiary.prose.wording import (
    AMOUNT,
    DAMAGE_TYPE,
    MAX_PARSED,
    dice_in,
    number_after,
    pattern,
    tidy,
)
from engine.record.action import Action, Damage, Feature, Variant
from engine.record.binding import steps_in
from engine.record.sheet import Sheet, Trait
from engine.rules.shorthands import only_reminds, regrowth, reminder_at
from engine.text import one_line, slug

_PLAYED_BY_RULES = ("magic-resistance", "undead-fortitude", "pack-tactics", "sunlight-sensitivity")
_MOMENTS: tuple[tuple[str, re.Pattern[str]], ...] = (
    (
        "death",
        pattern(
            r"\b(?:when|if) (?:it|the (?!target)[\w -]{1,30}) (?:dies|drops to 0)|reduce it to 0 hit points"
            r"|^if destroyed,"
        ),
    ),
    ("foe-turn-start", pattern(r"(?:creature|humanoid)[\w' ]{0,60} starts its turn (?:within|in th)")),
    ("turn-start", pattern(r"starts its turn|at the start of (?:each|its|the)")),
    (
        "turn-end",
        pattern(r"at the end of (?:its turn|each of (?!its turns, ending))|ends its turn (?!inside)"),
    ),
    (
        "damaged",
        pattern(
            rf"hits (?:it|the \w+) with a melee|weapon[\w ]{{0,30}} that hits"
            rf"|subjected to (?:{DAMAGE_TYPE}|an effect)"
            rf"|(?:if|whenever) the [\w -]{{1,30}} takes (?:{DAMAGE_TYPE}|\d+ or more)|half the damage dealt"
        ),
    ),
    ("attack", pattern(r"then hits it|\ban extra \d|advantage on (?:\w+ ){0,3}attack rolls?")),
)
_EXTRA = pattern(rf"an extra ({AMOUNT}) (?:({DAMAGE_TYPE}) )?damage")
_WITH_WHAT = pattern(r"hits (?:it|a target|a creature) with ([^,.]{1,40})")
_MAGIC_WEAPONS = pattern(r"attacks (?:are|count as) magical")
_UNDYING = pattern(r"(?:dies|is destroyed) only if it starts its turn with 0")
_SHUNS = pattern(r"isn't in sunlight or running water")
_DAZZLED_AT_EVERYTHING = pattern(r"^while in sunlight, [\w ]{1,60} on ability checks and attack rolls\.$")
_CASTING = ("spellcasting", "innate-spellcasting")
_LIMITED_SPELL = pattern(r"(?<=[:,] )[\w'/ ]{1,40}\([^()]{0,60}\bonly\b[^()]{0,60}\)")
_COUNTED_ALREADY = "included in"


def read_trait(passage: Passage, monster: str = "") -> Trait:
    name, text = one_line(tidy(passage.name)).strip(" .:") or "Unnamed", tidy(passage.text)
    said = text[:MAX_PARSED]
    if slug(name) == "regeneration" and (healed := number_after(r"regains (\d{1,4}) hit points", said)):
        stops = pattern(r"takes ([^.]{1,100}), this trait doesn").search(said)
        stopped_by = tuple(re.findall(DAMAGE_TYPE, stops[1].lower())) if stops else ()
        effect = regrowth(slug(name), stopped_by, bool(_UNDYING.search(said)))
        if _SHUNS.search(said):
            effect = pieces.joined(effect, powers.NO_REGROWTH_EXPOSED)
        return Trait(name, text, healed, effect)
    if _DAZZLED_AT_EVERYTHING.search(said) and _is_played_by_name(name):
        return Trait(name, text, effect=read_powers(name, said, monster)[0], differs=True)
    if _is_played_by_name(name) or _COUNTED_ALREADY in said or in_company(said):
        return Trait(name, text)
    if slug(name.partition(" (")[0]) in _CASTING and "before combat" not in said:
        limited = ", ".join(each.strip() for each in _LIMITED_SPELL.findall(said))
        return Trait(
            name, text, effect=pieces.at("initiative", pieces.told(f"{limited}.")) if limited else None
        )
    effect, unread = read_powers(name, said, monster)
    if effect:
        return Trait(name, text, effect=pieces.joined(effect, *_told_apart(changing(unread))))
    moment = _moment_of(said)
    if (
        moment is None
        and changing(unread)
        and not (_MAGIC_WEAPONS.search(said) or find_save(unread) is not None)
    ):
        moment = "initiative"
    return Trait(name, text, effect=reminder_at(moment) if moment else None)


def _moment_of(said: str) -> str | None:
    """The first words to name a moment are the trigger. Later ones describe what follows from it."""
    named = [(found.start(), moment) for moment, phrase in _MOMENTS if (found := phrase.search(said))]
    return min(named)[1] if named else None


def _told_apart(left: list[str]) -> Iterator[Feature]:
    """What is left of a trait that plays. A sentence with no moment goes with the one before it."""
    moments: dict[str, list[str]] = {}
    moment = "initiative"
    for sentence in left:
        moment = _moment_of(sentence) or moment
        moments.setdefault(moment, []).append(sentence)
    for moment, said in moments.items():
        words = (pieces.told(" ".join(said)),)
        yield Feature(triggers=tuple(replace(each, do=words) for each in reminder_at(moment).triggers))


def _is_played_by_name(name: str) -> bool:
    return slug(name) in _PLAYED_BY_RULES or slug(name.partition(" (")[0]) in content.traits()


def unplayed(trait: Trait, sheet: Sheet) -> list[str]:
    """The sentences of a trait that nothing plays."""
    actions = sheet.actions
    if (
        trait.value
        or _is_played_by_name(trait.name)
        or _COUNTED_ALREADY in trait.text
        or in_company(trait.text)
    ):
        return []
    left = [
        each for each in read_powers(trait.name, trait.text, sheet.name)[1] if not _MAGIC_WEAPONS.search(each)
    ]
    variants = {variant.name for each in actions if each.attack for variant in each.attack.variants}
    if slug(trait.name.partition(" (")[0]) in variants:
        left = [each for each in left if not _EXTRA.search(each)]
    used = next((each for each in actions if each.text == trait.text), None)
    return (
        left
        if trait.effect and not only_reminds(trait.effect)
        else [e for e in left if not used or e in used.reminder]
    )


def legendary_resistance(traits: Sequence[Trait]) -> int:
    for trait in traits:
        if slug(trait.name).startswith("legendary-resistance"):
            return number_after(r"(\d{1,2}) ?/ ?day", f"{trait.name} {trait.text[:40]}") or 3
    return 0


def with_traits(actions: Sequence[Action], traits: Sequence[Trait]) -> list[Action]:
    """Weapon attacks made magical, and offered the extra damage of Charge, Sneak Attack and their like."""
    known = Repertoire(action for action in actions if action.attack)
    changed = list(actions)
    for trait in traits:
        said = trait.text[:MAX_PARSED]
        if trait.effect and "Saving Throw: DC" in said:
            changed = [
                _as_its_trait(each, trait.effect) if each.text == trait.text else each for each in changed
            ]
        magical = bool(_MAGIC_WEAPONS.search(said))
        chosen = trait.effect and any(each.choice for each in trait.effect.triggers)
        extra = None if chosen or _COUNTED_ALREADY in said else _EXTRA.search(said)
        dice = extra and dice_in(extra[1])
        if not magical and not dice:
            continue
        weapon = _WITH_WHAT.search(said)
        names = (weapon and known.named(weapon[1])) or known.attacks("melee" if "melee" in said else "")
        for place, action in enumerate(changed):
            attack = action.attack
            if not attack or attack.spell:
                continue
            if extra and dice and attack.damage and action.name in names:
                damage = Damage(dice, (extra[2] or attack.damage[0].type).lower())
                name = slug(read_title(trait.name).name.partition(" (")[0])
                when = ("other:surprised",) if "surprises a creature" in said else ()
                variant = Variant(name, (damage,), extra=True, when=when)
                attack = replace(attack, variants=(*attack.variants, variant))
            changed[place] = replace(action, attack=replace(attack, magical=attack.magical or magical))
    return changed


def _as_its_trait(action: Action, effect: Feature) -> Action:
    """Used by hand, it forces the same save as it does by itself."""
    save = next((step.save for step in steps_in(effect) if step.save), None)
    return replace(action, save=save, reminder="") if save else action


def without_variants(traits: Sequence[Trait], actions: Sequence[Action]) -> tuple[Trait, ...]:
    """A trait whose damage an attack offers is told of with that offer, and not on every hit."""
    offered = {variant.name for each in actions if each.attack for variant in each.attack.variants}
    told = (
        slug(each.name.partition(" (")[0]) in offered and each.effect == reminder_at("attack")
        for each in traits
    )
    return tuple(
        replace(each, effect=None) if drop else each for each, drop in zip(traits, told, strict=True)
    )
