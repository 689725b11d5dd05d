"""Who is on each square and each side, and who has a zone, so that no question need visit everyone."""

from engine.grid.spaces import Space
from engine.record import events
from engine.record.board import Square
from engine.record.creature import Creature, Side
from engine.record.state import State

_REARRANGING = (events.Placed, events.Mounted, events.Joined, events.Left, events.Labelled)
_RESHAPING = (events.SheetSet, events.ConditionsSet, events.ConcentrationSet)


def carrier(state: State, creature: Creature) -> Creature:
    """Whose feet are on the ground: its own, or its mount's."""
    for _ in state.creatures:
        if creature.mount is None:
            break
        creature = state.creatures[creature.mount]
    return creature


def space(state: State, creature: Creature) -> Space | None:
    """The squares that it fills. A rider has all of its mount's."""
    if creature.position is None:
        return None
    return Space.of(creature.position, carrier(state, creature).size)


def _has_a_zone(creature: Creature) -> bool:
    for each in creature.conditions:
        if each.casting and each.casting.zone:
            return True
    held = creature.concentration
    return bool(held and held.casting and held.casting.zone)


class Layout:
    """It has the dead and the absent too, since a wound does not put it out of date."""

    def __init__(self, state: State) -> None:
        self.spaces: dict[int, Space] = {}
        self.squares: dict[Square, list[int]] = {}
        self.sides: dict[Side, list[int]] = {}
        self.zone_owners = [who for who, creature in state.creatures.items() if _has_a_zone(creature)]
        for who, creature in state.creatures.items():
            self.sides.setdefault(creature.label.side, []).append(who)
            if creature.position and (where := space(state, creature)):
                self.spaces[who] = where
                for square in where.squares:
                    self.squares.setdefault(square, []).append(who)

    def outlasts(self, event: events.Event, state: State) -> bool:
        """Whether it is still true of the state that the event has led to."""
        if not isinstance(event, _RESHAPING):
            return not isinstance(event, _REARRANGING)
        who, creature = event.who, state.creatures[event.who]
        same_size = space(state, creature) == self.spaces.get(who)
        return same_size and _has_a_zone(creature) == (who in self.zone_owners)

    def around(self, where: Space, gap: int) -> list[int]:
        """Whoever has a square within so many of a space, in the order of adding."""
        near = Space(0, 0).corners_within(where, gap)
        return sorted({who for square in near for who in self.squares.get(square, ())})
