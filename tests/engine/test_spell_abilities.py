"""Each spell is cast with the ability of the class, or the species, that gives it."""

import pytest

from tests.table import Table

EDITIONS = pytest.mark.parametrize("rules", ["5e", "5e-2024"])
BOTH = "class=cleric:1,wizard:8 wis=12 int=20"


def fight(keys, *lines, **settings):
    cast = (f"pc Ana hp=60 ac=15 init=20 {keys}", "add Brute hp=200 ac=12 init=10")
    return Table(*cast, "Ana 30", "start", *lines, **settings)


@EDITIONS
@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("cast fireball Brute", "DC 17"),
        ("cast sacred flame Brute", "DC 13"),
        ("cast fire bolt Brute / 10", "= 19"),
        ("cast guiding bolt Brute / 10", "= 15"),
        ("cast fireball Brute dc=11", "DC 11"),
    ],
)
def test_a_spell_takes_the_ability_of_the_class_whose_list_has_it(rules, line, told):
    assert told in fight(BOTH, line, rules=rules).log


def test_a_spell_adds_its_own_class_modifier():
    table = fight("class=paladin:6,cleric:3 cha=18 wis=12", "cast healing word Ana / 2")
    assert table["Ana"]["hp"] == 30 + 2 + 1


def test_a_lasting_area_keeps_its_own_class_dc():
    table = fight("class=wizard:1,cleric:8 int=13 wis=18", "cast spirit guardians inside=Brute", "next")
    assert "DC 16" in table.log


def test_a_spell_on_both_lists_takes_the_better_and_says_so():
    log = fight(BOTH, "cast hold person Brute").log
    assert "DC 17" in log
    assert "cast with Intelligence" in log


def test_a_typed_dc_holds_for_every_class():
    assert "DC 15" in fight(f"{BOTH} spell_dc=15", "cast fireball Brute").log


def test_dispelling_is_a_check_with_the_spells_ability():
    table = fight(BOTH, "cast stoneskin Brute", "cast dispel magic Brute / 10")
    assert "= 15" in table.log


def test_an_enchanted_weapon_takes_the_ability_of_its_spell():
    table = fight(
        "class=wizard:1,druid:3 int=13 wis=18 str=10",
        "arm Ana club",
        "cast shillelagh",
        "attack Brute club / 10",
    )
    assert "= 16" in table.log


def test_the_score_that_is_asked_for_is_the_spells_own():
    table = fight("class=cleric:1,wizard:8 wis=12", asking="players")
    table.submit("cast fireball Brute")
    assert "Intelligence" in table.prompt.title


@EDITIONS
def test_a_feature_has_the_dc_of_its_own_class(rules):
    table = fight(
        "class=wizard:1,cleric:5 wis=18 int=13", "add zombie", "use turn-undead zombie", rules=rules
    )
    assert "DC 15" in table.log


def test_a_features_dc_asks_for_the_score_of_its_own_class():
    table = fight("class=wizard:1,cleric:5 int=13", "add zombie init=1", asking="players")
    table.submit("use turn-undead zombie")
    assert "Wisdom" in table.prompt.title


def test_a_spell_that_a_subclass_gives_goes_by_its_class():
    keys = "class=wizard:1,warlock:5 subclass=fiend int=13 cha=18"
    assert "DC 15" in fight(keys, "cast fireball Brute", rules="5e-2024").log
