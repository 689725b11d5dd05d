"""Rests add up against whatever lasts for hours."""

import pytest

from tests.table import Table

DRUID = "pc Ana class=druid:4 wis=16 hp=30"
editions = pytest.mark.parametrize("rules", ["5e", "5e-2024"])


@editions
def test_a_shape_of_two_hours_ends_with_the_second_short_rest(rules):
    table = Table(DRUID, "Ana: use wild-shape wolf", "rest short", rules=rules)
    assert table["Ana"]["form"] == "Wolf"
    table("rest short")
    assert table["Ana"]["form"] is None


@editions
def test_aid_lasts_for_eight_short_rests(rules):
    table = Table(DRUID, "Ana: cast aid Ana", *["rest short"] * 7, rules=rules)
    assert table["Ana"]["max_hp"] == 35
    table("rest short")
    assert table["Ana"]["max_hp"] == 30


@editions
def test_concentration_runs_out_as_well(rules):
    lines = ("pc Ana class=ranger:9 wis=16 hp=30", "add ogre", "Ana: cast hunter's mark ogre level=3")
    table = Table(*lines, *["rest short"] * 7, rules=rules)
    assert table["Ana"]["concentration"] == "Hunter's Mark"
    table("rest short")
    assert (table["Ana"]["concentration"], table["Ogre"]["conditions"]) == (None, {})


def test_a_day_is_three_long_rests():
    table = Table(DRUID, "Ana: cast mind blank Ana", "rest long", "rest long")
    assert "mind-blank" in table["Ana"]["conditions"]
    table("rest long")
    assert not table["Ana"]["conditions"]
