"""A save is not offered against one whom the damage on the line kills."""

import pytest

from tests.table import Table

MONK = "pc Mo class=monk:8 dex=18 wis=16 hp=40 ac=16 init=20"


@pytest.mark.parametrize("subclass", ["", " subclass=open-hand"])
def test_shots_that_kill_ask_nothing(subclass):
    table = Table(MONK + subclass, "add 2 goblin init=1", "start", "flurry g1,g2 18 8 17 7", asking="players")
    assert table.encounter.paused is None and "Stunning Strike not offered (the hit kills)" in table.log
    assert (table["Goblin 1"]["hp"], table["Goblin 2"]["hp"]) == (0, 0)


@pytest.mark.parametrize(("foe", "line"), [("goblin", "18 8 17 6"), ("zombie", "18 30 17 30")])
def test_a_shot_that_may_leave_its_target_up_still_asks(foe, line):
    table = Table(MONK, f"add 2 {foe} init=1", "start", f"flurry foes {line}", asking="players")
    assert "Stunning Strike" in table.prompt.title
