"""The HP that a new level brings."""

import pytest

from tests.table import Table


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize(("how", "gain"), [("/ 1", 3), ("/ 10", 12), ("hp=8", 8)])
def test_a_level_gives_the_roll_or_the_fixed_value_and_not_the_better(rules, how, gain):
    table = Table("pc Ana class=fighter:1 con=14 hp=12", f"level Ana {how}", rules=rules)
    assert table["Ana"]["max_hp"] == 12 + gain
