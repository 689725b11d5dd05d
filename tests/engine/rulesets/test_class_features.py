"""Class features where they meet a ruleset's own rules. The expected values are model-labelled."""

import pytest

from tests.engine.rulesets.duel import offers
from tests.table import Table

AT_KIT = "Thug: attack Kit +5 4 slashing dodge free"


def fight(rules, kit, *lines):
    """Kit has +2 in Strength and Dexterity. A bard has inspired nobody yet."""
    return Table(
        f"pc Kit hp=50 ac=14 init=18 str=14 dex=14 con=10 {kit}",
        "pc Bard class=bard:5 subclass=lore hp=20 ac=12 cha=16 init=12",
        "add Lout name=Thug hp=80 ac=12 init=6",
        "arm Kit mace",
        "start",
        *lines,
        rules=rules,
    )


def outcomes(table):
    return [(roll["kind"], roll["total"], roll["outcome"]) for roll in table.last["rolls"]]


def hp(table, name):
    return table.last["state"]["creatures"][name]["hp"]


@pytest.mark.parametrize(
    ("kit", "rest", "total"),
    [
        ("class=fighter:9", "bardic / 12 / 13 / 3", 18),
        ("class=fighter:9", "indomitable / 12 / 13 / 16", 18),
        ("class=fighter:9 species=halfling", "/ 12 / 1 / 16", 18),
    ],
)
def test_a_dodge_is_a_save_that_features_can_turn(kit, rest, total):
    table = fight("block-and-dodge", kit, "Bard: use bardic Kit", f"{AT_KIT} {rest}")
    assert outcomes(table) == [("attack", 17, "miss"), ("dodge", total, "success")]
    assert hp(table, "Kit") == 50


def test_the_odds_of_a_dodge_count_a_halflings_luck():
    faces = {face: (face > 1) / 20 + 1 / 400 for face in range(1, 21)}
    hit = sum(p / 20 for attack in range(1, 21) for face, p in faces.items() if attack + 5 > face + 2)
    table = fight("block-and-dodge", "class=fighter:1 species=halfling", f"odds {AT_KIT}")
    assert table.last["odds"]["hit"] == pytest.approx(hit, abs=1e-4)


def test_an_attacker_may_add_to_its_roll_once_a_dodge_has_beaten_it():
    table = fight("block-and-dodge", "class=fighter:1", "Bard: use bardic Kit")
    table("attack Thug mace dodge / 12 / 17 / yes / 2 / 3")
    assert outcomes(table) == [("attack", 18, "hit"), ("dodge", 17, "failure")]
    assert hp(table, "Thug") == 75


def test_nothing_is_offered_for_missing_an_ac_that_a_dodge_has_replaced():
    table = fight("block-and-dodge", "class=fighter:1", "Bard: use bardic Kit")
    table("attack Thug mace dodge / 6 / 2 / 3")
    assert offers(table) == ["Thug dodge"] and hp(table, "Thug") == 75


def test_a_stroke_of_luck_turns_an_attack_that_was_dodged():
    table = fight("block-and-dodge", "class=rogue:20", "attack Thug mace dodge stroke / 10 / 20 / 1 1")
    assert [outcome for *_, outcome in outcomes(table)] == ["hit", "failure"]


def test_cutting_words_can_make_a_failed_dodge_enough():
    table = fight("block-and-dodge", "class=fighter:1", f"{AT_KIT} / 15 / 16 / yes / 2")
    assert outcomes(table) == [("attack", 18, "miss"), ("dodge", 18, "success")]


def test_a_hill_dwarf_gains_its_hp_at_a_level_that_brings_no_hit_die():
    table = fight("block-and-dodge", "class=fighter:2 species=hill-dwarf", "end", "level Kit")
    assert hp(table, "Kit") == 51


@pytest.mark.parametrize(("rules", "dex", "wis"), [("block-and-dodge", 18, 15), ("5e", 17, 15)])
def test_a_save_that_a_class_gives_twice_has_the_second_rank_where_there_are_ranks(rules, dex, wis):
    table = fight(rules, "class=monk:14 wis=10")
    assert [table(f"save Kit {each} 5 / 10")["rolls"][0]["total"] for each in ("dex", "wis")] == [dex, wis]


@pytest.mark.parametrize(("line", "total"), [("dis / 1 15 / 18 17", 19), ("adv / 1 15", 17), ("/ 1 / 9", 11)])
def test_luck_rerolls_the_whole_pool_when_the_one_is_the_die_that_counts(line, total):
    table = fight("luck-and-poise", "species=halfling", f"check Kit str 5 {line}")
    assert outcomes(table) == [("check", total, "success")]


def test_the_odds_of_luck_are_those_of_the_whole_pool():
    table = fight("luck-and-poise", "species=halfling", "odds check Kit str 13 dis")
    assert table.last["odds"]["success"] == pytest.approx(0.25 * (1 + 39 / 400), abs=1e-4)
