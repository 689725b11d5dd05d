"""The history tree: entries are only ever added, and a cursor says which one is now."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from engine.record.apply import fold
from engine.record.base import Record
from engine.record.events import Event, Outcome, Said
from engine.record.state import State

# A state is kept at every so many steps from the root, so that reaching any other folds only a few.
CHECKPOINT_EVERY = 32


class Answer(Record, frozen=True):
    """The reply to one prompt: faces, a total, an outcome or a choice.

    `sides` are the dice that the faces belong to. `includes` names the modifiers that a total already
    counts. `asked` marks a reply that the GM was stopped for, which is where undo steps back to.
    """

    faces: tuple[int, ...] = ()
    sides: tuple[int, ...] = ()
    keep: int | None = None
    total: int | None = None
    includes: tuple[str, ...] = ()
    outcome: Outcome | None = None
    choice: str | None = None
    by_app: bool = False
    asked: bool = False


class Command(Record, frozen=True):
    """A line without its `/` answers, who was selected when it was typed, and the answers so far.

    `stamp` tells it from every other command, and stays the same in an amendment and in a copy of the fight.
    One that is `after_turn` first ends the turn under way, and begins no other.
    """

    line: str
    selected: int | None = None
    answers: dict[str, Answer] = {}
    stamp: str = ""
    after_turn: bool = False


class Entry(Record, frozen=True):
    """One command and all that it set off. The root has id 0 and no parent, and holds the rules.

    A `correction` is the GM's bookkeeping, which players do not see. An entry made by `amend` names the
    head that it `replaces`, which is where undo returns.
    """

    id: int
    parent: int | None
    command: Command
    events: tuple[Event, ...] = ()
    correction: bool = False
    replaces: int | None = None

    @property
    def log(self) -> list[Said]:
        return [event for event in self.events if type(event) is Said]


class Pending(Record, frozen=True):
    """A half-finished action. `typed` holds the `/` answers not yet used.

    `amends` is the entry being resolved again. `ask_all` stops for every die, whoever rolls it.
    `asides` has, for each command that went ahead of it, how many of its prompts had been answered by then.
    With `goes_before`, the entry that it amends is kept, and follows it.
    Without `passes_over` it was saved when every choice was asked, and opens at the one that it stopped for.
    """

    command: Command
    typed: tuple[str, ...] = ()
    amends: int | None = None
    ask_all: bool = False
    asides: tuple[int, ...] = ()
    goes_before: bool = False
    passes_over: bool = False


class Cursor(Record, frozen=True):
    """`redo` holds the heads that undo left, and `waiting` the actions behind `pending`, each latest last."""

    head: int = 0
    redo: tuple[int, ...] = ()
    pending: Pending | None = None
    waiting: tuple[Pending, ...] = ()


class Journal(Protocol):
    """Where a history is kept."""

    def write(self, entries: Sequence[Entry], cursor: Cursor) -> None:
        """Keep the new entries and the cursor, all or nothing. Raises Refusal if it cannot."""


class History:
    """`entries[n].id` is `n`, and a parent always comes before its children."""

    def __init__(self, entries: Iterable[Entry], cursor: Cursor | None = None) -> None:
        self.entries = list(entries)
        self.cursor = Cursor(len(self.entries) - 1) if cursor is None else cursor
        self._checkpoints: dict[int, State] = {}
        self._depths: dict[int | None, int] = {None: -1}
        self._latest: tuple[int, State] | None = None

    @property
    def head(self) -> Entry:
        return self.entries[self.cursor.head]

    @property
    def state(self) -> State:
        return self.state_at(self.cursor.head)

    def extend(self, entries: Iterable[Entry], cursor: Cursor) -> None:
        self.entries.extend(entries)
        self.cursor = cursor

    def path(self, tip: int | None = None) -> list[Entry]:
        """The entries from the root to `tip`, or to the head."""
        path = []
        at: int | None = self.cursor.head if tip is None else tip
        while at is not None:
            entry = self.entries[at]
            path.append(entry)
            at = entry.parent
        path.reverse()
        return path

    def number(self, entry_id: int) -> int:
        """What the log calls an entry: its place on its path, which an amendment or a fork leaves alone."""
        if entry_id not in self._depths:
            return len(self.path(entry_id)) - 1
        return self._depths[entry_id]

    def tips(self) -> list[Entry]:
        """The last entry of every branch, oldest first."""
        parents = {entry.parent for entry in self.entries}
        return [entry for entry in self.entries if entry.id not in parents]

    def state_at(self, entry_id: int) -> State:
        """The state after an entry."""
        state = None
        unfolded: list[Entry] = []
        at: int | None = entry_id
        while at is not None:
            state = self._latest[1] if self._latest and self._latest[0] == at else self._checkpoints.get(at)
            if state is not None:
                break
            unfolded.append(self.entries[at])
            at = self.entries[at].parent
        state = State() if state is None else state
        for entry in reversed(unfolded):
            state = fold(entry.events, state)
            depth = self._depths[entry.id] = self._depths[entry.parent] + 1
            if depth % CHECKPOINT_EVERY == 0:
                self._checkpoints[entry.id] = state
        self._latest = (entry_id, state)
        return state
