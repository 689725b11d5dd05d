"""What a forecast assumes of a character of whom little but its class was typed."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.catalog import Catalog
from engine.record.sheet import KnownSpell, Sheet
from engine.resolve.actions import gear
from engine.resolve.core.referee import Referee
from engine.rules.progression import Progression
from engine.terms import ABILITIES, Ability
from engine.text import listed, slug

_BEST_FROM_LEVEL = {1: 16, 4: 18, 8: 20}
_GOOD = 14


def filled_out(referee: Referee, catalog: Catalog, sheet: Sheet) -> tuple[Sheet, str]:
    """With its classes' staples in place of the spells, weapons and scores it lacks, and that in words."""
    classes = list(filter(None, (catalog.progression("classes", each.name) for each in sheet.classes)))
    staples = list(dict.fromkeys(name for each in classes for name in each.staples))
    weapons, spells = [], []
    if not any(each.damage for each in sheet.weapons) and not any(each.attack for each in sheet.actions):
        named = (slug(each) for each in staples if slug(each) in referee.rules.weapons)
        weapons = [weapon for each in named if (weapon := gear.listed_weapon(referee.rules, each)).damage]
    if all(each.granted or _is_a_reaction(referee, each.name) for each in sheet.spells):
        had, highest = {slug(each.name) for each in sheet.spells}, max(sheet.slots, default=0)
        found = filter(None, (referee.spell(each) for each in staples if slug(each) not in had))
        spells = [KnownSpell(each.name) for each in found if each.level <= highest]
    told = []
    if names := [*(each.name for each in weapons), *(each.name for each in spells)]:
        told.append(f"has {listed(names)}")
    scores = {name: n for name, n in _typical(classes, sheet.level or 1).items() if name not in sheet.scores}
    if scores:
        told.append(f"has a typical {listed(f'{name.title()} {n}' for name, n in scores.items())}")
    if plain := [each.title() for each in ABILITIES if each not in sheet.scores | scores]:
        told.append(f"has 10 in {listed(plain)}")
    filled = replace(
        sheet,
        weapons=(*sheet.weapons, *weapons),
        spells=(*sheet.spells, *spells),
        scores=sheet.scores | scores,
    )
    return filled, ", and ".join(told)


def _is_a_reaction(referee: Referee, name: str) -> bool:
    """One gets on a sheet by being cast, and says nothing of what else its caster has."""
    spell = referee.spell(name)
    return spell is not None and "reaction" in spell.casting_time.casefold()


def _typical(classes: Sequence[Progression], level: int) -> dict[Ability, int]:
    """Its first class's best score rises with its level. A class that names none goes by its saves."""
    best: list[Ability] = []
    for each in classes:
        best += each.best_scores or ([each.casting, *each.saves] if each.casting else each.saves)
    highest = max(score for reached, score in _BEST_FROM_LEVEL.items() if level >= reached)
    return {name: highest if name == best[0] else _GOOD for name in best}
