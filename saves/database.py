"""TinyDB, over a storage that replaces its file in one step."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.storages import Storage

from saves.disk import read_file, replace_file
from saves.tables import Document, file_content


class AtomicStorage(Storage):
    """TinyDB's own storage rewrites its file in place, which a kill or a full disk leaves in pieces."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> dict[str, dict[str, Any]] | None:
        if not self.path.exists():
            return None
        return msgspec.json.decode(read_file(self.path), type=dict[str, dict[str, Any]])

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        replace_file(self.path, file_content({name: table.values() for name, table in data.items()}))


def replace_tables(path: Path, tables: Mapping[str, Iterable[Document]]) -> None:
    # The cache gathers every table into one write. It is never reused, so a failed write leaves no trace.
    database = TinyDB(path, storage=CachingMiddleware(AtomicStorage))  # type: ignore[no-untyped-call]
    database.drop_tables()
    for name, documents in tables.items():
        database.table(name).insert_multiple(documents)
    database.close()
