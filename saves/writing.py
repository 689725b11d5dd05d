"""Adding to a fight's files, all or nothing, at a cost that does not grow with the fight."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine.errors import Refusal
from engine.record.apply import fold
from engine.record.history import Cursor, Entry, History
from engine.record.state import State
from saves.checks import check_cursor, check_links, check_outcome
from saves.decoding import decoded
from saves.disk import clear_drafts, keep_damaged
from saves.guard import ChangedOnDisk, Guard
from saves.layout import (
    LATEST,
    Account,
    Glance,
    Header,
    latest_tables,
    new_lineage,
    segment_path,
    segment_paths,
    write_segment,
)
from saves.loading import Reading
from saves.tables import UNREADABLE, Document, document, encoded, write_tables

SEGMENT_ENTRIES = 100
SEGMENT_BYTES = 128_000


class Writer:
    """Its fields change only once a write has landed, so a failed one leaves it ready for the next."""

    def __init__(self, folder: Path, found: Reading) -> None:
        self.folder = folder
        self.history = found.history
        self._count = len(found.history.entries)
        self._damaged = bool(found.notices)
        self._lineage = found.header.lineage if found.header and not found.notices else new_lineage()
        self._segments = tuple(segment_path(folder, n).stat().st_size for n in range(len(found.starts)))
        self._latest = [document(entry) for entry in found.history.entries[max(found.starts, default=0) :]]
        self._tidied = False
        self.account = _account(found, self._lineage)
        self.guard = Guard(folder)

    def write(self, entries: Sequence[Entry], cursor: Cursor) -> None:
        state = _checked(self.history, self._count, entries, cursor)
        if self.guard.has_changed(self.folder):
            raise ChangedOnDisk
        segments, note = self._segments if self._tidied and not self._damaged else None, self.guard.note
        try:
            self._write(entries, cursor, state)
            if self._segments == segments:
                note = self.guard.note_latest
        finally:
            note(self.folder)

    def _write(self, entries: Sequence[Entry], cursor: Cursor, state: State) -> None:
        if not self._tidied:
            self._tidy()
        segments, latest = self._segments, [*self._latest, *map(document, entries)]
        while full := _first_segment(latest):
            segments += (write_segment(self.folder, len(segments), latest[:full]),)
            latest = latest[full:]
        count = self._count + len(entries)
        header = Header(
            lineage=self._lineage,
            entries=count,
            segments=segments,
            cursor=cursor,
            glance=Glance.at(state),
            account=self.account,
        )
        write_tables(self.folder / LATEST, latest_tables(header, latest))
        self._segments, self._latest, self._count = segments, latest, count
        if self._damaged:
            self._drop_unused()

    def _unused(self) -> list[Path]:
        used = {segment_path(self.folder, index) for index in range(len(self._segments))}
        return [path for path in segment_paths(self.folder) if path not in used]

    def _tidy(self) -> None:
        """Left until the first write, so that a fight which is only looked at stays as it was found."""
        clear_drafts(self.folder)
        # One unused segment is what a kill between its writing and the header's leaves. More is damage.
        self._damaged = self._damaged or len(self._unused()) > 1
        if self._damaged:
            keep_damaged(self.folder, [*self._unused(), *self.folder.glob(LATEST)])
        self._tidied = True

    def _drop_unused(self) -> None:
        self._damaged = False
        # The write has landed and these have been copied, so failing to remove one is no failure.
        with suppress(OSError):
            for path in self._unused():
                path.unlink()


def _account(found: Reading, lineage: str) -> Account:
    """A damaged fight's account may name entries that are lost, so it starts again from the head."""
    head, kept = found.history.cursor.head, found.header.account if found.header else None
    if kept is None:
        return Account(lineage or new_lineage(), head)
    is_whole = all(0 <= entry < len(found.history.entries) for entry in (kept.began, *(kept.written or ())))
    return kept if is_whole and not found.notices else Account(kept.fight, head, kept.copied)


def _first_segment(entries: Sequence[Document]) -> int:
    """How many of `entries` fill a segment, or 0 if they do not."""
    size = 0
    for count, entry in enumerate(entries, 1):
        size += len(entry.get("events", b""))
        if count == SEGMENT_ENTRIES or size >= SEGMENT_BYTES:
            return count
    return 0


def _checked(history: History, count: int, entries: Sequence[Entry], cursor: Cursor) -> State:
    """The state at the cursor. What loading would call damage is refused now, while nothing is lost."""
    states: dict[int, State] = {}
    # A state is kept only for as long as something needs it, since a whole fight may be written at once.
    last_needed = {entry.parent: entry.id for entry in entries} | {cursor.head: count + len(entries)}

    def state_at(entry_id: int | None) -> State:
        if entry_id is None:
            return State()
        return states[entry_id] if entry_id >= count else history.state_at(entry_id)

    try:
        for number, entry in enumerate(entries, count):
            check_links(decoded(encoded(entry), Entry), number)
            state = fold(entry.events, state_at(entry.parent))
            check_outcome(entry, state)
            if entry.id in last_needed:
                states[entry.id] = state
            if entry.parent is not None and last_needed[entry.parent] == entry.id:
                states.pop(entry.parent, None)
        check_cursor(decoded(encoded(cursor), Cursor), count + len(entries))
        return state_at(cursor.head)
    except (*UNREADABLE, LookupError) as error:
        raise Refusal(f"That was not saved, because it could not be read back: {error}.") from error
