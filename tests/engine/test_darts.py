"""One roll for all of a spell's darts."""

from tests.table import Table

CAST = ("pc Wiz class=wizard:3 init=20", "add 2 ogre hp=50 init=1", "start")


def test_one_darts_roll_is_every_darts():
    table = Table(*CAST, "cast magic missile o1,o1,o2 4")
    assert (table["Ogre 1"]["hp"], table["Ogre 2"]["hp"]) == (42, 46)


def test_a_total_that_no_dart_can_roll_is_not_shared_out():
    assert "a total for each target" in Table(*CAST).refuses("cast magic missile o1,o1,o2 11")
