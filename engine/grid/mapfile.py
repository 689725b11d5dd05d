"""A map drawn as plain text: a block of terrain and, after a blank line, an optional block of light."""

from itertools import groupby
from pathlib import Path

from engine.errors import Refusal
from engine.grid.boards import BLANK, Layer
from engine.limits import MAX_MAP_BYTES, MAX_MAP_SIDE
from engine.record.board import LIGHTING, TERRAIN, Board
from engine.text import decode, listed, one_line

_Block = list[tuple[int, str]]


def load_map(name: str) -> Board:
    try:
        path = Path(name).expanduser()
        if not path.is_file():
            raise Refusal(f'There is no map file "{name[-60:]}".')
        with path.open("rb") as file:
            data = file.read(MAX_MAP_BYTES + 1)
    except (OSError, RuntimeError) as error:
        raise Refusal(f'"{name[-60:]}" cannot be read: {getattr(error, "strerror", error)}.') from None
    try:
        if len(data) > MAX_MAP_BYTES:
            raise Refusal(f"A map file has at most {MAX_MAP_BYTES:,} bytes.")
        return read_map(decode(data))
    except Refusal as refusal:
        raise Refusal(f"{one_line(path.name)}: {refusal}") from None


def read_map(text: str) -> Board:
    lines = enumerate((line.rstrip() for line in text.split("\n")), 1)
    blocks = [list(block) for drawn, block in groupby(lines, key=lambda line: bool(line[1])) if drawn]
    if not blocks:
        raise Refusal("There is no map in it.")
    width = len(blocks[0][0][1])
    terrain = _layer(blocks[0], width, TERRAIN)
    if len(blocks) == 1:
        return Board(terrain, (BLANK * width,) * len(terrain))
    if len(blocks) > 2:
        raise Refusal(f"Line {blocks[2][0][0]} begins a third block. A map has terrain, then light.")
    if len(blocks[1]) != len(terrain):
        raise Refusal(
            f"Line {blocks[1][0][0]} follows a blank line, so it begins the light, "
            f"which needs {len(terrain)} rows and has {len(blocks[1])}."
        )
    return Board(terrain, _layer(blocks[1], width, LIGHTING))


def _layer(block: _Block, width: int, marks: dict[str, str]) -> Layer:
    known = set(marks.values())
    for count, (number, row) in enumerate(block, 1):
        if max(count, len(row)) > MAX_MAP_SIDE:
            raise Refusal(f"Line {number} makes it larger than {MAX_MAP_SIDE}x{MAX_MAP_SIDE} squares.")
        for column, mark in enumerate(row, 1):
            if mark.lower() not in known:
                choices = listed((f"{each} ({name})" for name, each in marks.items()), "or")
                raise Refusal(f"Line {number}, column {column}, has {mark!r}. Draw with {choices}.")
        if len(row) != width:
            raise Refusal(f"Line {number} is {len(row)} squares wide, and the first row is {width}.")
    return tuple(row.lower() for _, row in block)
