"""Clauses of the stat blocks that tables use most, and of a few others of the same kinds."""

import pytest

from tests.table import Table

BOTH = pytest.mark.parametrize("rules", ["5e", "5e-2024"])


def fight(monster, *lines, rules="5e"):
    party = ("pc Ana hp=300 ac=15 str=16 dex=10 init=20", "pc Bo hp=300 ac=12 str=10 dex=18 init=10")
    return Table(*party, f'add "{monster}" name=It init=30', *lines, "start", rules=rules)


def test_only_one_of_two_castings_can_be_replaced():
    table = fight("pit fiend", rules="5e-2024")
    table("cast hold monster Ana")
    assert not table.warnings
    table("cast wall of fire Bo")
    assert "replaces only one Fireball" in table.warnings
    table("undo", "cast fireball Bo")
    assert not table.warnings


@pytest.mark.parametrize(("rules", "shift"), [("5e", "change"), ("5e-2024", "shape")])
def test_a_vampire_at_0_hp_is_a_mist_until_it_rests(rules, shift):
    table = fight("vampire", rules=rules)
    table("It 500", f"use {shift} vampire")
    assert "stays a mist" in table.warnings
    assert "prone" not in {each.name for each in table.encounter.state.fighters[-1].conditions}
    table("undo", "use resting-place", "It 5")
    assert "paralyzed" in table["It"]["conditions"]
    assert "misty" not in table["It"]["conditions"]
    assert table["It"]["status"] != "dead"
    table("heal It 1")
    assert "paralyzed" not in table["It"]["conditions"]


@pytest.mark.parametrize(
    ("monster", "line"),
    [
        ("ettercap", "use web Ana / failure"),
        ("giant spider", "use web Ana / failure"),
        ("chain devil", "use conjure Ana / =7 / failure"),
        ("gorgon", "use petrifying Ana / failure"),
    ],
)
def test_no_check_ends_a_restraint_whose_text_has_none(monster, line):
    table = fight(monster, rules="5e-2024")
    table(line, "next", "escape")
    assert "no check frees Ana" in table.warnings
    assert not table.last["rolls"]
    table("escape 12 / 20")
    assert not table.warnings
    assert "restrained" not in table["Ana"]["conditions"]


def test_a_restraint_that_the_gm_gave_is_escaped_by_a_check():
    table = fight("ogre")
    table("cond Ana restrained by=It", "next", "escape / 20 / 1")
    assert "restrained" not in table["Ana"]["conditions"]


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize(("ally", "helped"), [("ghoul", True), ("zombie", False)])
def test_a_ghast_shields_only_ghouls_from_turning(ally, helped, mapped):
    places = ("map 9x9", "place It a1", "place Pal b1") if mapped else ()
    table = fight("ghast", f"add {ally} name=Pal init=1", *places)
    table("save Pal wis 12 turned" + ("" if mapped else " turning-defiance"))
    assert ("adv" in table.log) == helped


def test_an_ice_devils_wall_strikes_blocks_and_falls():
    table = fight("ice devil", "map 12x12", "place It a2", "place Ana d3", "place Bo h3")
    table("use wall @d1-d6 / =30 / failure")
    assert table["Ana"]["hp"] == 270
    assert "30 hit points" in table.log
    table("attack Bo bite free")
    assert "total cover" in table.warnings
    table("cond It stunned")
    assert "wall-of-ice" not in table["It"]["conditions"]


def test_crossing_a_broken_wall_of_ice_chills():
    table = fight("ice devil")
    table("use wall Ana", "enter Bo wall / =20 / success")
    assert table["Bo"]["hp"] == 290


@pytest.mark.parametrize(("hag", "dc"), [("green hag", 11), ("night hag", 14), ("sea hag", 11)])
def test_a_coven_spell_has_its_own_dc_and_one_use(hag, dc):
    table = fight(hag, rules="5e-2024")
    table("cast scrying Ana")
    assert f"DC {dc}" in table.log
    assert "two hag allies" in table.log
    assert not table.warnings
    table("cast scrying Ana free")
    assert "no scrying left" in table.warnings


def test_a_choice_of_saves_takes_the_better_odds():
    table = fight("bulette")
    table("use deadly Ana,Bo")
    assert "Ana's Str save" in table.log
    assert "Bo's Dex save" in table.log
    table("cond Bo restrained", "use deadly Bo free")
    assert "Bo's Str save" in table.log


def test_evasion_follows_the_save_that_was_chosen():
    table = fight("bulette", "set Bo feats=evasion")
    table("use deadly Bo / =10 / =10 / success")
    assert table["Bo"]["hp"] == 300


@BOTH
def test_a_harpys_captive_ignores_other_songs_and_is_immune_once_it_saves(rules):
    table = fight("harpy", "add harpy name=Other init=1", rules=rules)
    table("use luring Ana / failure", "Other: use luring Ana")
    assert not table.last["rolls"]
    table("next", "next / success", "It: use luring Ana")
    assert "Ana is immune" in table.log
    table("Other: use luring Ana / failure")
    assert "charmed" in table["Ana"]["conditions"]


@pytest.mark.parametrize(("rules", "after_failing"), [("5e", 290), ("5e-2024", 300)])
def test_pulling_someone_out_of_a_cube_burns(rules, after_failing):
    table = fight("gelatinous cube", rules=rules)
    table("use engulf Ana / =10 / failure", "next", "next", "attack Ana")
    assert "total cover" in table.warnings
    table("free Ana free / 1" + (" / =10" if after_failing < 300 else ""))
    assert table["Bo"]["hp"] == after_failing
    table("free Ana free / 20 / =10")
    assert table["Bo"]["hp"] == after_failing - 10
    assert not table["Ana"]["conditions"]


@BOTH
def test_a_cube_moves_as_it_engulfs_and_takes_nothing_huge(rules):
    places = ("map 12x12", "place It a1", "place Giant h8")
    table = fight("gelatinous cube", 'add "hill giant" name=Giant init=1', *places, rules=rules)
    table("use engulf Giant")
    assert "does not affect Giant" in table.warnings
    table("move @f1")
    assert not table.warnings


@BOTH
def test_walking_into_a_cube_is_told(rules):
    table = fight("gelatinous cube", "map 9x9", "place It a1", "place Ana c1", rules=rules)
    table("next", "move @b1")
    assert "use engulf WHO dis free" in table.log


@pytest.mark.parametrize(
    ("light", "line", "total"),
    [
        ("bright", "check It stealth", 14),
        ("dim", "check It stealth", 16),
        ("bright", "use shadow", 16),
        ("dim", "use shadow", 16),
    ],
)
def test_a_shadow_hides_better_in_dim_light(light, line, total):
    table = fight("shadow", f"light {light}")
    table(f"{line} / 10")
    assert table.roll["total"] == total


def test_a_long_rest_restores_strength_in_the_2024_rules():
    table = fight("shadow", rules="5e-2024")
    table("attack Ana / hit", "end", "rest short")
    assert "weakened" in table["Ana"]["conditions"]
    table("rest long")
    assert "weakened" not in table["Ana"]["conditions"]


@pytest.mark.parametrize(("monster", "ranged"), [("bandit captain", 2), ("gladiator", 3)])
def test_a_routine_of_ranged_attacks_throws_its_weapons(monster, ranged):
    table = fight(monster, "cond Ana prone")
    table(f"use multiattack Ana routine={ranged}")
    assert "dis (target prone)" in table.log
    table("use multiattack Ana routine=1 free")
    assert "adv (target prone)" in table.log


def test_two_knights_give_one_leadership_die():
    table = fight("knight", "add knight name=Other init=2", "add guard name=Pal init=1")
    table("use leadership", "Other: use leadership")
    table("enter Pal leadership by=It", "enter Pal leadership by=Other", "Pal: attack Ana spear")
    assert table.log.count("in leadership") == 1


def test_an_orc_is_told_where_its_extra_move_must_go():
    table = fight("orc")
    table("use aggressive")
    assert "toward a foe" in table.log


def test_a_troll_that_regrows_a_limb_tells_of_other_exhaustion():
    table = fight("troll", rules="5e-2024")
    table("It 50 slashing", "next", "heal It 1")
    assert "exhaustion" not in table["It"]["conditions"]
    assert "from anything else should stay" in table.log


@pytest.mark.parametrize("monster", ["gnoll", "guard"])
def test_two_hands_add_nothing_to_a_thrown_spear(monster):
    table = fight(monster)
    table("attack Ana spear two-handed ranged / hit")
    assert "1d6" in table.log
    table("attack Ana spear two-handed free / hit")
    assert "1d8" in table.log
