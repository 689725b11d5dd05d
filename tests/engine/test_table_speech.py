"""Lines typed as the table says them."""

import pytest

from tests.table import Table

OGRE = ("add ogre hp=50 init=1", "start")
BRAK = ("pc Brak class=barbarian:5 str=16 hp=50 init=20", "arm Brak greataxe")


@pytest.mark.parametrize(
    "words", ["23 to hit, 14 slashing", "23 to hit 14", "23 to hit, for 14", "23 for 9 slashing and 5 fire"]
)
def test_a_called_hit_may_have_words_between_its_numbers(words):
    assert Table(*BRAK, *OGRE, f"hit ogre {words}")["Ogre"]["hp"] == 36


def test_to_hit_does_not_say_that_it_hits():
    assert Table(*BRAK, *OGRE, "hit ogre 3 to hit, 14")["Ogre"]["hp"] == 50


def test_a_spoken_hit_is_amended_like_any_other():
    assert Table(*BRAK, *OGRE, "hit ogre 23 to hit, 14", "amend damage 9")["Ogre"]["hp"] == 41


@pytest.mark.parametrize("call", ["Mira got 24", "Mira rolled a 24", "Mira 24"])
def test_initiative_is_called_by_name_in_any_order(call):
    table = Table("pc Bo hp=30", "pc Mira hp=30", *OGRE, call, "7", asking="players")
    assert "Initiative for Mira: total = 24" in table.log and table["Mira"]["hp"] == 30


def test_a_save_is_called_with_got():
    table = Table(*BRAK, "save Brak wis 13", "Brak got 12", asking="players")
    assert (table.roll["total"], table.roll["outcome"]) == (12, "failure")


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_an_action_is_named_by_what_it_gives(rules):
    table = Table("pc Lu class=bard:3 cha=16 init=30", *BRAK, *OGRE, "inspire Brak", rules=rules)
    assert "Brak is inspired" in table.log
    table("next")
    assert "Lu: inspire Brak" in table.refuses("inspire Brak")


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_a_free_choice_may_be_declared_before_its_attack(rules):
    table = Table(*BRAK, *OGRE, "reckless", "attack ogre / 3 15 / 4", rules=rules)
    assert table.roll["faces"] == [3, 15]


def test_it_is_not_declared_out_of_turn_or_after_the_first_attack():
    assert "no moment" in Table(*BRAK, *OGRE, "next", "ogre 1").refuses("Brak: reckless")
    assert "no moment" in Table(*BRAK, *OGRE, "hit ogre 18 5", "ogre 1").refuses("reckless")


def test_a_line_may_be_typed_while_a_newcomers_initiative_is_awaited():
    table = Table("pc Ana hp=9 init=5", "add orc init=3", "start", asking="players")
    for line in ("pc Bo hp=9", "Ana 3", "12"):
        table.submit(line)
    assert (table["Ana"]["hp"], table["Bo"]["initiative"]) == (6, 12)
