"""What the map says about two creatures. Each answer is None or empty for a creature that is not on it."""

from engine.record.board import LIGHTING, Square
from engine.record.creature import Creature
from engine.record.state import State
from engine.resolve.run import Run
from engine.terms import LIGHTS, SQUARE_FEET, Light

SIDE_IN_SQUARES = {"large": 2, "huge": 3, "gargantuan": 4}


def distance(a: Creature, b: Creature) -> int | None:
    """In feet, between the nearest squares of each. Diagonals count as one square."""
    if a.position is None or b.position is None:
        return None
    return SQUARE_FEET * _gap(a.position, _side(a), b.position, _side(b))


def _side(creature: Creature) -> int:
    return SIDE_IN_SQUARES.get(creature.sheet.size, 1)


def _gap(a: Square, a_side: int, b: Square, b_side: int) -> int:
    return max(max(a[n] - b[n] - b_side + 1, b[n] - a[n] - a_side + 1, 0) for n in (0, 1))


def neighbours(run: Run, who: int, feet: int = SQUARE_FEET) -> list[Creature]:
    """Those within `feet` who are able to act."""
    creature = run[who]
    if creature.position is None:
        return []
    return [
        other
        for other in run.state.creatures.values()
        if other.id != who
        and (gap := distance(creature, other)) is not None
        and gap <= feet
        and not run.profile(other.id).incapacitated
    ]


def light_on(state: State, creature: Creature) -> Light:
    """The light painted on its square, or else the fight's."""
    if state.board is not None and creature.position is not None:
        column, row = creature.position
        for light in LIGHTS:
            if state.board.lighting[row][column] == LIGHTING[light]:
                return light
    return state.light


def suggested_cover(run: Run, attacker: int, target: int) -> str | None:
    """The cover that walls and creatures give the target: a key of the rules' `cover`, or `total`."""
    return None


def push(run: Run, target: int, away_from: int, feet: int) -> None:
    """Forced movement, which provokes nobody."""
    run.remind(f"{run[target].name} is pushed {run.state.unit.show(feet)}.", target)


def free_step(run: Run, who: int, away_from: int, feet: int) -> None:
    """The step that a successful Dodge takes, which provokes nobody."""
    run.remind(f"{run[who].name} shifts {run.state.unit.show(feet)}.", who)
