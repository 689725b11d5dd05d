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


def test_innate_sorcery_and_seeking_spell_serve_true_strike():
    table = fight("class=sorcerer:3 cha=16 feats=seeking-spell", "arm Ana dagger", "start", "use innate")
    table("cast true strike ogre seeking / 1 2 / 19 / 4")
    assert (table["Ogre"]["hp"], table["Ana"]["counters"]["sorcery-points"]) == (193, 2)


@pytest.mark.parametrize(("named", "dealt"), [("", 7), ("agonizing repelling", 10)])
def test_an_invocation_can_be_named_on_true_strike(named, dealt):
    table = fight("class=warlock:2 cha=16 feats=agonizing-blast,repelling-blast", "arm Ana dagger", "start")
    table(f"cast true strike ogre {named} / 19 / 4")
    assert (200 - table["Ogre"]["hp"], "pushed 10 ft" in table.log) == (dealt, bool(named))


def test_a_missed_true_strike_tells_of_potent_cantrip():
    table = fight("class=wizard:3 subclass=evoker int=16", "arm Ana dagger", "start")
    table("cast true strike ogre / 1")
    assert "Potent Cantrip" in table.log and table["Ogre"]["hp"] == 200


@pytest.mark.parametrize("level", [17, 18])
def test_primal_knowledge_tells_of_indomitable_might(level):
    table = fight(f"class=barbarian:{level} str=20", "start", "use rage", "check Ana stealth 15 primal / 1 1")
    assert ("totals at least 20" in table.log) == (level == 18)


@pytest.mark.parametrize(("rules", "counted"), [("5e", 11), ("5e-2024", 19)])
def test_faerie_fire_shows_a_hider_only_where_hiding_is_being_invisible(rules, counted):
    table = fight("ac=10", "start", "cond Ana hiding", "cond Ana faerie-fire", "next", rules=rules)
    table("attack Ana +0 1 fire / 11 19")
    assert table.roll["total"] == counted


@pytest.mark.parametrize(("save", "reverts"), [(1, True), (20, False)])
def test_moonbeam_ends_a_werewolfs_shape_shift(save, reverts):
    table = fight("class=druid:3 wis=16", "add werewolf init=30", "start", "use shape wolf", "next")
    table(f"cast moonbeam werewolf / 1 1 / {save}")
    assert table["Werewolf"]["speed"] == (30 if reverts else 40)
    table("werewolf: use shape hybrid free")
    assert ("until it leaves the light" in table.warnings) == reverts


def test_moonbeam_ends_gaseous_form():
    table = fight(
        "class=druid:3 wis=16", "start", "ogre: cast gaseous form ogre", "cast moonbeam ogre / 1 1 / 1 1"
    )
    assert "gaseous" not in table["Ogre"]["conditions"]


def test_a_shape_shift_ends_at_death():
    table = fight("", "add werewolf init=30", "start", "use shape hybrid", "kill werewolf")
    assert not table["Werewolf"]["conditions"]


@pytest.mark.parametrize(
    ("line", "burns"),
    [("cond ogre submerged", False), ("cast sleet storm inside=ogre", False), ("cond ogre prone", True)],
)
def test_water_or_sleet_puts_burning_out_before_it_hurts(line, burns):
    table = fight("class=druid:5", "start", "cond ogre burning", line, "next")
    assert ("burning" in table["Ogre"]["conditions"], table["Ogre"]["hp"] < 200) == (burns, burns)
