"""Straight lines across the grid: what they pass through, and how much of a space they reach."""

from collections.abc import Callable
from functools import partial

from engine.grid.boards import has_wall, is_wall
from engine.grid.spaces import Space
from engine.record.board import Board, Square

# Points are in tenths of a square and never on a grid line, so no line runs along a wall's face.
_TENTHS = 10
_Point = tuple[int, int]
Blocks = Callable[[Square], bool]


def screened(viewer: Space, target: Space, blocks: Blocks, from_centre: bool = False) -> float:
    """The share of `target` that is out of sight from the viewer's best corner, or from its centre."""
    marks, least = _outline(target), 1.0
    for eye in [_centre(viewer.corner)] if from_centre else _outline(viewer):
        least = min(least, sum(_is_cut(eye, mark, blocks) for mark in marks) / len(marks))
        if not least:
            break
    return least


def walled(board: Board, viewer: Space, target: Space, from_centre: bool = False) -> float:
    """The share of `target` that walls hide. At 1 there is no line of sight."""
    if not has_wall(board, viewer, target):
        return 0
    return screened(viewer, target, partial(is_wall, board), from_centre)


def _centre(square: Square) -> _Point:
    return square[0] * _TENTHS + _TENTHS // 2, square[1] * _TENTHS + _TENTHS // 2


def _outline(space: Space) -> list[_Point]:
    """Just inside each corner. A large space adds its squares' centres, to be seen through a doorway."""
    edges = (1, space.side * _TENTHS - 1)
    corners = [(space.x * _TENTHS + dx, space.y * _TENTHS + dy) for dx in edges for dy in edges]
    return corners + [_centre(square) for square in space.squares if space.side > 1]


def _is_cut(a: _Point, b: _Point, blocks: Blocks) -> bool:
    """Whether a square between two points blocks. A line may graze one corner, but not pass between two."""
    x, y, end = a[0] // _TENTHS, a[1] // _TENTHS, (b[0] // _TENTHS, b[1] // _TENTHS)
    run, rise = abs(b[0] - a[0]), abs(b[1] - a[1])
    dx, dy = (1 if b[0] > a[0] else -1), (1 if b[1] > a[1] else -1)
    # How far along the line its next column and its next row begin, scaled to stay whole numbers.
    column = (-a[0] * dx % _TENTHS) * rise
    row = (-a[1] * dy % _TENTHS) * run
    while (x, y) != end:
        if column == row and blocks((x + dx, y)) and blocks((x, y + dy)):
            return True
        across, down = column <= row, row <= column
        x, column = x + dx * across, column + _TENTHS * rise * across
        y, row = y + dy * down, row + _TENTHS * run * down
        if (x, y) != end and blocks((x, y)):
            return True
    return False
