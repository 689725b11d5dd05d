"""Each rule of the luck-and-poise ruleset."""

from functools import partial

import pytest

from tests.engine.rulesets.duel import SHOT, SWING, duel, kept, offers

fight = partial(duel, "luck-and-poise")
SADDLE_UP = ("add Nag hp=20 size=large init=1", "mount Nag")


def test_everything_rounds_down():
    table = fight("save Kit dex 5 25 lightning / 15", "cond Kit bone-chilled", "Kit +9")
    assert table["Kit"]["hp"] == 42


@pytest.mark.parametrize(
    ("light", "senses", "total"),
    [("bright", "none", 7), ("dim", "none", 5), ("dark", "none", 3), ("dark", "night-vision", 7)],
)
def test_light_conceals_in_place_of_advantage_and_disadvantage(light, senses, total):
    assert (
        fight(f"light {light}", f"set Kit senses={senses}", f"attack Thug {SWING} / 2").roll["total"] == total
    )


@pytest.mark.parametrize(
    ("words", "faces", "total"),
    [
        ("adv dis", "9", 9),
        ("adv adv adv", "3 4 17 5", 17),
        ("dis dis dis adv", "9 2 8", 2),
        ("adv", "3 17 keep 3", 3),
    ],
)
def test_net_advantage_adds_a_die_each_and_the_roller_may_choose(words, faces, total):
    assert fight(f"check Pip str {words} / {faces}").roll["total"] == total


def test_disadvantage_forces_the_lowest():
    assert "does not choose" in fight().refuses("check Pip str dis / 3 17 keep 17")


def test_each_condition_is_a_source_of_its_own():
    assert len(fight("cond Thug prone", "cond Thug blinded", f"attack Thug {SWING}").roll["faces"]) == 3


def test_a_reroll_keeps_the_disadvantage():
    assert fight("check Pip str dis / 2 3", "reroll / 19 7").roll["total"] == 7


def test_a_ranged_attack_provokes_first_and_is_lost_if_the_archer_drops():
    table = fight("set Kit hp=1", f"attack Thug {SHOT} near opp / 19")
    assert ([roll["who"] for roll in table.last["rolls"]], table["Thug"]["hp"]) == (["Thug"], 80)


def test_one_attack_of_opportunity_returns_at_the_top_of_the_round():
    table = fight("Thug: opp Kit / 2", "next", "next")
    assert table["Thug"]["counters"]["opportunity"] == 0
    assert table("next") and table["Thug"]["counters"]["opportunity"] == 1


def test_combat_reflexes_give_two_more():
    table = fight("set Thug feats=combat-reflexes")
    assert [bool(table("Thug: opp Kit / 2")["warnings"]) for _ in range(4)] == [False, False, False, True]


@pytest.mark.parametrize("setback", ["surprise Thug", "cond Thug stunned", "light dark"])
def test_an_attack_of_opportunity_needs_an_action_and_a_target_in_view(setback):
    assert offers(fight(setback, "move 10 past=Thug")) == []
    assert fight(setback, "Thug: opp Kit").warnings


def test_attacks_of_opportunity_are_melee():
    assert "melee" in fight("arm Thug sling", "Thug: opp Kit sling").warnings


def test_a_luck_check_adds_luck_and_nothing_else():
    table = fight("set Kit luck=-2", "cond Kit guided", "cond Kit poisoned", "luck Kit 19 / 20")
    assert (table.roll["total"], table.roll["outcome"]) == (18, "failure")


@pytest.mark.parametrize(("feet", "damage", "drained"), [(9, 0, 0), (49, 12, 0), (100, 30, 2), (999, 60, 4)])
def test_a_fall_deals_3_for_each_10_ft_and_drains_for_each_50(feet, damage, drained):
    thug = fight("set Thug hp=200 poise=99", f"fall Thug {feet}")["Thug"]
    assert (thug["hp"], thug["max_hp"]) == (200 - damage - 5 * drained, 200 - 5 * drained)
    assert (thug["counters"]["poise"], thug["conditions"].get("drained", 0)) == (99 - damage, drained)


def test_fall_damage_is_crush():
    assert fight("set Thug resist=crush", "fall Thug 20")["Thug"]["hp"] == 77


def test_poise_is_10_and_level_and_strength_and_dexterity():
    assert fight("set Kit level=4")["Kit"]["counters"]["poise"] == 19


def test_at_0_poise_a_creature_is_knocked_down_for_a_round_and_poise_refills():
    table = fight("set Thug poise=6 speed=40", "fall Thug 20")
    assert (table["Thug"]["speed"], table["Thug"]["counters"]["poise"]) == (10, 6)
    assert table(f"attack Thug {SWING} / 2")["rolls"][0]["total"] == 9
    assert table("next", "next", "next") and table["Thug"]["conditions"] == {}


def test_mounting_is_the_bonus_action():
    table = fight(*SADDLE_UP)
    assert (table["Kit"]["counters"]["bonus-action"], table["Kit"]["movement"], table.warnings) == (0, 30, "")


@pytest.mark.parametrize(
    ("line", "warned"),
    [("set Nag size=medium", True), ("set Nag size=huge", False), ("c Kit grappled", True)],
)
def test_a_mount_is_larger_and_its_rider_has_speed(line, warned):
    assert bool(fight(SADDLE_UP[0], line, SADDLE_UP[1]).warnings) == warned


@pytest.mark.parametrize("maneuver", ["grapple", "shove"])
def test_maneuvers_have_advantage_against_a_rider_with_no_saddle(maneuver):
    assert kept(fight(*SADDLE_UP), f"Thug: {maneuver} Kit") == "advantage"
    assert kept(fight(*SADDLE_UP, "set Nag saddle=yes"), f"Thug: {maneuver} Kit") == "plain"


@pytest.mark.parametrize("who", ["Kit", "Nag"])
@pytest.mark.parametrize("line", ["c {} prone", "c {} knocked-down", "Thug: shove {} push / success"])
def test_toppling_or_shoving_either_unseats_the_rider(line, who):
    assert fight(*SADDLE_UP, line.format(who))["Kit"]["mount"] is None
