"""A total on a spell's line has every die in it, whatever the target makes of each type."""

import pytest

from tests.table import Table


def hexed(defence, asking="script"):
    lines = "pc Lok class=warlock:3 cha=16 hp=30 init=20", f"add ogre hp=60 init=1 {defence}", "start"
    return Table(*lines, "cast hex ogre str", rules="5e-2024", asking=asking)


@pytest.mark.parametrize(
    ("defence", "taken"), [("resist=necrotic", 10), ("immune=necrotic", 8), ("immune=force", 4)]
)
def test_a_type_that_the_target_takes_differently_comes_out_of_the_total(defence, taken):
    table = hexed(defence)
    table("eldritch blast ogre 20 12 / 4")
    assert table["Ogre"]["hp"] == 60 - taken
    assert "the app rolled" not in table.log
    assert not table.warnings


def test_a_share_that_the_app_rolled_is_told_of():
    table = hexed("immune=necrotic")
    table("eldritch blast ogre 20 12")
    assert 60 - 11 <= table["Ogre"]["hp"] <= 60 - 6
    assert "the app rolled how much of the 12" in table.log


def test_the_table_is_asked_for_the_share():
    table = hexed("resist=necrotic", "players")
    table("eldritch blast ogre 20 12")
    assert table.prompt.title == "Eldritch Blast, necrotic damage in the 12"
    table("6")
    assert table["Ogre"]["hp"] == 60 - 9
