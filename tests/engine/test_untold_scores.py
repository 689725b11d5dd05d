"""What rests on a score that nobody has given is asked for, and never passed over in silence."""

import pytest

from tests.table import Table


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize("total", [15, 14, 13])
def test_an_aura_that_might_turn_a_save_asks_for_its_score(rules, total):
    party = ("pc Ana class=paladin:7 ac=18 hp=60 init=9", "pc Bo hp=45 ac=14 init=19", "add ogre init=5")
    table = Table(*party, "start", f"save Bo wis 16 frightened / ={total}", asking="players", rules=rules)
    assert "Ana's Charisma" in table.prompt.title
    table("16", "y")
    assert "frightened" not in table["Bo"]["conditions"]


def test_one_with_no_casting_class_is_asked_its_dc_though_one_score_is_known():
    table = Table(
        "pc Ana class=fighter:5 wis=11 hp=40 ac=16 init=9", "add ogre init=5", "start", asking="none"
    )
    table("cast faerie fire ogre")
    assert "save DC" in table.prompt.title


def a_names_save(answer):
    table = Table("pc Dorn init=5", "add ogre init=9", "start", asking="players")
    table("save Dorn wis 13 paralyzed")
    assert table.prompt.lacks_bonus
    table(answer)
    return table


def test_a_bare_die_that_fails_is_said_to_lack_its_bonus():
    table = a_names_save("11")
    assert "amend Dorn TOTAL" in table.log
    table("amend Dorn 13")
    assert "paralyzed" not in table["Dorn"]["conditions"]


@pytest.mark.parametrize("answer", ["=11", "15", "1", "failure"])
def test_a_save_that_no_bonus_could_change_has_no_reminder(answer):
    assert "amend" not in a_names_save(answer).log


def test_a_bare_check_can_be_given_its_total():
    table = Table("pc Dorn init=5", "start", asking="players")
    table("check Dorn perception 12", "9")
    assert "no bonus known" in table.log
    assert "amend / =TOTAL" in table.log
    table("amend / =13")
    assert "13 vs DC 12: success" in table.log
