"""Making, growing and painting a board."""

from collections.abc import Iterable

from engine.grid.spaces import Space, too_large
from engine.limits import MAX_MAP_SIDE
from engine.record.board import TERRAIN, Board, Square

BLANK = TERRAIN["clear"]
WALL = TERRAIN["wall"]
FIRST_SIZE = (16, 12)
"""Of a map that nobody gave a size: it fits an 80x24 terminal."""

Layer = tuple[str, ...]


def resized(board: Board | None, width: int, height: int) -> Board:
    """`board` cut or padded at its right and bottom, or a blank one."""
    if max(width, height) > MAX_MAP_SIDE:
        raise too_large()

    def fitted(rows: Layer) -> Layer:
        return tuple(row[:width].ljust(width, BLANK) for row in (*rows, *[""] * height)[:height])

    return Board(fitted(board.terrain if board else ()), fitted(board.lighting if board else ()))


def grown(board: Board | None, squares: Iterable[Square]) -> Board:
    """A board that has all of `squares`: the same one, if it had."""
    size = width, height = (board.width, board.height) if board else FIRST_SIZE
    for x, y in squares:
        width, height = max(width, x + 1), max(height, y + 1)
    return board if board and (width, height) == size else resized(board, width, height)


def drawn_part(board: Board, squares: Iterable[Square]) -> Board | None:
    """A board whose size tells nothing but what is painted and where `squares` are."""
    marked = [
        (len(row.rstrip(BLANK)) - 1, y)
        for layer in (board.terrain, board.lighting)
        for y, row in enumerate(layer)
        if row.strip(BLANK)
    ]
    marked += squares
    if not marked:
        return None
    width, height = (min(MAX_MAP_SIDE, max(each) + 1) for each in zip(*marked, strict=True))
    return resized(board, max(width, FIRST_SIZE[0]), max(height, FIRST_SIZE[1]))


def painted(layer: Layer, squares: Iterable[Square], mark: str) -> dict[int, str]:
    """The rows that painting would change, by number."""
    rows: dict[int, list[str]] = {}
    for x, y in squares:
        if layer[y][x] != mark:
            if y not in rows:
                rows[y] = list(layer[y])
            rows[y][x] = mark
    return {y: "".join(row) for y, row in rows.items()}


def holds(board: Board, square: Square) -> bool:
    return 0 <= square[0] < board.width and 0 <= square[1] < board.height


def is_wall(board: Board, square: Square) -> bool:
    return holds(board, square) and board.terrain[square[1]][square[0]] == WALL


def has_wall(board: Board, a: Space, b: Space) -> bool:
    """Whether there is a wall anywhere in the box round two spaces."""
    xs, ys = zip(a.corner, a.far_corner, b.corner, b.far_corner, strict=True)
    left, right = max(0, min(xs)), max(xs) + 1
    return any(WALL in row[left:right] for row in board.terrain[max(0, min(ys)) : max(ys) + 1])
