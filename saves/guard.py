"""Noticing that something else, such as a backup or a syncing program, has changed an open fight's files."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from saves.disk import read_file
from saves.layout import LATEST, segment_names


class ChangedOnDisk(Exception):
    """The files are not those that this process last read or wrote."""


def _latest(folder: Path) -> dict[str, bytes]:
    try:
        return {LATEST: read_file(folder / LATEST)}
    except OSError:
        return {}


class Guard:
    def __init__(self, folder: Path) -> None:
        self._digests: dict[tuple[str, int, int, int], bytes] = {}
        self.note(folder)

    def note(self, folder: Path) -> None:
        """Take the files as they are now to be ours."""
        self._ours = self._look(folder)

    def note_latest(self, folder: Path) -> None:
        """Like `note`, after a write that left the segments alone."""
        self._ours.pop(LATEST, None)
        self._ours |= _latest(folder)

    def has_changed(self, folder: Path) -> bool:
        return self._look(folder) != self._ours

    def _look(self, folder: Path) -> dict[str, bytes]:
        """By content, so a file that was only touched or copied back as it was is no change."""
        found, within = _latest(folder), f"{folder}/"
        for name in segment_names(folder):
            with suppress(OSError):
                stat = os.stat(within + name)
                version = (name, stat.st_ino, stat.st_ctime_ns, stat.st_size)
                if version not in self._digests:
                    self._digests[version] = hashlib.sha256(read_file(folder / name)).digest()
                found[name] = self._digests[version]
        return found
