"""One writer at a time. The system frees a lock when its process ends, however that happens."""

import hashlib
import os
import platform
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from engine.errors import Refusal
from engine.text import one_line
from saves.disk import refusing
from saves.home import data_folder
from saves.names import key

WAIT_FOR_LOCK = 10
"""The seconds to wait for a lock that is held only while a file is changed."""


class Lock:
    """Held from its making until `release`. `what` says what it guards, as in `The fight "Ambush"`, and `to`
    what a failure prevents.

    Locks live apart from what they guard, because Windows cannot move a folder with an open file in it.
    """

    def __init__(self, what: str, wait: float = 0, to: str = "write in the data folder") -> None:
        path = data_folder() / "locks" / f"{hashlib.sha256(key(what).encode()).hexdigest()[:24]}.lock"
        holder = path.with_suffix(".holder")
        with refusing(to):
            release = _take_if_free(path) or _take(path, wait)
        if release is None:
            raise Refusal(f"{what} is open in {_holder(holder)}. Close it there first.")
        self._release = release
        # A full disk must not keep the GM from opening a fight.
        with suppress(OSError):
            since = time.strftime("%H:%M on %d %b")
            holder.write_text(f"process {os.getpid()} on {platform.node()}, since {since}", encoding="utf-8")

    def release(self) -> None:
        self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.release()


def _take(path: Path, wait: float) -> Callable[[], None] | None:
    """Returns what releases it, or nothing if it is still held after the wait."""
    from filelock import FileLock, Timeout

    lock = FileLock(path, thread_local=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock.acquire(timeout=wait, poll_interval=0.01)
    except Timeout:
        return None
    return lock.release


def _take_if_free(path: Path) -> Callable[[], None] | None:
    """The usual case of `_take`, without importing filelock, which takes longer than reading a fight.

    It is the same lock on the same file. Making that file, waiting and every fault are left to filelock.
    """
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError), ExitStack() as stack:
            file = stack.enter_context(path.open("r+b", buffering=0))
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # Some versions of filelock remove the file as they let go.
            if os.fstat(file.fileno()).st_nlink:
                return stack.pop_all().close
    return None


def _holder(note: Path) -> str:
    with suppress(OSError):
        if who := one_line(note.read_text(encoding="utf-8", errors="replace"))[:120]:
            return f"another Roundkeeper ({who})"
    return "another Roundkeeper"
