"""A troll dies if it starts its turn at 0 HP and does not regenerate."""

import pytest

from tests.table import Table


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize(("wound", "dies"), [(85, True), (50, False)])
def test_a_troll_that_can_regain_no_hp_dies_only_at_0(rules, wound, dies):
    table = Table("pc Wiz class=wizard:11 int=18 init=20", "add troll hp=90 init=1", "start", rules=rules)
    table(f"troll {wound}", "chill touch troll 20 12", "next")
    assert ("Troll dies" in table.log) == dies
    assert "death save" not in table.log
    assert table["Troll"]["hp"] == max(0, 90 - wound - 12)
