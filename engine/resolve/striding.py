"""A move told as a distance, for a fight or a creature with no map."""

from collections.abc import Sequence

from engine.resolve import conditions, movement, opportunity
from engine.resolve.run import Run


def stride(run: Run, who: int, feet: int, mode: str, difficult: bool, past: Sequence[int]) -> None:
    """`past` are the foes that the GM says it provokes."""
    mover, unit = movement.begin_move(run, who, mode), run.state.unit
    cost = feet * movement.cost_factor(run, mover, mode, difficult) * movement.drag_factor(run, mover)
    verb = "crawls" if movement.PRONE in run.profile(mover).conditions else _VERBS[mode]
    run.announce(
        f"{run[who].name} {verb} {unit.show(feet)}" + (f" for {unit.show(cost)}" * (cost != feet)), who
    )
    was_up = opportunity.is_up(run, who)
    if opportunity.DISENGAGED not in run.profile(who).conditions:
        for foe in past:
            opportunity.provoke(run, foe, who, "moves")
            if was_up and not opportunity.is_up(run, who):
                return
    movement.spend(run, mover, cost, mode)
    for captive in conditions.captives(run, mover):
        run.remind(f"{run[captive].name} is moved along.", captive)
    for condition in run[who].conditions:
        if condition.name == "frightened" and condition.source is not None:
            run.remind(f"{run[who].name} may not move closer to {run[condition.source].name}.", who)


_VERBS = {"walk": "moves", "climb": "climbs", "swim": "swims", "fly": "flies", "burrow": "burrows"}
