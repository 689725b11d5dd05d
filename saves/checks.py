"""What must hold of a history beyond its types, so that no screen trips over a loaded fight."""

from engine.limits import MAX_CREATURES, MAX_MAP_SIDE
from engine.record import events as ev
from engine.record.board import LIGHTING, TERRAIN, Board
from engine.record.creature import Creature
from engine.record.history import Cursor, Entry
from engine.record.state import State

_RESHAPING = frozenset({ev.Joined, ev.Left, ev.Mounted, ev.Placed, ev.BoardSet})
_CHECKED = _RESHAPING | {ev.Rolled, ev.RoundBegan, ev.RulesSet, ev.Painted}


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def check_links(entry: Entry, count: int) -> None:
    """`entry` may follow `count` others. Like every check here, raises ValueError if not."""
    _require(entry.id == count, "it is out of order")
    _require(entry.parent in (range(count) if count else (None,)), "it follows an entry that is not there")
    _require(entry.replaces is None or 0 <= entry.replaces < count, "it amends an entry that is not there")


def check_size(entry: Entry) -> None:
    """Before it is applied, since each arrival copies all who came before."""
    if len(entry.events) > 2 * MAX_CREATURES:
        arrivals = sum(type(event) is ev.Joined for event in entry.events)
        _require(arrivals <= 2 * MAX_CREATURES, "there are too many creatures")


def check_cursor(cursor: Cursor, count: int) -> None:
    amends = [each.amends for each in (cursor.pending, *cursor.waiting) if each and each.amends is not None]
    marks = (cursor.head, *cursor.redo, *amends)
    _require(min(marks) >= 0 and max(marks) < count, "the undo position is at an entry that is not there")
    _require(0 not in amends, "the start of the fight is being amended")


def check_outcome(entry: Entry, state: State) -> None:
    """The events of `entry` are within bounds, and `state`, which they led to, makes sense."""
    reshaped = False
    for event in entry.events:
        if type(event) not in _CHECKED:
            continue
        reshaped = reshaped or type(event) in _RESHAPING
        if type(event) is ev.Rolled:
            _require(event.sides > 0, "a die has no faces")
        elif type(event) is ev.RoundBegan:
            _require(event.round >= 0, "a round is negative")
        elif type(event) is ev.RulesSet:
            _require(event.unit.feet > 0, "the unit of distance has no length")
        elif type(event) is ev.Joined:
            _require(event.creature.id >= 0, "a creature's id is negative")
        elif type(event) in (ev.BoardSet, ev.Painted) and state.board:
            _check_board(state.board)
    if reshaped:
        _require(len(state.order) == len(state.creatures), "a creature joins twice")
        # Each creature may have a lair, which takes a row too.
        _require(len(state.creatures) <= 2 * MAX_CREATURES, "there are too many creatures")
        for creature in state.creatures.values():
            if creature.mount is not None or creature.position is not None:
                _check_place(creature, state)


def _check_board(board: Board) -> None:
    _require(0 < board.width <= MAX_MAP_SIDE and board.height <= MAX_MAP_SIDE, "the map's size is impossible")
    for rows, marks in ((board.terrain, TERRAIN), (board.lighting, LIGHTING)):
        _require(len(rows) == board.height and set(map(len, rows)) == {board.width}, "the map is ragged")
        _require(set("".join(rows)) <= set(marks.values()), "the map has an unknown mark")


def _check_place(creature: Creature, state: State) -> None:
    if creature.mount is not None and (
        creature.mount == creature.id or creature.mount not in state.creatures
    ):
        raise ValueError("a creature rides one that is not there")
    if creature.position is not None:
        x, y = creature.position
        board = state.board
        if not (
            0 <= x < (board.width if board else MAX_MAP_SIDE)
            and 0 <= y < (board.height if board else MAX_MAP_SIDE)
        ):
            raise ValueError("a creature stands off the map")
