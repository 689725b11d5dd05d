"""Movement that is not a creature's own move, and so provokes nobody: a push, and a Dodge's step."""

from math import hypot

from engine.grid import lines
from engine.grid.spaces import Space, outward
from engine.record.board import Square, square_name
from engine.record.state import State
from engine.resolve.core import conditions, position
from engine.resolve.core.prompts import YES_NO
from engine.resolve.core.run import Run
from engine.resolve.placing import carrying, dragging, mounts, movement, tokens, zones
from engine.terms import SQUARE_FEET
from engine.text import in_words

_VERBS = {1: "is pushed", -1: "is pulled"}


def push(run: Run, target: int, away_from: int, feet: int) -> None:
    """Straight away. It slides past a creature in the way, and stops at a wall."""
    _shove(run, target, away_from, feet, 1)


def pull(run: Run, target: int, toward: int, feet: int) -> None:
    """Straight toward it, and no nearer than beside it."""
    _shove(run, target, toward, feet, -1)


def _shove(run: Run, target: int, mover: int, feet: int, way: int) -> None:
    """A rider may come off, whichever of the two is moved. Wrestlers go together if a third moves one."""
    for effect in run.profile(target).find("hindrance", {"push"})[:1]:
        run.say(f"{run[target].name} cannot be moved ({in_words(effect.name)})", target)
        return
    rode = run[target].mount is not None
    if rode:
        mounts.unsettle(run, target, fell=False)
    party = dragging.travellers(run, target) if run.rules.grapple.style == "wrestle" else []
    party, start = [] if mover in party else party, run[target].position
    here, source = position.space(run.state, run[target]), position.space(run.state, run[mover])
    if here is None or source is None or run[target].mount is not None:
        _tell_unmeasured(run, target, f"{_VERBS[way]} {run.state.unit.show(feet)}")
        if party:
            dragging.tell(run, target, on_the_map=False)
        if run[target].mount is None:
            _part_unmeasured(run, target, mover, feet * way, party)
    else:
        _slide(run, target, here, source, feet, way, party)
        if run[target].position == start and run.rules.mounts.unseat == "save":
            return
    if not rode:
        mounts.unsettle(run, target, fell=False)


def _tell_unmeasured(run: Run, target: int, move: str) -> None:
    """A reminder is never told twice, so a second blow's move has to be worded apart from the first's."""
    key = f"forced:{target}:{move}"
    run.key(key)
    again = f" again, {times} times in all" if (times := run.times_asked(key)) > 1 else ""
    run.remind(f"{run[target].name} {move}{again}.", target)


def _slide(run: Run, target: int, here: Space, source: Space, feet: int, way: int, party: list[int]) -> None:
    before, crossed = run.state, []
    start, moved, feet = here, 0, feet if way > 0 else min(feet, (here.gap(source) - 1) * SQUARE_FEET)
    while moved + SQUARE_FEET <= feet:
        ways = [e for e in _ways(here, start, source)[::way] if (e.gap(source) - here.gap(source)) * way > 0]
        free = [each for each in ways if _is_free(before, target, here, each, party)]
        if not free or not _is_passable(before, here, ways[0]):
            break
        here, moved = free[0], moved + SQUARE_FEET
        crossed.append(here)
    told = f" {before.unit.show(moved)} to {square_name(here.corner)}" if moved else ""
    stopped = ", and has no room to go further" if moved + SQUARE_FEET <= feet else ""
    run.say(f"{run[target].name} {_VERBS[way]}{told}{stopped}", target)
    if party and moved:
        dragging.carry(run, target, here.corner)
        dragging.tell(run, target)
    else:
        tokens.put(run, target, here.corner)
        tokens.break_holds(run, before)
    zones.settle(run, party or [target])
    zones.drag_through(run, target, crossed)


def _part_unmeasured(run: Run, target: int, mover: int, away: int, party: list[int]) -> None:
    """End the holds that a move of so many feet `away` from `mover` breaks, where no map can say.

    The two are taken to have been adjacent. If a third moved one of them, the GM knows which way it went.
    """
    holders = [each.source for each in run[target].conditions if each.held and each.source is not None]
    holds = [(each, target) for each in holders] + [(target, e) for e in conditions.captives(run, target)]
    for holder, captive in dict.fromkeys(holds):
        names = run[captive].name, run[holder].name
        too_far = abs(away) + SQUARE_FEET > tokens.grip(run, holder)
        if not too_far or not run[captive].is_held_by(holder) or {holder, captive} <= set(party):
            continue
        if carrying.is_carried(run.state, captive, holder):
            continue
        if mover in (holder, captive):
            parted = away > 0
        else:
            question = "Is {} now out of {}'s reach?".format(*names)
            parted = run.choose(f"parted:{holder}:{captive}", question, YES_NO, None)[0] == "yes"
        if parted:
            tokens.part(run, holder, captive)


def free_step(run: Run, who: int, away_from: int, feet: int) -> None:
    """The step of a successful Dodge. The dodger picks each square; unasked, it backs away."""
    name, before = run[who].name, run.state
    here, attacker = position.space(before, run[who]), position.space(before, run[away_from])
    if "immobile" in run.profile(who).tags:
        run.say(f"{name} has no speed to shift with", who)
        return
    if here is None or attacker is None or run[who].mount is not None:
        run.remind(f"{name} shifts {before.unit.show(feet)}.", who)
        movement.tell_what_is_unmeasured(run, who)
        return
    start, party = here, dragging.travellers(run, who)
    for _ in range(feet // SQUARE_FEET):
        free = {
            square_name(each.corner): each
            for each in _ways(here, start, attacker)
            if _is_free(before, who, here, each, []) and not movement.fear_objections(run, who, [here, each])
        }
        if len(free) > 1:
            here = free[run.choose(f"step:{who}", f"{name} shifts to which square?", tuple(free), who)[0]]
        elif free:
            [here] = free.values()
    if here == start:
        run.say(f"{name} has no room to shift", who)
        return
    run.say(f"{name} shifts to {square_name(here.corner)}", who)
    dragging.carry(run, who, here.corner)
    dragging.tell(run, who)
    zones.settle(run, party)


def _ways(here: Space, start: Space, source: Space) -> list[Space]:
    """The eight steps from `here`, first those closest to the line from `source` through `start`."""
    dx, dy = (2 * (start[n] - source[n]) + start.side - source.side for n in (0, 1))

    def astray(corner: Square) -> float:
        x, y = corner[0] - start.x, corner[1] - start.y
        return -(x * dx + y * dy) / (hypot(x, y) or 1)

    return [here.at(corner) for corner in sorted(list(outward(here.corner, 1))[1:], key=astray)]


def _is_passable(state: State, here: Space, there: Space) -> bool:
    return tokens.is_open(state, there) and not (state.board and lines.walled(state.board, here, there) == 1)


def _is_free(state: State, who: int, here: Space, there: Space, party: list[int]) -> bool:
    return _is_passable(state, here, there) and not tokens.objections(state, who, there.corner, party)
