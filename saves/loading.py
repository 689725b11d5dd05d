"""Reading a fight's files: all that is whole, and a notice of what is not. Takes no lock, writes nothing."""

import gc
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Raw, Struct

from engine.errors import Refusal, within_memory
from engine.limits import MAX_JSON_MARKS
from engine.record.history import Cursor, Entry, History
from engine.text import json_marks, one_line
from saves.checks import check_cursor, check_links, check_outcome, check_size
from saves.decoding import decoded, is_plain
from saves.disk import cause, read_file
from saves.layout import LATEST, Header, segment_path, segment_paths
from saves.tables import UNREADABLE, Tables, parse_tables
from saves.versions import current


class Reading(Struct):
    """A fight as it was found. `starts` holds the id of the first entry after each whole segment."""

    name: str
    history: History
    notices: list[str] = []
    header: Header | None = None
    starts: list[int] = []


class Part(Struct):
    """One file of a fight. `fault` says what is wrong with it, and `found` whether it could be read."""

    path: Path
    tables: Tables
    fault: str = ""
    found: bool = True
    vetted: bool = False

    @classmethod
    def read(cls, path: Path, fight: str) -> "Part":
        try:
            content = _not_too_many(read_file(path), path)
            as_read, whole = parse_tables(content)
        except FileNotFoundError:
            return cls(path, {}, f"{path.name} is missing", found=False)
        except OSError as error:
            return cls(path, {}, f"{path.name} cannot be read: {cause(error)}", found=False)
        tables = current(as_read, f'"{fight}"')
        fault = "" if whole and "about" in tables else f"{path.name} is cut short or garbled"
        return cls(path, tables, fault, vetted=tables is as_read and is_plain(content))

    def header(self) -> Header | None:
        try:
            return decoded(self.tables["about"][0], Header)
        except (*UNREADABLE, LookupError):
            return None


def _not_too_many(content: bytes, path: Path) -> bytes:
    if len(content) > MAX_JSON_MARKS and json_marks(content) > MAX_JSON_MARKS:
        raise Refusal(one_line(f"{path.name} has more than {MAX_JSON_MARKS:,} keys and values."))
    return content


def load(path: Path, name: str, earlier: Reading | None = None) -> Reading:
    """The fight whose header is in `path`. If it has only grown since `earlier`, that history is extended."""
    with within_memory(one_line(f'"{name}"')):
        return _load(path, name, earlier)


def _load(path: Path, name: str, earlier: Reading | None) -> Reading:
    # The header is read first: the segments it names were finished before it was written.
    latest = Part.read(path, name)
    header = latest.header()
    reading = Reading(name, History([]), header=header)
    if earlier and _continues(earlier, header):
        reading.history, reading.starts = earlier.history, list(earlier.starts)
    with _collector_paused():
        fault = _take_in(reading, latest)
    count = len(reading.history.entries)
    if not count:
        if header is None and path.name != LATEST and latest.found:
            raise Refusal(one_line(f"{path.name} is not a fight exported by Roundkeeper."))
        raise Refusal(
            one_line(f'"{name}" cannot be opened: {fault or "it has no entries"}. See {path.parent}.')
        )
    reading.history.cursor, cursor_fault = _cursor(header, count)
    if fault := fault or cursor_fault:
        of = f" of {header.entries:,}" if header and header.entries >= count else ""
        reading.notices.append(
            one_line(
                f'"{name}" is damaged: {fault}. Opened the first {count:,}{of} entries, which are whole.'
                f" The damaged files are kept in {path.parent}."
            )
        )
    return reading


def _continues(earlier: Reading, header: Header | None) -> bool:
    before = earlier.header
    if earlier.notices or before is None or header is None:
        return False
    return header.lineage == before.lineage and header.entries >= before.entries


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Loading makes many objects and no cycles, so looking for garbage meanwhile only costs time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _segments(reading: Reading, latest: Path) -> Iterator[Part]:
    """The segments that `reading` has not taken in yet."""
    folder = latest.parent
    if reading.header:
        count = len(reading.header.segments)
    else:
        count = len(segment_paths(folder)) if latest.name == LATEST else 0
    for index in range(len(reading.starts), count):
        yield Part.read(segment_path(folder, index), reading.name)


def _take_in(reading: Reading, latest: Part) -> str:
    """Add entries for as long as each follows from those before. Returns the first fault, or nothing."""
    known = len(reading.history.entries) - max(reading.starts, default=0)
    fault = ""
    for part in itertools.chain(_segments(reading, latest.path), [latest]):
        fault = fault or part.fault
        if "entries" not in part.tables and part is not latest:
            return fault or f"{part.path.name} has no entries"
        for raw in part.tables.get("entries", [])[known:]:
            if why := _add(reading, raw, part.vetted):
                number = len(reading.history.entries) + 1
                return fault or f"entry {number:,}, in {part.path.name}, makes no sense ({why[:120]})"
        known = max(known - len(part.tables.get("entries", [])), 0)
        if not fault and part is not latest:
            reading.starts.append(len(reading.history.entries) - known)
    return fault


def _add(reading: Reading, raw: Raw, vetted: bool) -> str:
    """Returns why not, or nothing."""
    history, count = reading.history, len(reading.history.entries)
    try:
        entry = decoded(raw, Entry, vetted)
        check_links(entry, count)
        check_size(entry)
        history.entries.append(entry)
        check_outcome(entry, history.state_at(count))
    except (*UNREADABLE, LookupError) as error:
        del history.entries[count:]
        # A new history, because the old one may have cached the state after the bad entry.
        reading.history = History(history.entries)
        return "it is about something that is not there" if isinstance(error, LookupError) else str(error)
    return ""


def _cursor(header: Header | None, count: int) -> tuple[Cursor, str]:
    """Where the fight stands among `count` whole entries, and the fault if that is not where it was left."""
    if header is None:
        return Cursor(count - 1), "its header is unreadable"
    try:
        check_cursor(header.cursor, count)
    except ValueError as error:
        head = header.cursor.head
        return Cursor(head if 0 <= head < count else count - 1), str(error)
    return header.cursor, "" if header.entries == count else "some entries are missing"
