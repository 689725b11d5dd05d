"""A feature halves an attack's whole damage. A save halves each type on its own."""

import pytest

from tests.engine.rulesets.duel import house
from tests.table import Table


@pytest.fixture(params=["5e", "5e-2024"])
def table(request):
    return Table("pc Rog class=rogue:5 hp=50 ac=10 init=1", "add ogre init=20", "start", rules=request.param)


@pytest.mark.parametrize(("slashing", "fire", "taken"), [(13, 5, 9), (13, 4, 8), (12, 5, 8), (1, 1, 1)])
def test_uncanny_dodge_halves_the_sum_of_the_types(table, slashing, fire, taken):
    table(f"attack Rog +5 {slashing} slashing {fire} fire uncanny / 15")
    assert table["Rog"]["hp"] == 50 - taken


def test_the_odds_halve_the_sum_too(table):
    line = "odds attack Rog +5 13 slashing 5 fire"
    whole = table(line)["odds"]["damage"]
    assert table("set Rog reactions=uncanny-dodge:always", line)["odds"]["damage"] == pytest.approx(whole / 2)


@pytest.mark.parametrize("resisted", ["slashing", "fire"])
def test_the_odds_round_each_type_as_the_blow_does(tmp_path, resisted):
    rogue = f"pc Rog class=rogue:5 hp=50 ac=10 init=1 resist={resisted} reactions=uncanny-dodge:always"
    table = Table(rogue, "add ogre init=20", "start", rules=house(tmp_path, "damage.round_up = true"))
    line = "attack Rog +5 13 slashing 7 fire"
    odds = table(f"odds {line}")["odds"]
    table(f"{line} / 15")
    assert odds["damage"] == pytest.approx(odds["hit"] * (50 - table["Rog"]["hp"]))


def test_a_save_halves_each_type_on_its_own(table):
    table("save Rog con 10 11 bludgeoning 15 cold / 20")
    assert table["Rog"]["hp"] == 50 - 5 - 7
