"""Which routine of a Multiattack is meant on screen, where that needs no asking."""

from collections.abc import Mapping, Sequence

from engine.record.action import Action
from engine.resolve.actions.outcomes import nth_target
from engine.resolve.core import counters, position
from engine.resolve.core.run import Run
from engine.terms import SQUARE_FEET


def likely(
    run: Run, actor: int, routines: Mapping[str, Sequence[Action]], targets: Sequence[int], thrown: set[str]
) -> tuple[str, str]:
    """Its label, if there is one, and the reason. Those that are `thrown` make only ranged attacks."""
    if run.asker.last_routine is None:
        return "", ""
    fitting = [
        label
        for label, steps in routines.items()
        if _has_room(steps, targets) and not any(_is_spent(run, actor, each) for each in steps)
        if not targets or _suits_the_range(run, actor, steps, targets, label in thrown)
    ]
    if len(fitting) == 1:
        return fitting[0], "the one that fits"
    return run.asker.last_routine(actor, tuple(fitting or routines)), "as last time"


def _has_room(steps: Sequence[Action], targets: Sequence[int]) -> bool:
    """Whether nobody who is named would be left over."""
    return len(targets) <= len(steps) or any(not each.attack for each in steps)


def _is_spent(run: Run, actor: int, step: Action) -> bool:
    """It has no use left, or nobody left to fall on."""
    if step.limit is not None and not counters.left(run, actor, step.limit.counter):
        return True
    return within_its_choice(run, actor, step) == []


def within_its_choice(run: Run, actor: int, step: Action) -> list[int] | None:
    """For a part that picks among those around its maker: the enemies whom it could still affect."""
    area = step.area
    if not (area and area.from_self and area.shape == "sphere" and step.whose == "enemies"):
        return None
    return [
        each.id
        for each in run.state.fighters
        if each.opposes(run[actor]) and each.health.status == "up" and not each.out_of_play
        if (actor, step.name) not in each.inured
        if (position.distance(run.state, run[actor], each) or 0) <= area.size
    ]


def _suits_the_range(
    run: Run, actor: int, steps: Sequence[Action], targets: Sequence[int], thrown: bool
) -> bool:
    """Each attack reaches its target, and none is a shot at someone beside it."""
    for made, attack in enumerate(each.attack for each in steps if each.attack):
        feet = _feet(run, actor, nth_target(targets, made))
        if feet is None:
            continue
        strikes = not thrown and attack.reach is not None and feet <= attack.reach
        shoots = attack.range is not None and SQUARE_FEET < feet <= (attack.long_range or attack.range)
        if not (strikes or shoots):
            return False
    return True


def _feet(run: Run, actor: int, target: int) -> int | None:
    if run.options.distance is not None:
        return run.options.distance
    return position.distance(run.state, run[actor], run[target])
