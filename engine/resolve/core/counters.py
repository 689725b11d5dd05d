"""Things that are used up and come back: actions, Hit Dice, spell slots, poise, limited uses."""

from collections.abc import Iterable
from functools import lru_cache

from engine.dice import parse_dice
from engine.record.action import Limit
from engine.record.events import SpentSet
from engine.record.sheet import Lair, Sheet
from engine.resolve.core import stats
from engine.resolve.core.profile import Profile
from engine.resolve.core.run import Run
from engine.rules.schema import Rules
from engine.text import in_words

_NO_LAIR = Lair()
SHARE = " for "
"""Between a counter's name and what some of it was spent on."""


def limits(profile: Profile) -> dict[str, Limit]:
    """What its features count, and its limited actions and spells, by counter."""
    sheet = profile.sheet
    found = [each.limit for each in (*profile.actions.values(), *sheet.actions)]
    found += [spell.limit for spell in sheet.spells]
    return profile.limits | {limit.counter: limit for limit in found if limit}


@lru_cache(maxsize=512)
def recharging(profile: Profile) -> list[tuple[str, Limit]]:
    """Those that can come back as its turn starts: on a die, or every round."""
    return [(name, each) for name, each in limits(profile).items() if each.recharge or each.rest == "round"]


def hit_dice(rules: Rules, sheet: Sheet) -> int:
    if stats.is_stat_block(sheet) and sheet.hp_dice:
        return len(parse_dice(sheet.hp_dice).sides)
    every = rules.levels.hit_die_every
    return stats.level(sheet) // every + (every > 1)


def capacities(profile: Profile) -> dict[str, int]:
    """The full amount of each counter that the creature has."""
    if profile.capacities is None:
        profile.capacities = _capacities(profile)
    return profile.capacities


def _capacities(profile: Profile) -> dict[str, int]:
    rules, sheet = profile.rules, profile.sheet
    full = {
        "action": profile.number("action", 1),
        "bonus-action": profile.number("bonus-action", 1),
        "reaction": profile.number("reaction", 1),
        "hit-dice": hit_dice(rules, sheet),
    }
    if rules.opportunity.returns == "round":
        full["opportunity"] = profile.number("opportunity", 1)
    if rules.poise.enabled:
        derived = rules.poise.base + stats.level(sheet) + sum(map(sheet.mod, rules.poise.abilities))
        full["poise"] = max(1, derived if sheet.poise is None else sheet.poise)
    lair = (sheet.in_lair and sheet.lair) or _NO_LAIR
    if sheet.legendary:
        full["legendary"] = profile.number("legendary", max(sheet.legendary, lair.legendary))
    if sheet.legendary_resistance:
        full["legendary-resistance"] = max(sheet.legendary_resistance, lair.legendary_resistance)
    full |= {f"slot-{level}": count for level, count in sorted(sheet.slots.items())}
    return full | {name: limit.uses for name, limit in limits(profile).items()}


def left(run: Run, who: int, counter: str) -> int:
    profile, spent = run.profile(who), run.state.creatures[who].spent
    amount = (profile.capacities or capacities(profile)).get(counter, 0) - spent.get(counter, 0)
    return amount if amount > 0 else 0


def counted(counter: str, amount: int = 0) -> str:
    """What follows the amount: `sorcery points`, or `level 2 slots`."""
    kind, _, level = counter.partition("-")
    return (
        f"level {level} slot{'' if amount == 1 else 's'}"
        if kind == "slot" and level.isdecimal()
        else in_words(counter)
    )


def told_left(run: Run, who: int, counter: str) -> str:
    """`3 level 1 slots left`."""
    amount = left(run, who, counter)
    return f"{amount} {counted(counter, amount)} left"


def spend(run: Run, who: int, counter: str, amount: int = 1, beyond: bool = False) -> None:
    """Use some up, or with a negative amount give some back, even `beyond` the full number.

    Using more than there is only warns.
    """
    creature, remaining = run[who], left(run, who, counter)
    if amount > remaining:
        have = f"only {remaining}" if remaining else "no"
        run.warn(f"{creature.name} has {have} {counted(counter, remaining)} left.", who)
    before = creature.spent.get(counter, 0)
    used = before + amount if beyond else max(min(0, before), before + min(amount, remaining))
    spent = {**creature.spent, counter: used}
    if not used:
        del spent[counter]
    if amount < 0:
        spent = _with_shares_within(spent, counter)
    if spent != creature.spent:
        run.emit(SpentSet(who, spent))


def _with_shares_within(spent: dict[str, int], counter: str) -> dict[str, int]:
    """No more of a counter is spent on one thing than is spent of it."""
    most = max(0, spent.get(counter, 0))
    capped = {name: min(n, most) if name.startswith(counter + SHARE) else n for name, n in spent.items()}
    return {name: n for name, n in capped.items() if n}


def refill(run: Run, who: int, counters: Iterable[str]) -> None:
    spent = run[who].spent
    if spent and not spent.keys().isdisjoint(counters := set(counters)):
        kept = {name: n for name, n in spent.items() if name.partition(SHARE)[0] not in counters}
        run.emit(SpentSet(who, kept))
