"""Later entries are played again unasked, so a player's die that they newly need is told."""

import re

from tests.table import Table

PARTY = ("pc Ana hp=50 ac=10 init=20", "pc Ort hp=60 ac=10 con=10 init=15", "add ogre init=5", "start")
SPARED = ("Ort 200", "next", "next", "amend #5 instead Ort 70")


def way_in(table):
    [way] = re.findall(r"To change it: (.*)", table.warnings)
    return way


def test_a_death_save_is_told_with_the_amendment_that_puts_the_players_own_in_its_place():
    table = Table(*PARTY, *SPARED, asking="players")
    assert re.search(r"The app rolled \d+ for Ort's death save", table.warnings)
    assert way_in(table) == "amend #6 Ort TOTAL"
    table("amend #6 Ort 20")
    assert table["Ort"]["hp"] == 1 and "The app rolled" not in table.warnings


def test_the_damage_of_a_miss_that_now_hits_is_told():
    table = Table(*PARTY, "arm Ana club", "set ogre ac=30", "attack ogre / =15", asking="players")
    table("amend #6 instead set ogre ac=5")
    table(way_in(table).replace("TOTAL", "4"))
    assert table["Ogre"]["hp"] == 55


def test_nothing_is_told_where_the_app_rolls_for_everyone():
    for asking in ("script", "none"):
        assert "The app rolled" not in Table(*PARTY, *SPARED, asking=asking).warnings
