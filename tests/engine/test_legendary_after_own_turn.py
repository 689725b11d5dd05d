"""A legendary action follows another creature's turn, and not the monster's own."""

import pytest

from tests.table import Table

TOLD = "The last turn was Red's own"


def pounce(count, *lines):
    party = ("pc Vex ac=15 hp=90 init=10", "pc Bo ac=15 hp=90 init=5")
    table = Table(*party, f'add "adult red dragon" name=Red init={count}', "start", rules="5e-2024")
    return str(table(*lines, "Red: use pounce Vex"))


@pytest.mark.parametrize(("count", "passes"), [(20, 1), (1, 3)])
def test_one_straight_after_its_own_turn_is_questioned(count, passes):
    assert TOLD in pounce(count, *["next"] * passes)


@pytest.mark.parametrize("lines", [("next", "dodge"), ("next", "move 10"), ("next", "next")])
def test_one_after_another_creature_has_had_a_turn_is_not(lines):
    assert TOLD not in pounce(20, *lines)


def test_a_monster_that_is_last_in_the_order_has_had_no_turn_as_the_fight_starts():
    assert TOLD not in pounce(1)
