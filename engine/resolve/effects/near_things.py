"""A choice that would come up at every blow is never offered. It is told of when it could save an ally."""

from collections.abc import Callable
from collections.abc import Set as AbstractSet
from contextlib import suppress

from engine.record.events import HealthSet
from engine.resolve.core import knowing, listening, offers, triggers
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Scene
from engine.text import quote


def tell_of_cuts(
    run: Run, who: int, source: int, facts: AbstractSet[str], stands_with: Callable[[int], bool]
) -> None:
    """`who` has just lost its last HP, and `stands_with` says whether so much off the roll would spare it."""
    if not _has_the_first_roll(run, who, source):
        return
    scene = Scene("damage-rolled", source, who, facts)
    for owner, listener in listening.unoffered(run, scene):
        cue = triggers.cue_for(run, scene, owner, listener)
        if cue is None or run[owner].opposes(run[who]) or not _is_to_be_had(run, cue):
            continue
        with suppress(knowing.Unknown):
            most = -sum(knowing.dice(run, cue, step.add_damage or 0).bounds[0] for step in cue.trigger.do)
            if needed := next((cut for cut in range(1, most + 1) if stands_with(cut)), 0):
                command = f"amend {cue.name}={quote(run[owner].name)}"
                told = f"{needed} off that roll would keep {run[who].name} up: {command}"
                run.remind(told, who, owner, offer=command)


def _has_the_first_roll(run: Run, who: int, source: int) -> bool:
    """A choice that is named on a line is spent on the first roll of damage, so that must be of some help."""
    rolls = run.times_asked(f"damage-rolled:{source}")
    hurt = (each.who for each in run.events if type(each) is HealthSet and each.cause == "damage")
    return rolls == 1 or (rolls > 1 and next(hurt) == who)


def _is_to_be_had(run: Run, cue: Cue) -> bool:
    is_wanted = run[cue.owner].habit(cue.name) != "never" and knowing.holds(run, cue, cue.when)
    return is_wanted and not offers.objection(run, cue, as_if_named=True)
