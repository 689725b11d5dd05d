"""Creatures that go where another goes on the map: the swallowed, and whatever has latched on."""

from collections.abc import Iterator

from engine.record.state import State
from engine.resolve.core.run import Run
from engine.resolve.placing import tokens


def _pairs(state: State) -> Iterator[tuple[int, int]]:
    """Each passenger and its carrier."""
    for bearer in state.creatures.values():
        for each in bearer.conditions:
            if each.effect and each.effect.carrier and each.source and each.source in state.creatures:
                yield (
                    (bearer.id, each.source) if each.effect.carrier == "source" else (each.source, bearer.id)
                )


def is_carried(state: State, one: int, other: int) -> bool:
    """Whether either is the other's passenger."""
    return any({one, other} == set(pair) for pair in _pairs(state))


def is_a_passenger(state: State, who: int) -> bool:
    return any(passenger == who for passenger, _ in _pairs(state))


def settle(run: Run, before: State) -> None:
    """Passengers share their carrier's square, and those set free come out beside it."""
    if run.state.board is None:
        return
    carried = dict(_pairs(run.state))
    for passenger, carrier in carried.items():
        if run[passenger].position is not None and (square := run[carrier].position) is not None:
            tokens.put(run, passenger, square)
    for passenger, carrier in _pairs(before):
        here = passenger in run.state.creatures and carrier in run.state.creatures
        if here and passenger not in carried and run[passenger].position == run[carrier].position:
            tokens.step_down(run, passenger)
