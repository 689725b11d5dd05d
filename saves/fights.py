"""Saved fights, by name. Whatever cannot be done raises Refusal and changes nothing."""

import os
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from engine.errors import Refusal
from engine.limits import MAX_NAME
from engine.record.history import Cursor, Entry, History
from engine.text import listed, one_line
from saves.disk import move, read_file, refusing
from saves.folders import Listing, deleted, encounters_folder, exists, find, free_name, listing, trash_folder
from saves.guard import ChangedOnDisk
from saves.layout import LATEST, UNSETTLED, Account, new_lineage
from saves.loading import Reading, load
from saves.locks import Lock
from saves.names import checked_name, folder_name, key, name_of
from saves.writing import Writer

__all__ = [
    "Follower",
    "Listing",
    "OpenFight",
    "Reading",
    "adopt",
    "completed",
    "create",
    "delete",
    "deleted",
    "duplicate",
    "exists",
    "fork",
    "free_name",
    "listing",
    "open_fight",
    "read",
    "rename",
    "restore",
    "unsettled",
]


class OpenFight:
    """A fight that this process alone may write, until it is closed. It is a `Journal`."""

    def __init__(self, reading: Reading, writer: Writer, lock: Lock) -> None:
        self.name = reading.name
        self.history = reading.history
        self.notices = reading.notices
        self.is_damaged = bool(reading.notices)
        self._writer = writer
        self._lock = lock
        self._is_open = True
        self._is_settled = self._is_marked = False
        self._kept_as = ""

    @property
    def account(self) -> Account:
        return self._writer.account

    @property
    def is_replaced(self) -> bool:
        """Whether something else has changed its files, so that it must be opened again."""
        return self._writer.guard.has_changed(self._writer.folder)

    def write(self, entries: Sequence[Entry], cursor: Cursor) -> None:
        """Keep the new entries and the cursor, all or nothing. The caller then extends `history`."""
        if not self._is_open:
            raise Refusal(f'"{self.name}" has been closed. Open it again to play on.')
        try:
            with refusing("save, so nothing has changed"):
                self._writer.write(entries, cursor)
        except ChangedOnDisk:
            raise Refusal(
                f'Not saved: its files were restored or synced. Go Home and open "{self.name}"'
                f' as they have it, or "{self.keep_aside()}" as it is here.'
            ) from None
        self._is_settled, self._kept_as = False, ""

    def keep_aside(self) -> str:
        """Save the fight as this process has it under another name, once. Returns that name."""
        if not self._kept_as:
            with create(free_name(f"{self.name} kept"), self.history, self.account) as kept:
                self._kept_as = kept.name
        return self._kept_as

    def mark_unsettled(self) -> None:
        """Leave word for other fights that this one may owe its party a write."""
        # Without the mark, it is still repaired when it is itself opened.
        if not self._is_marked:
            with suppress(OSError):
                (self._writer.folder / UNSETTLED).touch()
                self._is_marked = True

    def settled(self, account: Account, at_once: bool) -> None:
        """Its parties are written. The account is saved `at_once`, or else with the next write."""
        self._writer.account = account
        # If this fails, the next opening finds the party written already.
        with suppress(Refusal):
            if at_once:
                self.write([], self.history.cursor)
            self._is_settled = True

    def close(self) -> None:
        if self._is_open and self._is_settled:
            with suppress(OSError):
                (self._writer.folder / UNSETTLED).unlink()
        self._is_open = False
        self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class Follower:
    """Follows a fight that another process is writing."""

    def __init__(self, name: str) -> None:
        self._latest = find(name) / LATEST
        self.name = name_of(self._latest.parent)
        self._seen: bytes | None = None
        self._reading: Reading | None = None

    def poll(self) -> History | None:
        """The history if it has changed since the last poll: the same object, unless the fight was replaced.

        Only the first poll can be refused. After it, a fight that cannot be read is one that has not changed.
        """
        try:
            # Bytes are compared because two quick writes can share a size, an inode and a time.
            content = read_file(self._latest)
        except OSError:
            content = b""
        if content == self._seen or (self._reading and not content):
            return None
        try:
            self._reading = load(self._latest, self.name, self._reading)
        except Refusal:
            if self._reading is None:
                raise
            self._seen = content
            return None
        self._seen = content
        return self._reading.history


def _lock(name: str) -> Lock:
    return Lock(f'The fight "{name}"')


@contextmanager
def _kept_on_success(lock: Lock) -> Iterator[Lock]:
    with ExitStack() as on_failure:
        yield on_failure.enter_context(lock)
        on_failure.pop_all()


def _vacant(name: str) -> Path:
    if exists(name):
        raise Refusal(f'There is already a fight called "{name}". "{free_name(name)}" is free.')
    return encounters_folder() / folder_name(name)


def unsettled() -> list[str]:
    """The fights that are being played, or were killed, and so may owe their party a write."""
    return [name_of(mark.parent) for mark in sorted(encounters_folder().glob(f"*/{UNSETTLED}"))]


def create(name: str, history: History, account: Account | None = None) -> OpenFight:
    """Save `history` as a new fight, which appears whole or not at all.

    With no `account` it is a copy, and what has been played so far is not its to write to a party.
    """
    name = checked_name(name)
    _vacant(name)
    with _kept_on_success(_lock(name)) as lock, refusing(f'save "{name}"'):
        folder = _vacant(name)
        draft = folder.with_name(f".{folder.name}.new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        try:
            writer = Writer(draft, Reading(name, History([])))
            writer.account = account or Account(new_lineage(), history.cursor.head, copied=True)
            writer.write(history.entries, history.cursor)
            move(draft, folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        writer.folder, writer.history = folder, history
        return OpenFight(Reading(name, history), writer, lock)


def open_fight(name: str) -> OpenFight:
    """Take a fight's lock and load it."""
    folder = find(name)
    name = name_of(folder)
    with _kept_on_success(_lock(name)) as lock, refusing(f'open "{name}"'):
        reading = load(folder / LATEST, name)
        return OpenFight(reading, Writer(folder, reading), lock)


def read(name_or_path: str | Path) -> Reading:
    """A saved fight, an exported file or a fight's folder, to look at. Text is a name before it is a path."""
    if isinstance(name_or_path, str) and (exists(name_or_path) or not _is_a_fight(name_or_path)):
        name_or_path = find(name_or_path)
    path = Path(os.path.abspath(os.path.expanduser(name_or_path)))
    if not os.path.exists(path):
        raise Refusal(one_line(f"There is no file {path}."))
    if path.is_dir() or path.name == LATEST:
        folder = path if path.is_dir() else path.parent
        reading = load(folder / LATEST, name_of(folder))
    else:
        reading = load(path, one_line(path.stem))
    if reading.header and one_line(reading.header.name):
        reading.name = one_line(reading.header.name)[:MAX_NAME]
    return reading


def completed(typed: str) -> str:
    """The saved fight whose name begins so, unless `typed` is a whole name or a path. For reading only."""
    if not key(typed) or exists(typed) or _is_a_fight(typed):
        return typed
    names = sorted(row.name for row in listing() if key(row.name).startswith(key(typed)))
    if names[1:]:
        choices = listed([f'"{name}"' for name in names[:5]] + (["another"] if len(names) > 5 else []), "or")
        raise Refusal(f'"{one_line(typed)}" could be {choices}. Type more of the name.')
    return names[0] if names else typed


def _is_a_fight(path: str) -> bool:
    """Whether `path` is better taken as a path than as a slip in a name."""
    path = os.path.expanduser(path)
    return (
        path.lower().endswith(".json") or os.path.isfile(path) or os.path.isfile(os.path.join(path, LATEST))
    )


def _saved(name: str, history: History) -> str:
    with create(name, history) as fight:
        return fight.name


def duplicate(name: str, new_name: str | None = None) -> str:
    """Copy a fight with all its branches. Returns the copy's name."""
    original = read(find(name))
    return _saved(free_name(f"{original.name} copy") if new_name is None else new_name, original.history)


def fork(history: History, entry_id: int, name: str) -> str:
    """Save the path to an entry as a new fight. Returns its name."""
    entries = [
        replace(entry, id=number, parent=number - 1 if number else None, replaces=None)
        for number, entry in enumerate(history.path(entry_id))
    ]
    return _saved(name, History(entries))


def adopt(path: str | Path) -> str:
    """Make an exported file a saved fight. Returns its name, which is numbered if it was taken."""
    exported = read(Path(path))
    return _saved(free_name(exported.name), exported.history)


def rename(name: str, new_name: str) -> str:
    """Returns the new name as it was saved."""
    folder, new_name = find(name), checked_name(new_name)
    with _lock(name_of(folder)), refusing(f'rename "{name_of(folder)}"'):
        if key(new_name) == key(name):
            move(folder, folder.with_name(folder_name(new_name)))
        else:
            _move_in(folder, new_name)
    return new_name


def _move_in(folder: Path, name: str) -> None:
    _vacant(name)
    with _lock(name):
        encounters_folder().mkdir(exist_ok=True)
        move(folder, _vacant(name))


def delete(name: str) -> None:
    """Move a fight to the trash, where it stays until it is restored."""
    folder = find(name)
    with _lock(name_of(folder)), refusing(f'delete "{name_of(folder)}"'):
        slot = trash_folder() / f"{time.time_ns():020}"
        slot.mkdir(parents=True, exist_ok=True)
        move(folder, slot / folder.name)


def restore(name: str) -> str:
    """Bring back the last deleted fight of that name. Returns its name, which is numbered if it was taken."""
    folder = find(name, in_trash=True)
    name = free_name(name_of(folder))
    with refusing(f'restore "{name}"'):
        _move_in(folder, name)
    with suppress(OSError):
        folder.parent.rmdir()
    return name
