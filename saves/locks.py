"""One writer at a time. The system frees a lock when its process ends, however that happens."""

import hashlib
import os
import platform
import time
from contextlib import suppress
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
        # Imported here because it brings asyncio with it, and reading takes no lock.
        from filelock import FileLock, Timeout

        path = data_folder() / "locks" / f"{hashlib.sha256(key(what).encode()).hexdigest()[:24]}.lock"
        holder = path.with_suffix(".holder")
        self._lock = FileLock(path, thread_local=False)
        with refusing(to):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(timeout=wait, poll_interval=0.01)
            except Timeout:
                raise Refusal(f"{what} is open in {_holder(holder)}. Close it there first.") from None
        # A full disk must not keep the GM from opening a fight.
        with suppress(OSError):
            since = time.strftime("%H:%M on %d %b")
            holder.write_text(f"process {os.getpid()} on {platform.node()}, since {since}", encoding="utf-8")

    def release(self) -> None:
        self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.release()


def _holder(note: Path) -> str:
    with suppress(OSError):
        if who := one_line(note.read_text(encoding="utf-8", errors="replace"))[:120]:
            return f"another Roundkeeper ({who})"
    return "another Roundkeeper"
