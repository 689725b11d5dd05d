"""TinyDB files that survive a crash: ordinary JSON with one document a line, replaced in one step."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw

from engine.errors import Refusal
from engine.text import decode

Document = Mapping[str, Any]
Tables = dict[str, list[Raw]]
"""Each table's documents in order, not yet decoded."""

UNREADABLE = (msgspec.MsgspecError, ValueError, RecursionError)
"""What decoding raises when the bytes are not what they should be."""

_CANDIDATE_LINE = re.compile(rb'"(?<![^\r\n]")[^\r\n]*')
_TABLE_LINE = re.compile(rb'"(\w+)":\{')
_DOCUMENT_LINE = re.compile(rb'"\d+":(\{.*\}),?')


def file_content(tables: Mapping[str, Iterable[Document]]) -> bytes:
    """A TinyDB file. With a document to a line, what comes before any damage can still be read."""
    parts = []
    for name, documents in tables.items():
        lines = [b'"%d":%s' % (number, encoded(each)) for number, each in enumerate(documents, 1)]
        parts.append(b'"%s":{\n%s\n}' % (name.encode(), b",\n".join(lines)))
    return b"{\n%s\n}\n" % b",\n".join(parts)


def encoded(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        raise Refusal("That text has a broken character in it, and cannot be saved.") from None


def document(value: object) -> Document:
    """A struct as a TinyDB document whose fields are encoded already, so that rewriting it costs little."""
    return reread(encoded(value))


def reread(content: bytes | Raw) -> Document:
    """A document that was read, ready to be written again as it was."""
    return msgspec.json.decode(content, type=dict[str, Raw])


def write_tables(path: Path, tables: Mapping[str, Iterable[Document]]) -> None:
    """Make `path` hold these tables and no others, all or nothing."""
    from saves.database import replace_tables  # Only writing needs TinyDB.

    replace_tables(path, tables)


def parse_tables(content: bytes) -> tuple[Tables, bool]:
    """The tables of a file, and whether it was whole. A broken file gives the lines that look intact."""
    try:
        if not content.startswith((b"{\n", b'{"')):
            content = decode(content).encode()
        tables = msgspec.json.decode(content, type=dict[str, dict[str, Raw]])
    except (*UNREADABLE, Refusal):
        return _salvaged(content), False
    # By their numbers, since a JSON tool that sorts keys puts "10" before "2".
    return {
        name: [documents[number] for number in sorted(documents, key=lambda key: (len(key), key))]
        for name, documents in tables.items()
    }, True


def _salvaged(content: bytes) -> Tables:
    tables: Tables = {}
    documents: list[Raw] = []
    for line in (found[0] for found in _CANDIDATE_LINE.finditer(content)):
        if table := _TABLE_LINE.fullmatch(line):
            documents = tables.setdefault(table[1].decode(), [])
        elif found := _DOCUMENT_LINE.fullmatch(line):
            documents.append(Raw(found[1]))
    return tables
