"""What players say at the table, typed as they say it."""

import pytest

from tests.table import Table


def fight(keys, *foes):
    foes = foes or ("add Brute hp=99 ac=12 init=10",)
    return Table(f"pc Ana hp=50 ac=15 init=20 {keys}", *foes, "start")


def caster():
    return fight('class=wizard:5 int=18 spells="Grave Bell"')


@pytest.mark.parametrize(
    ("words", "hp"),
    [("18 9", 90), ("11 9", 99), ("18 9 necrotic", 90), ("melee 18 9", 90), ("18 9 fire 4 cold", 86)],
)
def test_a_total_to_hit_is_no_damage_of_a_spell_that_the_app_lacks(words, hp):
    table = caster()
    table(f"grave bell Brute {words}")
    assert (table.roll["total"], table["Brute"]["hp"]) == (int(words.removeprefix("melee ")[:2]), hp)


@pytest.mark.parametrize("words", ["9 fire 4 cold", "9 +4", "save=dex 9 4 / failure"])
def test_parts_of_its_damage_are_still_added_up(words):
    assert caster()(f"grave bell Brute {words}")["state"]["creatures"]["Brute"]["hp"] == 86


def test_its_damage_with_no_roll_says_so_and_a_save_can_follow():
    table = caster()
    table("grave bell Brute 16")
    assert "No save or attack was rolled" in table.log and table["Brute"]["hp"] == 83
    table("amend dex half / success")
    assert "No save" not in table.log and table["Brute"]["hp"] == 91


@pytest.mark.parametrize("words", ["wis 17 necrotic", "17 wis", "wisdom save 17"])
def test_an_ability_alone_is_its_save(words):
    table = caster()
    table(f"grave bell Brute {words} / failure")
    assert "Wis save" in table.log and (table["Brute"]["hp"], table["Brute"]["conditions"]) == (82, {})
