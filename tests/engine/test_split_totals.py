"""A called hit's one number is told apart into its types afterwards."""

import re

import pytest

from tests.table import Table

PALADIN = (
    "pc Lan class=paladin:10 str=16 cha=16 init=20",
    "arm Lan longsword",
    "add vampire init=1",
    "start",
)


def taken(table):
    return 144 - table["Vampire"]["hp"]


@pytest.mark.parametrize("line", ["hit vampire 21 25 smite", "hit vampire 21 smite / 25"])
def test_the_advice_to_give_each_type_is_a_line_that_replaces_the_total(line):
    table = Table(*PALADIN, line)
    advice = re.search("amend .*", table.log)[0]
    table(advice.replace("N", "10", 1).replace("N", "15", 1))
    assert taken(table) == 20


def test_types_that_add_up_to_the_total_split_it():
    table = Table(*PALADIN, "hit vampire 21 25 smite", "amend 10 slashing 15 radiant")
    assert taken(table) == 20 and "added" not in table.log


def test_an_opportunity_attacks_total_is_split_too():
    table = Table(*PALADIN, "next", "Lan: opp vampire 21 25 smite", "amend damage 10 slashing 15 radiant")
    assert taken(table) == 20


def test_types_that_do_not_add_up_are_added_with_a_way_to_replace():
    table = Table(*PALADIN, "hit vampire 21 25 smite", "amend 10 slashing 14 radiant")
    assert taken(table) == 31
    table(re.search("was added to 25. In its place: (.*)", table.log)[1])
    assert taken(table) == 19


def test_one_typed_amount_that_equals_the_total_is_still_more_damage():
    assert taken(Table(*PALADIN, "hit vampire 21 8", "amend 8 fire")) == 12
