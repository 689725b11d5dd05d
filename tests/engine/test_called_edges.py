"""Advantage and disadvantage on an attack whose total a player calls."""

import pytest

from tests.table import Table

FIGHT = ("pc Ana hp=20 init=20", "arm Ana longsword", "add ogre init=5", "start")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("cond ogre prone", "Ana had advantage (target prone)"),
        ("cond Ana poisoned", "Ana had disadvantage (poisoned)"),
    ],
)
def test_a_called_hit_says_that_it_owed_two_dice(line, told):
    assert told in Table(*FIGHT, line, "hit ogre 18 6", asking="players").log
    assert "advantage" not in Table(*FIGHT, line, "hit ogre 18 6").log


@pytest.mark.parametrize("lines", [(), ("cond ogre prone", "cond Ana poisoned")])
def test_a_called_hit_with_one_die_says_nothing_of_it(lines):
    assert "advantage" not in Table(*FIGHT, *lines, "hit ogre 18 6", asking="players").log
