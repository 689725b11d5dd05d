"""A called save is taken to hold the aura that its roller stands in, and says so."""

from screens.widgets import guide
from tests.table import Table

PARTY = ("pc Lan class=paladin:6 cha=16", "pc Mira class=wizard:6 hp=40", "place Lan a1", "place Mira a2")


def at_a_save():
    return Table(*PARTY, "save Mira dex 15 10 fire", asking="players")


def test_the_prompt_names_the_aura():
    assert "includes +3 Aura of Protection" in "".join(text for text, _ in guide.question(at_a_save().prompt))


def test_a_failure_that_the_aura_would_turn_is_amended_in_one_step():
    table = at_a_save()
    table("Mira 12")
    assert "If Mira's 12 lacks +3 Aura of Protection: amend Mira 15" in table.log
    table("amend Mira 15")
    assert table["Mira"]["hp"] == 35 and "lacks" not in table.log


def test_a_failure_that_stands_either_way_only_names_the_aura():
    table = at_a_save()
    table("Mira 11")
    assert "total (with +3 Aura of Protection) = 11" in table.log and "lacks" not in table.log
