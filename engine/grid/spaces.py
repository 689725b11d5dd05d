"""Squares by name, and the blocks of them that creatures fill."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.errors import Refusal
from engine.limits import MAX_MAP_SIDE
from engine.record.board import Square, square_name
from engine.terms import Size

SIDE_IN_SQUARES: dict[Size, int] = {"large": 2, "huge": 3, "gargantuan": 4}
LAST_SQUARE = square_name((MAX_MAP_SIDE - 1, MAX_MAP_SIDE - 1))


class Space(NamedTuple):
    """A block of squares, known by its top left corner."""

    x: int
    y: int
    side: int = 1

    @classmethod
    def of(cls, corner: Square, size: Size) -> "Space":
        return cls(*corner, SIDE_IN_SQUARES.get(size, 1))

    @property
    def corner(self) -> Square:
        return self.x, self.y

    @property
    def far_corner(self) -> Square:
        return self.x + self.side - 1, self.y + self.side - 1

    @property
    def squares(self) -> list[Square]:
        return rectangle(self.corner, self.far_corner)

    def at(self, corner: Square) -> "Space":
        return Space(*corner, self.side)

    def gap(self, other: "Space", alternating: bool = False) -> int:
        """Squares between the nearest of each: 1 is adjacent and 0 overlaps."""
        across = max(self.x - other.x - other.side, other.x - self.x - self.side)
        down = max(self.y - other.y - other.side, other.y - self.y - self.side)
        return length(max(across + 1, 0), max(down + 1, 0), alternating)

    def nearest(self, square: Square) -> Square:
        """Its own square that is closest to `square`."""
        right, bottom = self.far_corner
        return max(self.x, min(right, square[0])), max(self.y, min(bottom, square[1]))

    def corners_within(self, other: "Space", gap: int) -> list[Square]:
        """Everywhere it could stand to be within `gap` of `other`, on a map or off it."""
        before, (right, bottom) = self.side - 1 + gap, other.far_corner
        return rectangle((other.x - before, other.y - before), (right + gap, bottom + gap))


def length(across: int, down: int, alternating: bool) -> int:
    """In squares. A diagonal counts as one, or with `alternating` every second counts as two."""
    far, near = (across, down) if across > down else (down, across)
    return far + near // 2 if alternating else far


def rectangle(a: Square, b: Square) -> list[Square]:
    """The squares from one corner to the opposite one, row by row."""
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def outward(centre: Square, furthest: int) -> Iterator[Square]:
    """The centre and then ring after ring, each ring's nearest squares first."""
    for ring in range(furthest + 1):
        edge = {(n, side) for n in range(-ring, ring + 1) for side in (-ring, ring)}
        for dx, dy in sorted(
            edge | {(y, x) for x, y in edge}, key=lambda d: (abs(d[0]) + abs(d[1]), -d[0], -d[1])
        ):
            yield centre[0] + dx, centre[1] + dy


def read_square(text: str) -> Square:
    """`c4` or `@c4`."""
    found = re.fullmatch(r"@?([a-z]{1,3})([0-9]{1,6})", text.casefold())
    if found is None or not int(found[2]):
        raise Refusal(f'"{text[:40]}" is not a square. Give its column and row, such as @c4.')
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    if max(column, int(found[2])) > MAX_MAP_SIDE:
        raise too_large()
    return column - 1, int(found[2]) - 1


def too_large() -> Refusal:
    return Refusal(f"A map is at most {MAX_MAP_SIDE}x{MAX_MAP_SIDE} squares, so it ends at {LAST_SQUARE}.")
