"""Features that meet one another, a called total or another shape."""

import pytest

from tests.content.martial import dealt, fight

EDITIONS = pytest.mark.parametrize("rules", ["5e", "5e-2024"])


def test_aid_raises_a_new_shapes_hp_with_its_maximum():
    table = fight("class=druid:8 wis=18")
    table("cast aid Ana", "use wild-shape wolf free")
    assert table["Ana"]["hp"] == 16 and "16/16 HP" in table.log
    table("use revert")
    assert "105/105 HP" in table.log


def test_aid_that_ends_in_another_shape_leaves_no_more_than_the_maximum():
    table = fight("class=druid:8 wis=18")
    table("cast aid Ana", "use wild-shape wolf free", "dismiss aid", "use revert")
    assert table["Ana"]["hp"] == 100 and "105" not in table.log


def test_a_condition_that_ends_a_shape_heals_nothing():
    table = fight("class=druid:8 wis=18")
    table("Ana 60", "use wild-shape wolf", "cond Ana unconscious")
    assert (table["Ana"]["form"], table["Ana"]["hp"]) == (None, 40)


@EDITIONS
def test_a_wild_shape_is_proficient_in_the_beasts_skills(rules):
    table = fight("class=druid:8 wis=18", rules=rules)
    table('use wild-shape "brown bear"', "check Ana perception / 10")
    assert table.roll["total"] == 16


@EDITIONS
def test_unarmored_defense_goes_into_a_wild_shape(rules):
    table = fight("class=druid:4,monk:5 wis=18 dex=14", rules=rules)
    table("use wild-shape wolf")
    assert table["Ana"]["ac"] == 16


@EDITIONS
def test_extra_attack_goes_into_a_wild_shape(rules):
    table = fight("class=druid:4,fighter:5 wis=18", rules=rules)
    table("use wild-shape wolf free", "attack Brute / 2", "attack Brute / 2")
    assert not table.warnings
    table("attack Brute / 2")
    assert "no action" in table.warnings


@pytest.mark.parametrize(("rules", "species"), [("5e", "half-orc"), ("5e-2024", "orc")])
def test_death_ward_acts_before_relentless_endurance(rules, species):
    table = fight(f"class=cleric:8 wis=18 species={species}", rules=rules)
    table("cast death ward Ana", "Ana 105")
    assert table["Ana"]["hp"] == 1 and "death-ward" not in table["Ana"]["conditions"]
    table("Ana 5")
    assert table["Ana"]["hp"] == 1 and "Relentless Endurance" in table.log


def test_a_monks_called_bludgeoning_is_its_magical_fists():
    table = fight("class=monk:7 dex=18", "add werewolf init=2")
    assert dealt(table, "hit werewolf 18 9 bludgeoning", "Werewolf") == 9
