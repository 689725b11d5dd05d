"""Lines as a GM types them in a hurry, and what the log makes of them."""

import pytest

from engine.play.preview import preview
from engine.review.summary import summarise
from tests.table import Table

MONK = "pc Ort class=monk:8 str=10 dex=18 con=14 wis=14 init=20"


def test_a_2024_paladin_smites_in_a_2014_fight():
    table = Table("pc Lan edition=2024 class=paladin:5 str=16 cha=14 init=20", "arm Lan longsword")
    table("add ogre init=1", "start", "hit ogre 20 17 divine-smite")
    assert "casts Divine Smite" in table.log and table["Ogre"]["hp"] == 42


def test_a_features_attack_whose_target_is_dead_is_kept_for_another():
    table = Table(MONK, "add 3 goblin init=1", "start", "hit g3 5", "hit g3 5")
    table("use flurry g1 / 15 / 6")
    assert "an attack of Flurry of Blows is left for another target" in table.log
    table("hit g2 5")
    assert not table.warnings


def test_a_save_on_a_hit_is_not_offered_when_the_called_damage_kills():
    table = Table(MONK, "arm Ort club", "add goblin init=1", "add zombie init=1", "start", asking="players")
    table("hit goblin 19 6")
    assert "Stunning Strike" in table.prompt.title
    table("cancel", "hit goblin 19 7")
    assert table.encounter.paused is None and table["Goblin"]["hp"] == 0
    table("hit zombie 19 30")
    assert "Stunning Strike" in table.prompt.title


def test_an_aura_that_leaves_several_is_one_line_in_plain_words():
    table = Table("pc Lan class=paladin:6 str=16 cha=14", "pc Ana", "pc Bo", "place Ana @a1", "place Bo @a2")
    table("place Lan @b1")
    assert "Ana and Bo are in aura of protection" in table.log and table.log.count("aura") == 1
    table("place Lan @k9")
    assert "Ana and Bo are no longer in aura of protection" in table.log and table.log.count("aura") == 1


def test_a_square_to_move_to_needs_no_at_sign_unless_it_is_a_name_too():
    table = Table("pc Ana init=20", "add 2 goblin init=1", "place Ana @a1", "place g1 @k9", "start")
    table("move b2 c2")
    assert table["Ana"]["position"] == "c2"
    assert "g1" in table.refuses("move g1")


def test_the_summary_credits_nobody_with_bare_damage_and_omits_who_never_fought():
    table = Table("pc Ana hp=9 init=20", "add wolf", "remove wolf", "add 3 goblin init=1", "start", "foes 9")
    tallies = summarise(table.encounter.history)
    assert {each.name: each.dealt for each in tallies} == {"Ana": 0} | {f"Goblin {n}": 0 for n in (1, 2, 3)}


def test_a_shapechanger_earns_xp_under_its_plain_name():
    assert Table("add werewolf", "werewolf 99", "xp").log.endswith(": Werewolf")


def test_the_preview_of_an_old_amendment_tells_the_entry():
    table = Table("pc Ana hp=9 init=20", "add ogre init=1", "start", "hit ogre 12 5", "next")
    assert "Ana attacks Ogre" in preview(table.encounter, "amend #4 cover=half").text
    assert "write #4" in preview(table.encounter, "amend 4 cover=half").text
    assert not preview(table.encounter, "amend #40 cover=half").ok


def test_a_group_attacks_every_target_unless_it_is_told_to_spread():
    table = Table("pc Ana hp=99 ac=10 init=1", "pc Bo hp=99 ac=10 init=2", "add 3 goblin init=20", "start")
    assert len(table("g1-3: attack Ana,Bo")["rolls"]) == 6 and "amend spread" in table.log
    table("amend spread")
    attacks = [line.split(" with ")[0] for line in table.last["log"] if " with Scimitar" in line]
    assert attacks == ["Goblin 1 attacks Ana", "Goblin 2 attacks Bo", "Goblin 3 attacks Ana"]
    assert not table.warnings


def test_a_group_with_no_target_does_not_attack_its_own_selected_member():
    table = Table("pc Ana init=1", "add 3 goblin init=20", "start")
    assert "missing" in table.submit("g1-3: attack", selected=table.encounter.state.active).reason


def test_a_total_given_to_attack_is_not_taken_as_damage_in_silence():
    table = Table("pc Ana str=10 init=20", "arm Ana club", "add ogre init=1", "start")
    for line, called in (("a ogre club 19", "hit Ogre 19"), ("a ogre 24 9", "hit Ogre 24 9")):
        assert any(each.endswith(called) for each in preview(table.encounter, line).warnings)
    for line in ("a ogre club 2", "a ogre club 19 fire", "a ogre +5 19"):
        assert not preview(table.encounter, line).warnings


def test_an_attack_out_of_turn_is_a_legendary_action_while_one_is_left():
    table = Table("pc Ana hp=99 ac=10 init=20", "add vampire init=1", "start", "Vampire: attack Ana")
    assert table["Vampire"]["counters"]["legendary"] == 2 and not table.warnings
    table("Vampire: attack Ana bite")
    assert table["Vampire"]["counters"]["legendary"] == 0
    assert "the other is charmed by it, grappled by it, incapacitated or restrained" in table.warnings
    table("Vampire: attack Ana")
    assert "not Vampire's turn" in table.warnings


def test_a_stray_square_or_second_target_is_told_how_to_be_written():
    table = Table("pc Ana init=1", "pc Bo init=2", "add mage init=20", "place Mage @a1", "start")
    assert "write @b5" in table.refuses("fireball b5")
    assert "commas" in table.refuses("attack Ana Bo")


ROGUE = ("pc Vex class=rogue:10 dex=20 init=10", "arm Vex shortsword", "add ogre init=0", "start")


@pytest.mark.parametrize("line", ["attack ogre", "attack ogre shortsword"])
def test_a_total_too_high_for_the_weapon_holds_the_sneak_attack_that_is_added(line):
    table = Table(*ROGUE, line, "=20", "=27", "amend sneak-attack", asking="players")
    assert table["Ogre"]["hp"] == 32 and "If it was not: amend Shortsword 5d6 piercing" in table.log
    table("amend Shortsword 5d6 piercing", "=10")
    assert table["Ogre"]["hp"] == 22


def test_a_total_that_the_weapon_can_give_still_needs_the_sneak_attacks_dice():
    table = Table(*ROGUE, "attack ogre", "=20", "=11", "amend sneak-attack", "=16", asking="players")
    assert table["Ogre"]["hp"] == 32


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_what_a_feature_adds_to_a_healing_total_is_told_and_can_be_taken_off(rules):
    party = ("pc Tam class=cleric:3 subclass=life wis=18", "pc Vex hp=30", "Vex 29")
    table = Table(*party, "Tam: healing word Vex 8", rules=rules)
    assert table["Vex"]["hp"] == 12 and "Disciple of Life added 3 to the 8" in table.log
    table("amend ignore=disciple-of-life")
    assert table["Vex"]["hp"] == 9 and "Disciple" not in table.log and not table.warnings


@pytest.mark.parametrize(
    ("option", "rules", "hints"),
    [("", "5e", 1), ("dis", "5e", 1), ("adv", "5e", 0), ("adv", "luck-and-poise", 1)],
)
def test_a_group_is_told_of_pack_tactics_once_and_only_if_it_could_help(option, rules, hints):
    fight = ("pc Tam ac=12 hp=60 init=1", "add 4 kobold init=20", "start")
    assert Table(*fight, f"k1-4: attack Tam {option}", rules=rules).log.count("pack tactics:") == hints


def test_the_odds_of_an_attack_are_never_against_the_selected_attacker():
    table = Table(*ROGUE)
    assert "Who is missing" in table.submit("odds attack", selected=1).reason
    table("attack ogre / 2")
    table.submit("odds attack", selected=1)
    assert table.log.startswith("Vex attacks Ogre")
