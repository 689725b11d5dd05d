"""Odds in words: of a command, found by rehearsing it, and of plain dice."""

from collections.abc import Callable
from random import Random

from engine.dice import Dice
from engine.distribution import at_least, distribution, mean
from engine.errors import Refusal
from engine.resolve.core.asking import Asker
from engine.resolve.core.offers import is_sure
from engine.resolve.core.run import Odds, Run, Stake

_BAR_WIDTH = 30
_MOST_BARS = 20
_ARMOR_CLASSES = range(10, 26)


def rehearse(run: Run, plan: Callable[[Run], None], asker: Asker | None = None) -> tuple[Run, list[Stake]]:
    """Play a plan on the side with dice of its own, to see which tests it makes."""
    trial = Run(run.state, run.referee, asker or Asker(Random(0)))
    stakes: list[Stake] = []
    trial.options, trial.stakes = run.options, stakes
    plan(trial)
    return trial, stakes


def percent(chance: float) -> str:
    """Never 0% or 100% for what is neither impossible nor certain."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def describe(odds: Odds) -> str:
    if odds.crit is None:
        return f"{percent(odds.success)} to succeed"
    drop = f" · {percent(odds.drop)} to drop" if odds.drop else ""
    return f"{percent(odds.success)} to hit · {percent(odds.crit)} crit · {odds.damage or 0:.1f} mean{drop}"


def tell_odds(run: Run, plan: Callable[[Run], None]) -> None:
    """The first test's odds are the answer. Tests like it follow, such as each target's save."""
    trial, stakes = rehearse(run, plan)
    if not stakes:
        raise Refusal("That command rolls no attack, check or save.")
    # The trial's one roll may have missed, so it is no judge of what had a moment.
    run.implied.update(run.options.reactions)
    first = stakes[0]
    run.odds = first.odds()
    if run.odds is None and first.odds_at_ac is None:
        raise Refusal(f"{first.title} has no DC to work out odds against.")
    for stake in [each for each in stakes if each.kind == first.kind]:
        odds = stake.odds()
        run.announce(f"{stake.title}, {stake.formula}: {describe(odds) if odds else 'the AC is unknown'}")
    for stake in stakes:
        if stake.unknown and stake.kind == first.kind:
            run.remind(f"{run[stake.who].name}'s {' and '.join(stake.unknown)} is unknown, so +0 is assumed.")
    for name, held in run.profile(first.who).choices.items():
        if any(step.reroll_damage for step in held.trigger.do) and is_sure(run, first.who, name):
            run.remind(f"{held.title} is not in the mean damage.")
    if trial.guessed:
        run.remind(f"{trial.guessed} is unknown, so one made from a score of 10 is assumed.")
    if first.odds_at_ac is not None and first.target is not None:
        _tell_staying_power(run, first.target, first.odds_at_ac)


def _tell_staying_power(run: Run, target: int, odds_at_ac: Callable[[int], Odds | None]) -> None:
    creature = run[target]
    hp = None if creature.health.hp is None else creature.health.hp + creature.health.temp_hp
    run.say(f"Rounds that {creature.name} lasts against one such attack a round:" if hp else "At each AC:")
    for ac in _ARMOR_CLASSES:
        if odds := odds_at_ac(ac):
            lasts = "" if not hp else f"{hp / odds.damage:8.1f} rounds" if odds.damage else "  for ever"
            mark = "  ←" if ac == creature.readout.ac else ""
            run.say(f"AC {ac}  {percent(odds.success):>4} to hit {odds.damage or 0:6.1f} mean{lasts}{mark}")


def tell_spread(run: Run, dice: Dice) -> None:
    """A bar for each total, or for each run of totals if there are many."""
    totals = distribution(dice)
    low, high = min(totals), max(totals)
    run.announce(f"{dice}: from {low} to {high}, mean {mean(totals):.2f}")
    step = (high - low) // _MOST_BARS + 1
    bins = {s: sum(totals.get(n, 0.0) for n in range(s, s + step)) for s in range(low, high + 1, step)}
    for start, chance in bins.items():
        label = str(start) if step == 1 else f"{start}–{min(high, start + step - 1)}"
        bar = "█" * round(_BAR_WIDTH * chance / max(bins.values()))
        run.say(f"{label:>9} {bar:<{_BAR_WIDTH}} {chance:6.1%}   at least {at_least(totals, start):6.1%}")
