"""Whom a step with `most` singles out: those that a spell spares, or the one that an attack is turned on."""

from engine.record.action import Step
from engine.resolve.core import knowing, position, sight
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.text import listed

NOBODY = "nobody"


def own_title(cue: Cue) -> str:
    """Nothing for a condition that another gave, whose name its bearer may not know."""
    return cue.title if all(each.source == cue.owner for each in cue.conditions) else ""


def _feet(run: Run, cue: Cue, step: Step, who: int) -> int | None:
    middle = cue.other if step.around == "other" and cue.other is not None else cue.owner
    return position.distance(run.state, run[middle], run[who])


def _is_unseen(run: Run, cue: Cue, step: Step, who: int) -> bool:
    return step.in_sight and sight.is_known_not_to_see(run, cue.owner, who)


def candidates(run: Run, cue: Cue, step: Step) -> list[int]:
    named = cue.name in run.options.singled_out
    return [who for who in _within_reach(run, cue, step) if named or not _is_unseen(run, cue, step, who)]


def _tell_of_the_unseen(run: Run, cue: Cue, step: Step) -> None:
    unseen = [run[who].name for who in _within_reach(run, cue, step) if _is_unseen(run, cue, step, who)]
    told = f"{run[cue.owner].name} cannot see {listed(unseen)}" if unseen else ""
    if told and cue.name in run.options.singled_out:
        run.warn(f"{told}, and {cue.title} needs that.", cue.owner)
    elif told and cue.scene.spell:
        run.remind(f"{told}, whom {cue.title} leaves out. To choose: amend {cue.name}=WHO", cue.owner)


def _within_reach(run: Run, cue: Cue, step: Step) -> list[int]:
    """Those that the line names. Or else a spell's targets, or whoever has no part in the moment.

    Of `anyone`, the other party comes first.
    """
    scene, owner = cue.scene, run[cue.owner]
    if cue.name in run.options.ignore:
        return []
    if named := run.options.singled_out.get(cue.name):
        return named
    apart: tuple[int | None, ...] = (
        (cue.owner,) if scene.spell else (cue.owner, scene.who, cue.other, scene.other)
    )
    among = scene.targets if scene.spell else run.state.order
    if step.to == "anyone" and cue.other is not None and not scene.spell:
        apart, among = (cue.owner,), (cue.other, *among)
    return [
        each.id
        for each in map(run.__getitem__, dict.fromkeys(among))
        if not (each.id in apart or each.out_of_play or each.lair)
        and each.is_among(step.to or "anyone", owner)
        and (step.within is None or (_feet(run, cue, step, each.id) or 0) <= step.within)
    ]


def chosen(run: Run, cue: Cue, step: Step) -> list[int]:
    """The GM is asked when there are more than it takes, or when there is no map to say who is near."""
    most, able = knowing.number(run, cue, step.most or 1), candidates(run, cue, step)
    if step.in_sight and not run.quiet:
        _tell_of_the_unseen(run, cue, step)
    if cue.name in run.options.singled_out:
        if len(able) > most:
            run.warn(f"{cue.title} takes {most} of those {len(able)}.", cue.owner)
        return able
    unmeasured = step.within is not None and any(_feet(run, cue, step, who) is None for who in able)
    if len(able) <= most and not unmeasured:
        return able
    left, found = {run[who].name: who for who in able}, list[int]()
    title = f"{cue.title}: whom?" if most == 1 else f"{cue.title} takes {most}: whom next?"
    while left and len(found) < most:
        name, said = run.choose(cue.key("whom"), title, (*left, NOBODY), cue.owner, what=own_title(cue))
        if name not in left:
            break
        if not said:
            run.remind(f"{cue.title} took {name}, since nobody was named.", cue.owner)
        found.append(left.pop(name))
    return found
