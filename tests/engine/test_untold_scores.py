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
