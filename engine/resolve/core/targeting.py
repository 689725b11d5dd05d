"""The one check of range, sight, cover and charm, for everything that has a target.

It only warns, and only of what the map, the sheets or the line itself make known.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.grid import lines, walls
from engine.grid.areas import Blast
from engine.grid.spaces import Space
from engine.record.action import Area
from engine.record.board import square_name
from engine.resolve.core import insides, position, sight, surroundings
from engine.resolve.core.options import Options
from engine.resolve.core.profile import Effect
from engine.resolve.core.run import Run
from engine.terms import SQUARE_FEET
from engine.text import in_words


class Needs(Struct, frozen=True):
    """What something asks of its target. `feet` is its range, if that is known, and `area` its shape.

    Without `path` it gets to its target through walls, or from somewhere other than the actor.
    """

    feet: int | None = None
    sees: bool = False
    harmful: bool = False
    area: Area | None = None
    path: bool = True


def check(run: Run, actor: int, targets: Iterable[int], needs: Needs, options: Options) -> None:
    """An area that is laid on the map has chosen its own targets, so it is its centre that is checked."""
    if run.quiet:
        return
    blast, area = options.area, needs.area
    if blast is not None and blast.source is None and (area or needs.feet is None):
        _check_centre(run, actor, blast, needs)
    # A ring has a limit of its own, which is not its length.
    if blast and blast.path and blast.path[0] != blast.path[-1] and walls.length(blast.path) > blast.size:
        run.warn(f"The wall is at most {run.state.unit.show(blast.size * SQUARE_FEET)} long.", actor)
    if area is not None:
        needs = Needs(harmful=needs.harmful, path=False) if blast else _of_an_unplaced(area, needs)
    elif blast is not None and needs.feet is None:
        needs = replace(needs, sees=False, path=False)
    for target in dict.fromkeys(targets):
        if target != actor:
            _check_one(run, actor, target, needs, options)
            # Wherever such an area lies, it reaches neither into a creature nor out of one.
            if area and not (blast or needs.path) and insides.are_parted(run.state, target, actor):
                warn_of_total_cover(run, target)


def _of_an_unplaced(area: Area, needs: Needs) -> Needs:
    """The GM named who is in it, so it could lie anywhere that its range allows."""
    if position.is_pointed(area):
        return Needs(area.size, harmful=needs.harmful, path=needs.path)
    return Needs(needs.feet and needs.feet + area.size, harmful=needs.harmful, path=False)


def _check_one(run: Run, actor: int, target: int, needs: Needs, options: Options) -> None:
    if needs.feet is not None:
        touch = needs.feet <= SQUARE_FEET
        feet = sight.apart(run, actor, target) if options.distance is None else options.distance
        if feet is not None:
            check_range(run, actor, target, feet, needs.feet, "reach" if touch else "range")
        elif touch and options.adjacent is False:
            run.warn(f"{run[target].name} is not adjacent to {run[actor].name}.", actor, target)
    if needs.path and sight.cover(run, target, actor, options)[0] == sight.TOTAL_COVER:
        warn_of_total_cover(run, target)
    elif needs.sees and sight.is_known_not_to_see(run, actor, target):
        run.warn(f"{run[actor].name} cannot see {run[target].name}.", actor, target)
    if needs.harmful:
        check_harm(run, actor, target)


def _check_centre(run: Run, actor: int, blast: Blast, needs: Needs) -> None:
    here, centre, square = position.space(run.state, run[actor]), Space(*blast.aim), square_name(blast.aim)
    if here is None:
        return
    feet = position.feet_between(run.state, here, centre)
    # A cube's point of origin is on one of its faces.
    slack = blast.size * SQUARE_FEET // 2 if blast.shape == "cube" else 0
    if needs.feet is not None and feet > needs.feet + slack:
        run.warn(f"The centre at {square} is {run.state.unit.show(feet)} away, out of range.", actor)
    if needs.path and _is_walled_off(run, blast, here, centre):
        run.warn(f"{run[actor].name} has no clear path to {square}: a wall is in the way.", actor)
    elif (
        needs.sees
        and run.profile(actor).blind
        and "blindsight" not in sight.senses_at(run.profile(actor), feet)
    ):
        run.warn(f"{run[actor].name} cannot see {square}.", actor)


def _is_walled_off(run: Run, blast: Blast, here: Space, centre: Space) -> bool:
    """By the map's own walls, or by one that a spell has raised."""
    raised = surroundings.cover_between(run, here, centre, None) == sight.TOTAL_COVER
    return raised or lines.walled(blast.board, here, centre) == 1


def check_range(run: Run, actor: int, target: int, feet: int, limit: int, word: str) -> None:
    if feet > limit:
        run.warn(f"{run[target].name} is {run.state.unit.show(feet)} away, out of {word}.", actor, target)


def warn_of_total_cover(run: Run, target: int) -> None:
    run.warn(f"{run[target].name} has total cover, and cannot be targeted.", target)


def bars_to_harm(run: Run, actor: int, target: int) -> list[Effect]:
    """What forbids attacking one creature, as charmed does, forbids every other way of harming it too."""
    if not run[actor].conditions:
        return []
    effects = run.profile(actor).find("attack", other=run.profile(target), other_id=target)
    return [each for each in effects if each.modifier.effect == "warn" and each.source == target]


def check_harm(run: Run, actor: int, target: int) -> None:
    for effect in bars_to_harm(run, actor, target):
        run.warn(f"{run[actor].name}, {in_words(effect.name)}: {effect.modifier.text}.", actor)


def for_saves(run: Run, actor: int, area: Area | None, options: Options) -> Options:
    """The options, with the place from which cover is measured for the saves that an action forces."""
    board, here = run.state.board, position.space(run.state, run[actor])
    if board is None or here is None or options.area is not None:
        return options
    if area is None:
        return replace(options, aimed_by=actor)
    if not position.is_pointed(area):
        return options
    return replace(options, area=Blast(board, "sphere", area.size // SQUARE_FEET, here.corner, here))
