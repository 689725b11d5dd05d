"""A spell as the triggers of its casting see it, and as they change it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.record.action import Action, Allowed, Alter, Damage, Feature, Save, Step
from engine.record.binding import parts_of, with_each
from engine.record.spell import Spell
from engine.rules.content import slow_casting
from engine.terms import SQUARE_FEET

_ROUNDS_IN_A_DAY = 14_400
_FEET_IN_A_MILE = 5_280
_DEAR = re.compile(r"\b[cesgp]p\b|consume", re.IGNORECASE)


def range_feet(spell: Spell) -> int:
    """A touch is 5 ft, and a spell on its caster has no range."""
    if found := re.match(r"([0-9]{1,6}) *(mile)?", spell.range.casefold()):
        return int(found[1]) * (_FEET_IN_A_MILE if found[2] else 1)
    attack = spell.effect and spell.effect.attack
    return SQUARE_FEET if _is_touch(spell) else (attack and (attack.range or attack.reach)) or 0


def _is_touch(spell: Spell) -> bool:
    return spell.range.casefold().startswith("touch")


def _within(record: Struct) -> Iterator[Struct]:
    for _, part in parts_of(record):
        if isinstance(part, Struct):
            yield part
            yield from _within(part)


@lru_cache(maxsize=512)
def traits(spell: Spell, level: int) -> frozenset[str]:
    """The facts that say what could be done to it."""
    effect = spell.effect_at(level) or Action()
    parts = [*_within(effect), *(_within(spell.zone) if spell.zone else ())]
    kinds = {
        each.type for each in parts if isinstance(each, Damage) or (isinstance(each, Step) and each.damage)
    }
    several = effect.area or spell.zone or effect.shots > 1 or (spell.targets_at(level) or 1) > 1
    so = {
        "touch": _is_touch(spell),
        "one-action": spell.cost == "action" and "action" in spell.casting_time.casefold(),
        "verbal": "V" in spell.components,
        "somatic": "S" in spell.components.partition("(")[0],
        "healing": effect.healing or any(isinstance(each, Step) and each.heal for each in parts),
        "one-target": not (several or spell.range.casefold().startswith("self")),
        "save": any(isinstance(each, Save) for each in parts),
        "damaging": kinds,
        "concentration": spell.concentration,
        "gains-targets": (spell.targets_at(level + 1) or 0) > (spell.targets_at(level) or 0),
    }
    return frozenset({*filter(None, kinds), *filter(so.get, so)})


@lru_cache(maxsize=512)
def harms_later(spell: Spell) -> bool:
    """Whether it may roll damage once its casting is over."""
    later = [spell] if spell.again or spell.zone else [e for e in _within(spell) if isinstance(e, Feature)]
    return any(map(_harms, later))


def harms_as_it_ends(spell: Spell) -> bool:
    """By the condition that its caster bears."""
    return any(each.at == "ending" and _harms(each) for each in (spell.bears.triggers if spell.bears else ()))


def _harms(record: Struct) -> bool:
    return any(isinstance(e, Damage) or (isinstance(e, Step) and e.damage) for e in _within(record))


@lru_cache(maxsize=512)
def measures(spell: Spell, level: int) -> dict[str, int]:
    """The numbers that formulas may ask of it. With no `most_targets` it takes any number."""
    found = {"base_level": spell.level, "range": range_feet(spell), "rounds": spell.rounds or 0}
    return found | {"most_targets": most} if (most := spell.targets_at(level)) else found


def is_noticed(spell: Spell) -> bool:
    """One with no components left gives no sign of being cast."""
    return spell.components != "none"


def retyped(spell: Spell, old: tuple[str, ...], new: str) -> Spell:
    def change(part: Struct) -> Struct:
        return replace(part, type=new) if isinstance(part, Damage | Step) and part.type in old else part

    changed: Spell = with_each(spell, change)
    return changed


def _with_forms(spell: Spell, forms: tuple[str, ...]) -> Spell:
    def change(part: Struct) -> Struct:
        return (
            replace(part, names=(*part.names, *forms), types=(), cr_eighths=None)
            if isinstance(part, Allowed)
            else part
        )

    changed: Spell = with_each(spell, change)
    return changed


def altered(spell: Spell, how: Alter, feet: int) -> Spell:
    if how.forms:
        spell = _with_forms(spell, how.forms)
    if how.unheld:
        spell = replace(spell, concentration=False, rounds=how.unheld, longer=())
    if how.cost:
        if spell.effect and (slow := slow_casting(spell)):
            reminder = spell.effect.reminder.removeprefix(slow).strip()
            spell = replace(spell, effect=replace(spell.effect, reminder=reminder))
        spell = replace(spell, casting_time=f"1 {how.cost.replace('-', ' ')}")
    if how.more_targets:
        spell = replace(spell, targets=f"{spell.targets or 1} + {how.more_targets}")
    if how.longer > 1 and spell.rounds:
        spell = replace(spell, rounds=max(spell.rounds, min(spell.rounds * how.longer, _ROUNDS_IN_A_DAY)))
    if how.silent:
        material = re.search(r"\bM\b", spell.components) and (not how.bare or _DEAR.search(spell.components))
        spell = replace(spell, components="M" if material else "none")
    if feet:
        spell = replace(spell, range=f"{feet} feet")
    return replace(spell, effect=spell.effect and _altered_effect(spell.effect, how, feet))


def _altered_effect(effect: Action, how: Alter, feet: int) -> Action:
    attack, save = effect.attack, effect.save
    if attack and feet:
        attack = replace(attack, range=feet) if attack.range else replace(attack, reach=feet)
    if attack and how.half_on_a_miss:
        attack = replace(attack, half=True)
    if save and save.damage and how.half:
        save = replace(save, half=True)
    return replace(effect, attack=attack, save=save, within=effect.within and (feet or effect.within))
