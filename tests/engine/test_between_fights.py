import pytest

from tests.table import RULESETS, Table

PARTY = ("pc Ana hp=40 con=14 level=4 hit_die=10", "pc Bo hp=30 level=4 hit_die=8", "pc Cy hp=20 level=4")


def hit_dice(table):
    return [table[name]["counters"]["hit-dice"] for name in ("Ana", "Bo", "Cy")]


def test_xp_is_shared_among_player_characters_and_rounded_down():
    table = Table(*PARTY, "add wolf side=party", "add 2 goblin", "g1-2 7", "wolf 20", "Cy 99")
    assert table("xp")["value"] == 33 and "100 XP, 33 each for 3 characters: 2 Goblin" in table.log


def test_a_defeated_foe_still_counts_once_it_is_cleared_away():
    table = Table(PARTY[0], "add 3 goblin", "g1 7", "set g2 status=stable", "remove g1-3")
    assert table("xp")["value"] == 100
    assert table("undo", "undo", "xp")["value"] == 50


def test_xp_says_what_it_leaves_out():
    table = Table(PARTY[0], "add ogre", "add orc round=3", "add Grub hp=5", "Grub 5", "xp")
    assert table.last["value"] == 0 and "No XP for Grub" in table.log
    assert "not counted: Ogre (450 XP)" in table.log


def test_xp_with_no_characters_is_no_share():
    assert Table("add goblin", "goblin 7")("xp")["value"] == 0


def test_a_number_of_hit_dice_goes_to_those_named_before_it():
    table = Table(*PARTY, "party 15")
    table("rest short party 1 Bo 0 Ana 2")
    assert hit_dice(table) == [2, 4, 3]
    table("rest short Bo,Cy 2")
    assert hit_dice(table) == [2, 2, 1]
    assert "makes no sense" in table.refuses("rest short Ana 1 Zed 2")


def test_hit_dice_are_spent_one_at_a_time_after_a_rest():
    table = Table(*PARTY, "Ana 30", "rest short", "hitdie Ana / 4", "hitdie Ana / 6")
    assert table["Ana"]["hp"] == 24 and hit_dice(table) == [2, 4, 4]
    table("Cy 99")
    assert table.refuses("hitdie Cy") == "Cy is dead."


@pytest.mark.parametrize("rules", RULESETS)
def test_a_character_stops_hiding_when_the_fight_ends_and_a_foe_is_not_given_away(rules):
    table = Table(
        "pc Kit hp=9", "add Lurker blank", "start", "cond all hiding", "cond Kit poisoned", rules=rules
    )
    table("end")
    assert list(table["Kit"]["conditions"]) == ["poisoned"] and "hiding" in table["Lurker"]["conditions"]


def test_a_character_on_the_foes_side_takes_no_share():
    table = Table("pc Bran", "pc Kael side=foes", "add orc", "kill orc")
    assert table("xp")["value"] == 100
