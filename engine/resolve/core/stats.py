"""Numbers derived from a sheet under the rules: proficiency, bonuses, AC, speed, DCs."""

from collections.abc import Iterable, Sequence
from collections.abc import Set as AbstractSet
from functools import lru_cache
from typing import Literal, TypeGuard

from msgspec.structs import replace

from engine.record.action import Feature, Save
from engine.record.binding import with_each
from engine.record.creature import Creature
from engine.record.modifier import Selector
from engine.record.sheet import ClassLevel, Defense, Sheet
from engine.resolve.core.profile import Profile
from engine.resolve.core.prompts import Part
from engine.rules.schema import ArmorKind, Rules
from engine.terms import ABILITIES, SIZES, Ability

EFFECT = "effect"
_GRANTED_SPEEDS: tuple[Selector, ...] = ("fly", "swim", "climb")
DCKind = Literal["spell", "weapon", "best"]

MENTAL: tuple[Ability, ...] = ("int", "wis", "cha")


def level(sheet: Sheet) -> int:
    """A character's level. A stat block's challenge rating stands in for it."""
    return sheet.level or max(1, int(sheet.challenge or 1))


def cr_eighths(sheet: Sheet) -> int:
    """A character's level stands in for its challenge rating."""
    return int(8 * (level(sheet) if sheet.challenge is None else sheet.challenge))


def is_stat_block(sheet: Sheet) -> bool:
    return sheet.cr is not None and sheet.level is None


def size_gap(larger: Creature, smaller: Creature) -> int:
    return SIZES.index(larger.size) - SIZES.index(smaller.size)


def proficiency(rules: Rules, sheet: Sheet, rank: int = 1) -> int:
    """What a rank of proficiency adds. Rank 0 adds nothing."""
    if rank < 1:
        return 0
    column, ranks = rules.proficiency.by_level, rules.proficiency.ranks
    # The column stops at level 20, and challenge ratings go on rising by one in four.
    past_the_column = max(0, level(sheet) - len(column) + 3) // 4 if is_stat_block(sheet) else 0
    bonus = column[min(max(level(sheet), 1), len(column)) - 1] + past_the_column
    return bonus + ranks[min(rank, len(ranks)) - 1]


def ability_of(rules: Rules, what: str) -> Ability:
    """The ability behind a skill, a tool or an ability's own name."""
    for ability in ABILITIES:
        if ability == what:
            return ability
    return rules.skills.get(what) or rules.tools.get(what, "int")


def bonus_parts(rules: Rules, sheet: Sheet, ability: Ability, trained: str) -> list[Part]:
    """An ability's modifier, and proficiency in `trained`: a skill, a tool, or a save such as `dex-save`."""
    if trained in sheet.bonuses:
        return [Part(trained, value=sheet.bonuses[trained])]
    parts = [Part(ability, value=sheet.mod(ability))]
    expert = trained in sheet.expertise
    if rank := sheet.ranks.get(trained, int(expert)):
        parts.append(Part("proficiency", value=proficiency(rules, sheet, rank)))
    if expert:
        plain = proficiency(rules, sheet) - rules.proficiency.ranks[0]
        parts.append(Part("expertise", value=plain * (rules.proficiency.expertise - 1)))
    return parts


def training(rules: Rules, sheet: Sheet, names: Iterable[str]) -> list[str]:
    """The facts of a check with the best of these. A finished bonus shows them by its size."""
    bonus, found = proficiency(rules, sheet), []
    for name in names:
        over = sheet.bonuses[name] - sheet.mod(ability_of(rules, name)) if name in sheet.bonuses else 0
        if name in sheet.expertise or over >= 2 * bonus:
            return ["proficient", "expert"]
        if sheet.ranks.get(name) or over >= bonus:
            found = ["proficient"]
    return found


def casting_ability(sheet: Sheet) -> Ability:
    """As stated, or else the best of the three that spells use."""
    return sheet.casting or max(MENTAL, key=sheet.score)


def spell_attack(rules: Rules, sheet: Sheet) -> int:
    if sheet.spell_attack is not None:
        return sheet.spell_attack
    return proficiency(rules, sheet) + sheet.mod(casting_ability(sheet))


def save_dc(profile: Profile, kind: DCKind | Ability) -> int:
    rules, sheet = profile.rules, profile.sheet
    base = rules.save_dcs.base + proficiency(rules, sheet)
    spell = sheet.spell_dc or base + sheet.mod(casting_ability(sheet))
    weapon = base + max(sheet.mod("str"), sheet.mod("dex")) + rules.save_dcs.weapon_bonus
    by_kind = {"spell": spell, "weapon": weapon, "best": max(spell, weapon)}
    dc = by_kind[kind] if kind in by_kind else base + profile.numbers[kind]
    return profile.number("save-dc", dc + sheet.dc_bonus, facts={kind})


def behind_dc(sheet: Sheet, kind: DCKind | Ability) -> tuple[str, ...]:
    """The scores that it is made from."""
    spell, weapon = () if sheet.spell_dc else (casting_ability(sheet),), ("str", "dex")
    by_kind: dict[str, tuple[str, ...]] = {"spell": spell, "weapon": weapon, "best": spell + weapon}
    return by_kind.get(kind, (kind,))


@lru_cache(maxsize=512)
def armor_class(profile: Profile) -> int | None:
    """The stated AC, or else the one that armour gives, with shields and conditions. None if unknown."""
    sheet = profile.sheet
    effects = profile.find("ac") if profile.affects("ac") else ()
    bases = [e.number + sheet.mod("dex") for e in effects if e.modifier.effect == "base"]
    if sheet.ac is not None:
        bases.append(sheet.ac)
    elif sheet.armor is not None:
        kind = profile.rules.armor_kinds.get(sheet.armor.kind, ArmorKind())
        dex = min(sheet.mod("dex"), max(kind.dex_cap, sheet.dex_cap or 0)) if kind.dex else 0
        # The shield is added below with every other bonus, so a formula that has none takes it off here.
        barred = 0 if kind.shield else sum(e.number for e in effects if e.name == "shield")
        bases.append(sheet.armor.base + dex + sum(map(sheet.mod, kind.plus)) - barred)
    return profile.number("ac", max(bases) + sheet.ac_bonus) if bases else None


def max_hp(profile: Profile, creature: Creature) -> int | None:
    base = creature.health.max_hp
    return None if base is None else profile.number("max-hp", base)


def speeds(profile: Profile) -> dict[str, int]:
    """Its other ways of moving, with those that are granted, before anything that changes all its speeds."""
    found = profile.sheet.speeds
    for mode in filter(profile.affects, _GRANTED_SPEEDS):
        for each in profile.find(mode):
            feet = profile.sheet.speed if each.modifier.effect == "walking" else each.number
            found = found | {mode: max(feet, found.get(mode, 0))}
            if each.modifier.effect == "set":
                found = {name: n for name, n in (found | {mode: feet}).items() if n}
    return found


def speed(profile: Profile, mode: str = "walk") -> int:
    """In feet. A way of moving that the creature has no speed for uses its walking speed."""
    unit = profile.rules.words.unit_feet
    walking = profile.number("walk", profile.sheet.speed) if profile.affects("walk") else profile.sheet.speed
    return profile.number("speed", speeds(profile).get(mode, walking), unit) // unit * unit


def movement_left(profile: Profile, creature: Creature, mode: str = "walk") -> int:
    full = profile.number("movement", speed(profile, mode) * (1 + creature.turn.dashes))
    return max(0, full - creature.turn.moved_feet)


def _giver(sheet: Sheet, feature: str) -> ClassLevel | None:
    by = next((each.by for each in sheet.granted if each.name == feature), None)
    return next((each for each in sheet.classes if each.name == by), None)


def own_ability(sheet: Sheet, feature: str) -> Ability | None:
    """That of a second casting class, for one of its features."""
    giver = _giver(sheet, feature)
    return giver.casting if giver and giver.casting in sheet.casting_abilities[1:] else None


def class_numbers(sheet: Sheet, feature: str) -> dict[str, int]:
    """Those that differ for a feature of one of its classes."""
    giver, ability = _giver(sheet, feature), own_ability(sheet, feature)
    numbers = {"class_level": giver.level} if giver else {}
    return numbers | {"mod": sheet.mod(ability)} if ability else numbers


def with_class_dc(rules: Rules, sheet: Sheet, name: str, feature: Feature) -> Feature:
    """A second casting class has a DC of its own, unless one was typed."""
    if (ability := own_ability(sheet, name)) is None or sheet.spell_dc:
        return feature
    dc = rules.save_dcs.base + proficiency(rules, sheet) + sheet.mod(ability) + sheet.dc_bonus
    filled: Feature = with_each(feature, lambda part: replace(part, dc=dc) if has_no_dc(part) else part)
    return filled


def has_no_dc(part: object) -> TypeGuard[Save]:
    return isinstance(part, Save) and part.dc is None


def sheet_numbers(rules: Rules, sheet: Sheet) -> dict[str, int]:
    """What the names in a formula stand for."""
    return {
        "level": level(sheet),
        "class_level": level(sheet),
        "prof": proficiency(rules, sheet),
        "str_score": sheet.score("str"),
        "dex_score": sheet.score("dex"),
        "mod": sheet.mod(casting_ability(sheet)),
        **{ability: sheet.mod(ability) for ability in ABILITIES},
    }


def covers(defenses: Sequence[Defense], kind: str, facts: AbstractSet[str]) -> bool:
    return any(
        each.type in (kind, "all") and not each.note and not _gets_past(each, facts) for each in defenses
    )


def _gets_past(defense: Defense, facts: AbstractSet[str]) -> bool:
    """What magic or silver gets past is proof against attacks alone. Damage that the GM types may be one."""
    no_attack = defense.type != "all" and (EFFECT in facts or "save" in facts)
    return bool(defense.unless) and (no_attack or not facts.isdisjoint(defense.unless))
