"""The files of one fight.

`fight.json` holds the header and the latest entries, and replacing it is what commits a write. When it
fills, its entries move to a numbered segment, which never changes again. An export is a lone `fight.json`.
"""

import fnmatch
import os
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from engine.record.history import Cursor
from engine.record.state import Phase, State
from saves.tables import Document, document, write_tables
from saves.versions import FORMAT, Stamp

LATEST = "fight.json"
UNSETTLED = ".unsettled"
"""An empty file that is there from a fight's first command until it is closed with its parties written."""


class Glance(Struct, frozen=True):
    """What a list of fights shows, kept in the header so that listing folds nothing."""

    phase: Phase = "setup"
    round: int = 0
    rules: str = ""
    creatures: int = 0

    @classmethod
    def at(cls, state: State) -> "Glance":
        return cls(state.phase, state.round, state.rules_name, len(state.fighters))


class Account(Struct, frozen=True):
    """What a fight has written to its parties. `fight` is its identity: a copy has another.

    `written` has the entries whose changes have reached the party. Until it is known, they are all those that
    lead to `began`, the head at which the fight was `copied` or first had an account.
    """

    fight: str
    began: int = 0
    copied: bool = False
    written: tuple[int, ...] | None = None


class Header(Struct, frozen=True, kw_only=True):
    """`segments` holds each one's size in bytes. While `lineage` stays the same, entries are only added.

    Only an export has a `name`: a saved fight is named by its folder.
    """

    format: int = FORMAT
    name: str = ""
    lineage: str = ""
    entries: int
    segments: tuple[int, ...] = ()
    cursor: Cursor
    glance: Glance = Glance()
    account: Account | None = None


def new_lineage() -> str:
    return os.urandom(6).hex()


def segment_path(folder: Path, index: int) -> Path:
    return folder / f"segment-{index + 1:04}.json"


def segment_names(folder: Path) -> list[str]:
    """Every write looks at them all, and a name costs a tenth of what a `Path` does."""
    try:
        return sorted(fnmatch.filter(os.listdir(folder), "segment-*.json"))
    except OSError:
        return []


def segment_paths(folder: Path) -> list[Path]:
    return [folder / name for name in segment_names(folder)]


def write_segment(folder: Path, index: int, entries: Iterable[Document]) -> int:
    """Returns its size."""
    path = segment_path(folder, index)
    write_tables(path, {"about": [document(Stamp())], "entries": entries})
    return path.stat().st_size


def latest_tables(header: Header, entries: Iterable[Document]) -> dict[str, Iterable[Document]]:
    return {"about": [document(header)], "entries": entries}
