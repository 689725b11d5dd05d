"""An amendment that names a square moves the area, and one that does nothing says so."""

import pytest

from tests.table import Table

CAST = (
    *("pc Wiz class=wizard:17 int=18 init=20", "add 2 ogre hp=200 init=1"),
    *("place Wiz @a1", "place o1 @l2", "place o2 @z20", "start"),
)


def hurt(table):
    return [name for name in ("Ogre 1", "Ogre 2") if table[name]["hp"] < 200]


@pytest.mark.parametrize("line", ["cast fireball @l2 30", "damage sphere:10@l2 30 fire"])
@pytest.mark.parametrize("amendment", ["amend @z20", "amend sphere:5@z20", "amend #7 @z20"])
def test_a_square_takes_the_place_of_the_old_aim(line, amendment):
    table = Table(*CAST, line)
    assert hurt(table) == ["Ogre 1"]
    table(amendment)
    assert hurt(table) == ["Ogre 2"]


def test_an_area_is_moved_while_it_waits_for_its_dice():
    table = Table(*CAST, asking="players")
    table("cast fireball @l2", "amend @z20", "=30")
    assert hurt(table) == ["Ogre 2"]


def test_a_spell_of_several_areas_gains_one():
    assert hurt(Table(*CAST, "cast meteor swarm @l2", "amend @z20")) == ["Ogre 1", "Ogre 2"]


def test_an_amendment_that_changes_nothing_says_so():
    table = Table(*CAST, asking="players")
    table("cast fireball @l2 30", "amend @l3")
    assert "changed nothing" in table.encounter.history.head.log[-1].text
