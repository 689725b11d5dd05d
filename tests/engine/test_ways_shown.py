"""Where a line may not have done all that the GM meant, the log says so and offers the rest."""

import pytest

from tests.table import Table

DRAGON = (
    "pc Ana class=druid:7 wis=18 hp=400 ac=10 init=25",
    "pc Bo hp=400 ac=10 init=5",
    "pc Cy hp=400 ac=10 init=4",
    "add adult black dragon init=22",
    "start",
)


def offers(table):
    return [said.offer for said in table.encounter.history.head.log if said.offer]


def test_an_area_that_does_not_strike_as_it_appears_offers_to_take_its_first_strike_back():
    table = Table(*DRAGON, "cast moonbeam dragon / 4 4 / 2")
    assert table["Adult Black Dragon"]["hp"] == 187 and offers(table) == ["amend not-yet"]
    table("amend not-yet")
    assert table["Adult Black Dragon"]["hp"] == 195 and not offers(table)
    table("next / 4 4 / 2")
    assert table["Adult Black Dragon"]["hp"] == 187


@pytest.mark.parametrize(
    ("rules", "line"), [("5e-2024", "moonbeam dragon"), ("5e", "moonbeam inside=dragon")]
)
def test_an_area_that_struck_as_its_text_says_offers_nothing(rules, line):
    assert "amend not-yet" not in offers(Table(*DRAGON, f"cast {line}", rules=rules))
