"""What was done before with no dice, in a forecast, which starts the same rage thousands of times.

It is first tried in a fight from which all is withheld but its `_situation`. If it touches nothing else,
it must do the same whenever that situation comes again, and its events need only be repeated.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, NoReturn, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.record.creature import Creature
from engine.record.events import ConditionsSet, Event, Offered, SpentSet, TurnUseSet
from engine.record.state import State
from engine.resolve.core.asking import Asker
from engine.resolve.core.run import Run

T = TypeVar("T")

# Each of these holds only what the situation decides.
_REPEATABLE = (ConditionsSet, SpentSet, TurnUseSet, Offered)
# A trial costs several playings, and most situations are rare.
_TIMES_BEFORE_A_TRIAL = 4


class _Touched(Exception):
    """The triggers wanted something that was withheld."""


def _refuse(*_: object) -> NoReturn:
    raise _Touched


class _Withheld:
    """Any other use of it is a TypeError."""

    __getattr__ = __bool__ = __eq__ = __hash__ = __format__ = _refuse


class _OnlyTheActive(frozenset[int]):
    """Of those who have acted, no other is known."""

    def __contains__(self, who: object) -> bool:
        return super().__contains__(who) or _refuse()

    __iter__ = __len__ = _refuse


class _Trial(Run):
    """What is put off or lent would outlast the moment."""

    later = last = lend = _refuse  # type: ignore[assignment]


class _Memory(Struct):
    times: int = 0
    events: list[Event] = []
    result: Any = None


WITHHELD: Any = _Withheld()


def repeated(run: Run, what: Hashable, who: int, other: int, play: Callable[[Run], T | None]) -> T | None:
    """Repeat what `play` did and give what it gave, or else do nothing and give None.

    `what` is all that it depends on besides the fight. By giving None it declines to be repeated.
    """
    if not run.simulated or run.lent or run.chain:
        return None
    memory = _memory_of(what, _situation(run, who, other))
    memory.times += 1
    if memory.times == _TIMES_BEFORE_A_TRIAL:
        memory.events, memory.result = _tried(run, who, other, play) or ([], None)
    for event in memory.events:
        run.emit(event)
    result: T | None = memory.result
    return result


@lru_cache(maxsize=8192)
def _memory_of(what: Hashable, situation: Hashable) -> _Memory:
    return _Memory()


def _situation(run: Run, who: int, other: int) -> Hashable:
    """A profile stands for its bearer's sheet, conditions and status."""
    state = run.state
    own, their = state.creatures[who], state.creatures[other]
    return (
        state.round, state.active,
        other, run.profile(other), their.label.side, their.label.arrives, their.health.max_hp,
        who, run.profile(who), own.label.side, own.label.arrives, own.health.max_hp,
        own.turn, own.concentration, *own.spent.items(),
    )  # fmt: skip


def _tried(run: Run, who: int, other: int, play: Callable[[Run], T | None]) -> tuple[list[Event], T] | None:
    trial = _Trial(run.state, run.referee, Asker(WITHHELD), simulated=True)
    trial.state = _as_far_as_known(run.state, who, other)
    trial.once_a_spell = trial.being_cast = trial.fallen = WITHHELD
    try:
        result = play(trial)
    except (_Touched, TypeError):
        return None
    if result is None or not all(isinstance(each, _REPEATABLE) for each in trial.events):
        return None
    return trial.events, result


def _as_far_as_known(state: State, who: int, other: int) -> State:
    creatures = dict.fromkeys(state.creatures, WITHHELD)
    creatures[other] = _withholding(state.creatures[other], "spent", "turn", "concentration")
    creatures[who] = _withholding(state.creatures[who])
    acted = _OnlyTheActive(state.acted & {state.active})
    return replace(state, creatures=creatures, acted=acted, order=WITHHELD, count=WITHHELD, light=WITHHELD)


def _withholding(creature: Creature, *fields: str) -> Creature:
    wounds = dict.fromkeys(set(creature.health.__struct_fields__) - {"status", "max_hp"}, WITHHELD)
    unknown = dict.fromkeys((*fields, "initiative", "inured", "form"), WITHHELD)
    return replace(creature, health=replace(creature.health, **wounds), **unknown)
