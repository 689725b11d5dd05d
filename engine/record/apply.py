"""The only place where state changes: `state = fold(events)`."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import force_setattr, replace

from engine.record import events as ev
from engine.record.board import Board
from engine.record.events import Event
from engine.record.state import State


def apply(state: State, event: Event) -> State:
    """The state after `event`. Raises LookupError if the event is about something that is not there."""
    return _APPLY[type(event)](state, event)


def fold(events: Iterable[Event], state: State | None = None) -> State:
    state = State() if state is None else state
    for event in events:
        state = _APPLY[type(event)](state, event)
    return state


def _unchanged(state: State, event: Event) -> State:
    return state


def _sets(*fields: str) -> Callable[[State, Any], State]:
    """For an event that carries new values of some of a creature's fields, under the same names."""

    def set_fields(state: State, event: Any) -> State:
        creatures = state.creatures.copy()
        creature = creatures[event.who] = replace(creatures[event.who])
        for field in fields:
            force_setattr(creature, field, getattr(event, field))  # Nobody else has this copy yet.
        return replace(state, creatures=creatures)

    return set_fields


def _joined(state: State, event: ev.Joined) -> State:
    who = event.creature.id
    return replace(
        state,
        creatures={**state.creatures, who: event.creature},
        order=(*state.order, who),
        next_id=max(state.next_id, who + 1),
        numbers={**state.numbers, event.stem: max(event.number, state.numbers.get(event.stem, 0))},
    )


def _left(state: State, event: ev.Left) -> State:
    creatures = state.creatures.copy()
    gone = creatures.pop(event.who)
    earned = gone.defeated or (event.overcome and gone.earns_xp)
    return replace(
        state,
        cleared=(*state.cleared, (gone.sheet.name, gone.sheet.xp_rating)) if earned else state.cleared,
        creatures=creatures,
        order=tuple(who for who in state.order if who != event.who),
        acted=state.acted - {event.who},
        active=None if state.active == event.who else state.active,
    )


def _ordered(state: State, event: ev.OrderSet) -> State:
    if sorted(event.order) != sorted(state.creatures):
        raise LookupError("the order does not list the creatures of the fight")
    return replace(state, order=event.order)


def _turn_began(state: State, event: ev.TurnBegan) -> State:
    who = state.creatures[event.who].id
    return replace(state, active=who, acted=state.acted | {who}, count=event.count)


def _painted(state: State, event: ev.Painted) -> State:
    if state.board is None:
        raise LookupError("there is no map to paint")
    terrain = tuple(event.terrain.get(y, row) for y, row in enumerate(state.board.terrain))
    lighting = tuple(event.lighting.get(y, row) for y, row in enumerate(state.board.lighting))
    return replace(state, board=Board(terrain, lighting))


_APPLY: dict[type, Callable[[State, Any], State]] = {
    ev.Said: _unchanged,
    ev.Rolled: _unchanged,
    ev.Offered: _unchanged,
    ev.Used: _unchanged,
    ev.Joined: _joined,
    ev.Left: _left,
    ev.Labelled: _sets("label"),
    ev.SheetSet: _sets("sheet"),
    ev.HealthSet: _sets("health"),
    ev.ConditionsSet: _sets("conditions"),
    ev.ConcentrationSet: _sets("concentration"),
    ev.SpentSet: _sets("spent"),
    ev.InuredSet: _sets("inured"),
    ev.FormSet: _sets("form"),
    ev.Recorded: lambda state, event: replace(
        state, features=state.features | event.features, spells=state.spells | event.spells
    ),
    ev.TurnUseSet: _sets("turn"),
    ev.ReadoutSet: _sets("readout"),
    ev.Placed: _sets("position"),
    ev.Mounted: _sets("mount"),
    ev.InitiativeSet: _sets("initiative", "group"),
    ev.OrderSet: _ordered,
    ev.PhaseSet: lambda state, event: replace(state, phase=event.phase, active=None),
    ev.RoundBegan: lambda state, event: replace(state, round=event.round, acted=frozenset(), count=None),
    ev.TurnBegan: _turn_began,
    ev.TurnPassed: lambda state, event: replace(state, acted=state.acted | {event.who}),
    ev.LightSet: lambda state, event: replace(state, light=event.light),
    ev.BoardSet: lambda state, event: replace(state, board=event.board),
    ev.Painted: _painted,
    ev.StreakSet: lambda state, event: replace(state, streak=event.streak),
    ev.RulesSet: lambda state, event: replace(
        state, rules_name=event.name, rules=event.rules, unit=event.unit
    ),
}
