"""Features that meet one another, a called total or another shape."""

import pytest

from tests.content.martial import dealt, fight
from tests.table import Table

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


@EDITIONS
def test_a_called_hit_that_must_hold_sneak_attack_uses_it_up(rules):
    table = fight(
        "class=rogue:5 dex=18 reactions=sneak-attack:always", weapons="shortsword dagger", rules=rules
    )
    table("cond Brute prone")
    assert dealt(table, "hit Brute 18 22") == 22
    assert "Sneak Attack is taken to be in the 22" in table.log
    assert dealt(table, "attack Brute dagger off-hand / 15 15 / 3") == 3


@pytest.mark.parametrize("lines", [["hit Brute 18 10"], ["hit Brute 18 22", "amend ignore=sneak-attack"]])
def test_a_called_hit_without_sneak_attack_leaves_it(lines):
    table = fight("class=rogue:5 dex=18 reactions=sneak-attack:always", weapons="shortsword dagger")
    table("cond Brute prone", *lines)
    assert dealt(table, "attack Brute dagger off-hand / 15 15 / 3 / 1 1 1") == 6


def test_a_paladins_called_radiant_damage_offers_to_spend_the_smite():
    table = fight("class=paladin:5 str=16", weapons="longsword")
    table("hit Brute 18 8 slashing 9 radiant")
    assert "amend divine-smite" in table.log and table["Ana"]["counters"]["slot-1"] == 4
    table("amend divine-smite")
    assert (table["Brute"]["hp"], table["Ana"]["counters"]["slot-1"]) == (183, 3)


def test_a_rage_that_lapses_says_why():
    table = fight("class=barbarian:5 str=16")
    table("use rage", "Ana: Brute 12", "next")
    assert "raging" not in table["Ana"]["conditions"] and "Typed damage is no attack" in table.log


def test_no_save_is_asked_to_keep_a_polymorph_whose_shape_has_ended():
    table = fight("class=wizard:9 int=18 con=10", "set Bo level=5", asking="players")
    table("cast polymorph Bo form=wolf", "Bo 12", "Ana 4")
    assert table["Bo"]["form"] is None and table.encounter.paused is None
    assert "Polymorph holds nobody" in table.log


def test_a_weapon_of_rank_0_adds_no_proficiency():
    table = fight("class=wizard:5 dex=14", "arm Ana longbow rank=0")
    table("attack Brute / 10")
    assert table.roll["total"] == 12


@EDITIONS
@pytest.mark.parametrize("line", ["fireball Brute 13 / 2", "fire bolt Brute 22 13", "magic missile Brute 13"])
def test_what_is_added_to_a_spells_called_total_can_be_taken_off(rules, line):
    table = fight("class=wizard:10 subclass=evocation int=18", rules=rules)
    assert dealt(table, line) == 17
    assert "added 4 to the 13. If that had it already: amend ignore=empowered-evocation" in table.log
    table("amend ignore=empowered-evocation")
    assert table["Brute"]["hp"] == 187


def test_what_is_added_to_rolled_dice_needs_no_reminder():
    table = fight("class=wizard:10 subclass=evocation int=18")
    assert dealt(table, "cast fire bolt Brute / 15 / 3 4") == 11
    assert "already" not in table.log


@EDITIONS
def test_short_rests_bring_back_only_pact_slots(rules):
    table = fight("class=paladin:5,warlock:2 cha=16", rules=rules)

    def left_after(*lines):
        table(*lines)
        return table["Ana"]["counters"]["slot-1"]

    assert left_after("spend Ana slot-1 6", "rest short") == 2
    assert left_after("rest short") == 2
    assert left_after("spend Ana slot-1 1", "rest short") == 2
    assert left_after("rest long", "spend Ana slot-1 2", "rest short") == 6


@EDITIONS
def test_a_reckless_attack_with_a_finesse_weapon_uses_strength(rules):
    table = fight("class=barbarian:5 str=16 dex=18", weapons="rapier", rules=rules)
    table("use rage")
    assert dealt(table, "attack Brute reckless / 2 15 / 4") == 4 + 3 + 2
    assert table.roll["total"] == 21 and not table.warnings


@EDITIONS
def test_a_reckless_shot_is_told_that_it_gains_nothing(rules):
    table = fight("class=barbarian:5 str=16 dex=18", weapons="longbow", rules=rules)
    table("attack Brute reckless / 15")
    assert "gains no advantage" in table.warnings


def test_dueling_stops_once_a_second_weapon_is_in_hand():
    table = fight("class=fighter:5 feats=dueling dex=18", weapons="shortsword scimitar")
    assert dealt(table, "attack Brute shortsword / 15 / 3") == 9
    table("attack Brute scimitar off-hand / 15 / 3")
    assert "Dueling needs the other hand empty" in table.log
    assert dealt(table, "attack Brute shortsword / 15 / 3") == 7
    table("next", "next", "next")
    assert dealt(table, "attack Brute shortsword / 15 / 3") == 9


@pytest.mark.parametrize(
    ("rules", "classes", "ac"),
    [
        ("5e", "monk:3,barbarian:3", 15),
        ("5e", "barbarian:3,monk:3", 17),
        ("5e-2024", "monk:3,barbarian:3", 17),
    ],
)
def test_a_second_class_gives_unarmored_defense_only_in_2024(rules, classes, ac):
    assert Table(f"pc Ana class={classes} hp=40 dex=16 con=18 wis=14", rules=rules)["Ana"]["ac"] == ac
