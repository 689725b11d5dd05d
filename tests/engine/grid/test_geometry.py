"""Paths, lines, areas and map files, with no rules."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from engine.errors import Refusal
from engine.grid.areas import Blast
from engine.grid.boards import resized
from engine.grid.lines import walled
from engine.grid.mapfile import load_map, read_map
from engine.grid.paths import Ground
from engine.grid.spaces import Space, read_square, rectangle
from engine.record.board import Board, square_name
from engine.terms import SHAPES

PRICES = {".": 1, ":": 2, "~": 3}
SIDE = 7
terrains = st.tuples(*[st.text("...:~#", min_size=SIDE, max_size=SIDE)] * SIDE)
squares = st.tuples(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))
offsets = st.tuples(st.integers(-6, 6), st.integers(-6, 6))
OPEN = resized(None, 31, 31)


def price(terrain, corner, side):
    under = Space(*corner, side).squares
    if all(0 <= x < SIDE and 0 <= y < SIDE and terrain[y][x] != "#" for x, y in under):
        return max(PRICES[terrain[y][x]] for x, y in under)
    return None


def by_relaxing(terrain, start, side, diagonal):
    """Every square's least price, the slow and plain way."""
    best, waiting = {start: 0}, [start]
    for x, y in waiting:
        for to in rectangle((x - 1, y - 1), (x + 1, y + 1)):
            if all(price(terrain, each, side) for each in (to, (x, to[1]), (to[0], y))):
                total = best[x, y] + price(terrain, to, side) * (diagonal if x != to[0] and y != to[1] else 1)
                if total < best.get(to, total + 1):
                    best[to] = total
                    waiting.append(to)
    return best


@given(terrains, squares, squares, st.integers(1, 2), st.booleans())
def test_a_path_costs_the_least_that_any_path_does(terrain, start, goal, side, alternating):
    assume(price(terrain, start, side))
    ground = Ground(terrain, PRICES, side, alternating=alternating)
    best = by_relaxing(terrain, start, side, 1.5 if alternating else 1)
    path = ground.cheapest(start, goal)
    assert (None if path is None else sum(map(ground.halves, [start, *path], path)) / 2) == best.get(goal)
    assert all(
        Space(*a).gap(Space(*b)) == 1 for a, b in zip([start, *(path or ())], path or (), strict=False)
    )
    assert ground.within(start, 6) == {square: int(total) for square, total in best.items() if total < 7}


@given(terrains, squares, squares, st.integers(1, 2))
def test_sight_goes_both_ways(terrain, a, b, side):
    board, here, there = Board(terrain, terrain), Space(*a, side), Space(*b)
    assert (walled(board, here, there) == 1) == (walled(board, there, here) == 1)


def filled(shape, size, toward, from_self=True, alternating=False):
    aim, source = (15 + toward[0], 15 + toward[1]), Space(15, 15) if from_self else None
    blast = Blast(OPEN, shape, size, aim, source, alternating=alternating)
    return {(x - 15, y - 15) for x, y in rectangle((0, 0), (30, 30)) if (x, y) in blast}


@given(st.sampled_from(SHAPES), st.integers(1, 7), offsets, st.booleans())
def test_an_area_turned_or_mirrored_is_the_same_area(shape, size, toward, alternating):
    assume(toward != (0, 0) and (shape != "cube" or size % 2))
    area = filled(shape, size, toward, alternating=alternating)
    assert area and (0, 0) not in area
    for change in (lambda x, y: (-y, x), lambda x, y: (-x, y)):
        assert filled(shape, size, change(*toward), alternating=alternating) == {
            change(*square) for square in area
        }


@pytest.mark.parametrize(
    ("shape", "from_self", "count"),
    [("cone", True, 7), ("line", True, 3), ("cube", True, 9), ("cube", False, 9), ("sphere", False, 49)],
)
def test_an_area_of_three_squares_fills(shape, from_self, count):
    area = filled(shape, 3, (2, 0), from_self)
    assert len(area) == count and (2, 0) in area


@given(st.integers(0, 199), st.integers(0, 199))
def test_a_square_is_read_as_it_is_named(x, y):
    assert read_square(square_name((x, y)).upper()) == (x, y)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_map_file_is_read_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "cave.txt").write_bytes("\r\n#.~ \r\n#:.\r\n\r\n..D\r\nx..\r\n".encode(encoding))
    assert load_map(str(tmp_path / "cave.txt")) == Board(("#.~", "#:."), ("..d", "x.."))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("...\n..\n", "Line 2 is 2 squares wide"),
        ("\n...\n.?.", "Line 3, column 2"),
        (".\n" * 201, "Line 201"),
        ("..\n..\n\n..", "Line 4"),
        (" \n", "no map"),
    ],
)
def test_a_bad_map_is_refused_with_its_line(text, told):
    with pytest.raises(Refusal, match=told):
        read_map(text)


@given(st.text(".#:~bdx \n?\x1b", max_size=40))
def test_any_text_is_a_whole_map_or_a_refusal(text):
    try:
        board = read_map(text)
    except Refusal as refusal:
        assert str(refusal).isprintable()
    else:
        assert {len(row) for row in board.terrain + board.lighting} == {board.width}
