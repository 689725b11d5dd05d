"""What a failed save would bring, for whoever is offered a way to turn it."""

from collections.abc import Set as AbstractSet

from engine.record.action import Save
from engine.resolve.core import knowing
from engine.resolve.core.rolls import Risk
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.resolve.placing.movement import PRONE
from engine.text import in_words, listed

# Damage is small while the creature has so many times the most that the failure could cost it.
_TIMES_OVER = 5


def of_failing(run: Run, who: int, save: Save, cue: Cue, typed: AbstractSet[str]) -> Risk | None:
    """Small are a fall, a push, what a cantrip leaves, and light damage. `typed` are the GM's conditions."""
    try:
        dice = [(knowing.dice(run, cue, part.dice), part.type) for part in save.damage]
    except knowing.Unknown:
        return None
    given = (*save.conditions, *(step.give for step in save.failed if step.give))
    names = list(dict.fromkeys([*(each.condition for each in given), *sorted(typed)]))
    told = [*(f"{each} {kind}".strip() for each, kind in dice), *map(in_words, names)]
    told += [f"pushed {run.state.unit.show(save.push)}"] if save.push else []
    if not told:
        return None
    most = sum(each.bounds[1] for each, _ in dice) // (2 if save.half else 1)
    is_light = most * _TIMES_OVER <= (run[who].health.hp or 0)
    lingers = bool(set(names) - {PRONE}) or any(not step.give for step in save.failed)
    return Risk(listed(told), is_light and (cue.origin.slot == 0 or not lingers))
