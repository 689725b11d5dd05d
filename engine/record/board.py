"""The battle map as saved: rows of characters."""

from engine.record.base import Record

Square = tuple[int, int]
"""Column and row, from 0: `c4` is (2, 3)."""

TERRAIN = {"clear": ".", "wall": "#", "difficult": ":", "water": "~"}
LIGHTING = {"ambient": ".", "bright": "b", "dim": "d", "dark": "x"}


class Board(Record, frozen=True):
    """Two layers of one size, drawn with the characters of `TERRAIN` and `LIGHTING`."""

    terrain: tuple[str, ...]
    lighting: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.terrain[0]) if self.terrain else 0

    @property
    def height(self) -> int:
        return len(self.terrain)


def column_name(column: int) -> str:
    """`a` to `z`, then `aa`."""
    high, low = divmod(column, 26)
    return (column_name(high - 1) if high else "") + chr(ord("a") + low)


def square_name(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"
