"""Features of SRD 5.2.1 where they meet a second class, a species or a feat."""

import pytest

from tests.table import Table


def fight(keys, *lines, rules="5e-2024"):
    return Table(f"pc Ana hp=60 init=20 {keys}", "add ogre hp=200 init=10", *lines, rules=rules)


@pytest.mark.parametrize(
    ("rules", "species", "taken"), [("5e", "tiefling", 5), ("5e-2024", "infernal-tiefling", 10)]
)
def test_a_wild_shape_keeps_its_species_traits_only_in_2014(rules, species, taken):
    table = fight(f"class=druid:4 species={species}", "start", "use wild-shape wolf", rules=rules)
    table("Ana 10 fire")
    assert f"takes {taken} fire" in table.log
    table("form Ana none", "Ana 10 fire")
    assert "takes 5 fire" in table.log


@pytest.mark.parametrize(
    ("species", "picked", "kept"), [("goliath", "fires-burn", False), ("human", "savage-attacker", True)]
)
def test_a_wild_shape_keeps_a_feat_but_not_a_species_own_pick(species, picked, kept):
    table = fight(f"class=druid:4 species={species} feats={picked}", "start", "use wild-shape wolf")
    assert (picked in table["Ana"]["features"], "wild-shape" in table["Ana"]["features"]) == (kept, True)


def test_a_species_use_stays_spent_through_a_wild_shape():
    table = fight("class=druid:4 species=orc", "spend Ana relentless-endurance", "start")
    table("use wild-shape wolf", "form Ana none")
    assert table["Ana"]["counters"]["relentless-endurance"] == 0


def test_alert_adds_to_a_wild_shapes_initiative():
    table = fight("class=druid:5 dex=10 feats=alert", "Ana: use wild-shape wolf", "init Ana roll / 10")
    assert table.roll["total"] == 15


def test_unarmored_defense_is_kept_in_a_wild_shape():
    assert fight("class=druid:4,monk:2 wis=18", "start", "use wild-shape wolf")["Ana"]["ac"] == 16


SMITER = "class=warlock:5,paladin:2 cha=18 feats=pact-of-the-blade,eldritch-smite"


def test_eldritch_smite_takes_a_pact_slot():
    table = fight(SMITER, "arm Ana longsword", "start")
    table("attack ogre eldritch-smite / 15 / 4 / 1 1 1 1")
    left = table["Ana"]["counters"]
    assert (table.warnings, table["Ogre"]["hp"], left["slot-1"], left["slot-3"]) == ("", 188, 2, 1)


def test_eldritch_smite_with_another_slot_is_warned_of():
    table = fight(SMITER, "arm Ana longsword", "start")
    table("attack ogre eldritch-smite=1 / 15 / 4 / 1 1")
    assert ("pact slot" in table.warnings, table["Ogre"]["hp"]) == (True, 190)


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["rest short", "rest short", "Ana: use magical-cunning"], 2),
        (["Ana: use magical-cunning"], 1),
        (["Ana: use magical-cunning", "rest short"], 2),
    ],
)
def test_only_spent_pact_slots_come_back(lines, left):
    table = fight("class=warlock:2,sorcerer:5", "spend Ana slot-1 6", *lines)
    assert table["Ana"]["counters"]["slot-1"] == left


@pytest.mark.parametrize(
    ("keys", "weapon", "before"),
    [
        ("class=barbarian:5,warlock:1 cha=18 feats=pact-of-the-blade", "greataxe", ()),
        ("class=barbarian:5,rogue:1 dex=18", "rapier", ()),
        ("class=barbarian:5,druid:1 wis=18", "club", ("cast shillelagh free",)),
    ],
)
def test_a_reckless_attack_is_made_with_strength(keys, weapon, before):
    table = fight(f"{keys} str=16", f"arm Ana {weapon}", "start", *before, "use rage")
    table(f"attack ogre {weapon} reckless / 2 10 / 5")
    assert (table.roll["total"], table["Ogre"]["hp"]) == (16, 190)


def test_a_pact_weapon_keeps_to_strength_where_charisma_is_no_higher():
    keys = "class=barbarian:5,warlock:1 cha=16 str=16 feats=pact-of-the-blade"
    table = fight(keys, "arm Ana greataxe", "start", "use rage", "attack ogre / 10 / 5")
    assert table["Ogre"]["hp"] == 190
