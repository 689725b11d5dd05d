"""A lowered maximum goes with a creature from one shape to another."""

import pytest

from tests.table import Table

LINES = ("pc Ana hp=40 ac=10 init=1", "add wight init=9", "start")


def drain(amount):
    return f"wight: attack Ana life drain / 19 / ={amount} / failure"


@pytest.mark.parametrize("line", ["form Ana wolf", "Ana: cast polymorph Ana wolf"])
def test_a_form_that_a_drain_leaves_no_hp_does_not_hold(line):
    table = Table(*LINES, drain(12), line)
    assert (table["Ana"]["hp"], table["Ana"]["max_hp"], table["Ana"]["status"]) == (28, 28, "up")
    assert "has no HP in that form" in table.warnings


def test_a_form_with_hp_to_spare_holds():
    table = Table(*LINES, drain(5), "form Ana wolf")
    assert (table["Ana"]["hp"], table["Ana"]["max_hp"]) == (6, 6)


@pytest.mark.parametrize(
    ("begins", "amount", "ends"),
    [("form Ana mammoth", 45, "form Ana none"), ("Ana: cast aid Ana", 42, "uncond Ana aid")],
)
def test_one_whose_own_maximum_is_drained_away_dies_when_that_is_all_it_has(begins, amount, ends):
    table = Table(*LINES, begins, drain(amount))
    assert table["Ana"]["status"] == "up"
    table(ends)
    assert (table["Ana"]["hp"], table["Ana"]["status"]) == (0, "dead")
