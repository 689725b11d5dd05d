"""Each rule of the block-and-dodge ruleset."""

from functools import partial

import pytest

from tests.engine.rulesets.duel import SHOT, SWING, duel, kept, offers
from tests.table import Table

fight = partial(duel, "block-and-dodge")
BLOW = "Thug: attack Kit +5 30 slashing"


def test_the_proficiency_column():
    table = fight("set Pip skills=history")
    found = [table(f"set Pip level={n}", "passive Pip history")["value"] - 10 for n in range(1, 21)]
    assert found == [2] * 2 + [3] * 5 + [4] * 5 + [5] * 5 + [6] * 3


@pytest.mark.parametrize(("face", "gain"), [(2, 7), (9, 10)])
def test_an_even_level_adds_a_hit_die_and_the_better_of_the_roll_and_the_fixed_value(face, gain):
    table = fight("set Kit hit_die=10", f"level Kit / {face}")
    assert (table["Kit"]["max_hp"], table["Kit"]["counters"]["hit-dice"]) == (50 + gain, 2)


@pytest.mark.parametrize(
    "what", ["longsword", "thieves-tools", "stealth", "heavy", "armour", "shield", "con"]
)
def test_an_odd_level_adds_a_rank_and_no_hit_points(what):
    table = fight("set Kit level=2", f"level Kit rank={what}")
    assert ("rank 1" in table.log, table.warnings, table["Kit"]["max_hp"]) == (True, "", 50)


def test_three_ranks_add_the_bonus_plus_0_1_and_2():
    table = fight()
    assert [table("rank Pip history", "passive Pip history")["value"] for _ in range(3)] == [12, 13, 14]
    assert "take another" in table("rank Pip history")["warnings"][0]


def test_ranks_count_for_weapons_and_saves():
    table = fight("arm Kit mace", "rank Kit mace", "set Kit saves=con:3", "attack Thug / 2")
    assert table.roll["total"] == 8
    assert table("save Kit con 10 / 2")["rolls"][0]["total"] == 7


def test_deadly_strike_doubles_all_of_a_weapons_dice_and_nothing_added_to_it():
    table = fight("set Kit level=11", "arm Kit Brand 1d8 slashing 1d4 fire")
    table("attack Thug Brand 1d6 radiant / 15 / 1 1 / 1 1 / 1")
    assert table["Thug"]["hp"] == 72


def test_deadly_strike_is_not_for_stat_blocks():
    table = fight(
        "add storm giant init=1", "set Kit hp=90", "storm: attack Kit greatsword / 15 / " + "1 " * 6
    )
    assert table["Kit"]["hp"] == 75


def test_a_stat_blocks_30_ft_is_6_yards():
    assert fight("add goblin init=1")["Goblin"]["speed"] == 6


def test_a_long_rest_returns_all_hit_points_and_hit_dice():
    table = fight("set Kit level=9 hp=3", "spend Kit hit-dice 5", "end", "rest long")
    assert (table["Kit"]["hp"], table["Kit"]["counters"]["hit-dice"]) == (50, 5)


def test_acting_and_then_moving_is_allowed_but_not_moving_between_attacks():
    table = fight("set Kit attacks=2", f"attack Thug {SWING}", "move 2")
    assert not table.warnings
    assert "between attacks" in table(f"attack Thug {SWING}")["warnings"][0]


@pytest.mark.parametrize(("action", "pointer"), [("disengage", "Shift"), ("dodge", "Full Defense")])
def test_disengage_and_dodge_are_refused_with_a_pointer(action, pointer):
    assert pointer in fight().refuses(f"do {action}")


@pytest.mark.parametrize(
    ("keys", "weapon", "to_hit", "damage"),
    [
        ("str=16", "sling", 4, 4),
        ("str=6", "sling", 4, 1),
        ("str=16", "light crossbow", 4, 1),
        ("str=6", "dart", 4, 3),
        ("str=16", "dart", 5, 4),
    ],
)
def test_ranged_weapons_add_strength_loading_ones_nothing_and_finesse_overrides(keys, weapon, to_hit, damage):
    table = fight(f"set Kit {keys}", f"arm Kit {weapon}", "attack Thug / 15 / 1")
    assert (table.roll["total"], table["Thug"]["hp"]) == (15 + to_hit, 80 - damage)


def test_two_weapons_take_one_action_and_may_be_thrown():
    table = fight(
        "arm Kit dagger", "arm Kit handaxe", "attack Thug dagger off=handaxe thrown / 15 / 2 / 15 / 4"
    )
    assert (table["Thug"]["hp"], table["Kit"]["counters"]["bonus-action"], table.warnings) == (75, 1, "")


def test_the_dc_ladder():
    names = ["very easy", "easy", "moderate", "hard", "very hard", "formidable", "nearly impossible"]
    table = fight()
    assert [table(f"check Kit str {name}")["rolls"][0]["dc"] for name in names] == [7, 10, 13, 16, 19, 22, 25]


@pytest.mark.parametrize(("faces", "passed"), [("15 / 2", 1), ("2 / 2", 0)])
def test_a_group_succeeds_if_half_of_it_does(faces, passed):
    assert fight()(f"check party stealth 10 group / {faces}")["value"] == passed


@pytest.mark.parametrize(("face", "total"), [(2, 13), (15, 18)])
def test_an_unhurried_check_takes_the_higher_of_the_roll_and_the_passive_score(face, total):
    assert fight(f"check Kit str 16 unhurried / {face}").roll["total"] == total


def test_full_defense_lasts_until_the_next_turn_and_needs_sight_and_movement():
    table = fight("do full-defence")
    assert kept(table, BLOW) == "disadvantage"
    assert kept(table, "save Kit dex 10") == "advantage"
    assert kept(fight("do full-defense", "cond Kit immobilized"), BLOW) == "plain"
    assert kept(fight("do full-defense", "cond Thug invisible"), BLOW) == "advantage"
    assert kept(fight("do full-defense", "next", "next", "next"), BLOW) == "plain"


def test_a_grapple_is_the_best_of_strength_and_dexterity_and_a_tie_changes_nothing():
    table = fight("set Thug dex=16 skills=athletics+9", "grapple Thug prone / 10 / 10")
    assert [roll["total"] for roll in table.last["rolls"]] == [13, 13]
    assert table["Kit"]["conditions"] == table["Thug"]["conditions"] == {}


def test_a_grapple_may_knock_prone_or_push_for_movement():
    assert fight("grapple Thug prone / 15 / 2")["Thug"]["conditions"] == {"prone": 1}
    table = fight("grapple Thug push / 15 / 2")
    assert ("3 yd" in table.log, table["Kit"]["movement"]) == (True, 3)


def test_restraining_slows_and_is_one_source_of_advantage_until_let_go():
    table = fight("grapple Thug restrain / 15 / 2")
    assert (table["Kit"]["speed"], table["Thug"]["speed"]) == (3, 0)
    assert kept(table, f"attack Thug {SWING}") == "advantage"
    assert kept(table, f"attack Thug {SWING} dis") == "plain"
    assert table("release") and table["Kit"]["conditions"] == table["Thug"]["conditions"] == {}


def test_the_restrained_spend_an_action_to_break_free_or_to_take_an_effect():
    opening = ("grapple Thug restrain / 15 / 2", "next", "next")
    table = fight(*opening, "escape / 19 / 2")
    assert (table["Thug"]["conditions"], table["Thug"]["counters"]["action"]) == ({}, 0)
    table = fight(*opening, "escape prone / 19 / 2")
    assert ("prone" in table["Kit"]["conditions"], "restrained" in table["Thug"]["conditions"]) == (
        True,
        True,
    )
    table = fight(*opening, "escape / 2 / 19")
    assert {"grappled", "restrained"} <= set(table["Thug"]["conditions"])


def test_either_wrestler_may_try_to_end_a_grapple_for_free():
    table = fight("grapple Thug prone / 2 / 15", "next", "next", "escape / 19 / 2")
    assert table["Kit"]["conditions"] == table["Thug"]["conditions"] == {}
    assert table["Thug"]["counters"]["action"] == 1


def test_restraining_the_prone_takes_the_wrestler_down_too():
    assert "prone" in fight("cond Thug prone", "grapple Thug restrain / 15 / 2")["Kit"]["conditions"]


def test_help_lasts_for_every_roll_until_the_helpers_next_turn():
    table = fight("do help Pip Thug", "next", f"attack Thug {SWING} / 2 3")
    assert kept(table, f"attack Thug {SWING}") == "advantage"
    table("next", "next")
    assert kept(table, f"Pip: attack Thug {SWING}") == "plain"


def test_a_shift_takes_all_movement_and_no_action():
    table = fight("do shift")
    assert (table["Kit"]["movement"], table["Kit"]["counters"]["action"], offers(table)) == (0, 1, [])
    assert fight("move 1", "do shift").warnings


@pytest.mark.parametrize(
    ("lines", "blocked"),
    [
        ([], 5),
        (["set Kit str=4"], 2),
        (["arm Kit Main 1d4 defensive=2", "wear Kit Coat base=11 defensive=1"], 8),
        (["arm Kit Staff 1d6 versatile two-handed defensive=1"], 7),
        (["set Kit level=11"], 14),
    ],
)
def test_the_block_value(lines, blocked):
    assert fight("arm Kit mace", *lines, f"{BLOW} block / 19")["Kit"]["hp"] == 20 + blocked


def test_block_comes_before_resistance_and_battering_cannot_add_damage():
    assert fight("arm Kit mace", "set Kit resist=slashing", f"{BLOW} block / 19")["Kit"]["hp"] == 38
    assert fight("arm Kit mace", f"{BLOW} battering=9 block / 19")["Kit"]["hp"] == 20


def test_a_blocked_hit_keeps_its_other_effects():
    table = fight("arm Kit mace", "add wolf init=1", "wolf: attack Kit bite block / 19 / 1 1 / 2")
    assert (table["Kit"]["hp"], table["Kit"]["conditions"]) == (50, {"prone": 1})


@pytest.mark.parametrize(
    ("gear", "attack", "offered"),
    [
        ("mace", f"{SWING} / 19", True),
        ("mace", f"{SWING} / 2", False),
        ("mace rank=0", f"{SWING} / 19", False),
        ("mace", f"{SHOT} / 19", False),
        ("shield", f"{SHOT} / 19", True),
        ("shield rank=0", f"{SHOT} / 19", False),
    ],
)
def test_block_is_offered_after_a_hit_to_the_proficient(gear, attack, offered):
    assert ("Kit block" in offers(fight(f"arm Kit {gear}", f"Thug: attack Kit {attack}"))) == offered


def test_a_dodge_compares_only_totals_and_a_critical_stands_if_it_fails():
    table = fight("Thug: attack Kit +0 1d4 dodge / 20 / 18")
    assert (table.roll["outcome"], "shifts 1 yd" in table.log) == ("miss", True)
    table = fight("Thug: attack Kit +5 1d4 dodge / 20 / 20 / 1 1")
    assert (table.roll["outcome"], "pushed 1 yd" in table.log) == ("crit", True)
    assert fight("Thug: attack Kit +9 1d4 dodge / 1 / 2").roll["outcome"] == "hit"


def test_a_dodge_needs_sight_or_hearing():
    assert offers(fight("cond Kit blinded", BLOW)) == ["Kit dodge"]
    assert offers(fight("cond Kit blinded", "cond Kit deafened", BLOW)) == []


def test_block_dodge_and_opportunity_attacks_share_one_reaction():
    table = fight("arm Kit mace", "next", "Kit: opp Thug / 2", f"{BLOW} / 19")
    assert offers(table) == []
    assert "no reaction" in table("Thug: attack Kit +5 1 block / 19")["warnings"][-1]


@pytest.mark.parametrize(
    ("condition", "its_attack", "melee_on_it", "shot_at_it", "dex_save", "speed", "action", "reaction"),
    [
        ("dazed", "plain", "plain", "plain", "plain", 5, 0, 1),
        ("distracted", "plain", "plain", "plain", "plain", 5, 1, 0),
        ("grappled", "plain", "advantage", "plain", "disadvantage", 3, 1, 0),
        ("helpless", "plain", "advantage", "advantage", "plain", 5, 1, 1),
        ("immobilized", "plain", "plain", "plain", "plain", 0, 1, 1),
        ("incapacitated", "plain", "advantage", "advantage", "plain", 5, 0, 0),
        ("prone", "plain", "advantage", "disadvantage", "plain", 5, 1, 1),
        ("restrained", "disadvantage", "advantage", "advantage", "disadvantage", 0, 1, 0),
        ("slowed", "plain", "plain", "plain", "plain", 3, 1, 1),
        ("stunned", "plain", "advantage", "advantage", "lost", 0, 0, 0),
    ],
)
def test_condition(condition, its_attack, melee_on_it, shot_at_it, dex_save, speed, action, reaction):
    table = fight("set Thug speed=5", f"cond Thug {condition}")
    thug = table["Thug"]
    assert (thug["speed"], thug["counters"]["action"], thug["counters"]["reaction"]) == (
        speed,
        action,
        reaction,
    )
    assert kept(table, f"Thug: attack Kit {SWING}") == its_attack
    assert kept(table, f"attack Thug {SWING}") == melee_on_it
    assert kept(table, f"attack Thug {SHOT}") == shot_at_it
    assert kept(table, "save Thug dex 10") == dex_save


@pytest.mark.parametrize(
    ("causes", "helpless"),
    [
        ("incapacitated", True),
        ("stunned", True),
        ("prone restrained", True),
        ("dazed distracted immobilized", True),
        ("dazed distracted", False),
        ("restrained", False),
    ],
)
def test_what_makes_a_creature_helpless(causes, helpless):
    table = fight(*(f"cond Thug {name}" for name in causes.split()), f"attack Thug {SWING} / hit")
    assert (table.roll["outcome"] == "crit") == helpless


def test_the_stunned_fail_strength_checks_and_the_prone_lack_leverage():
    assert kept(fight("cond Kit stunned"), "check Kit athletics 5") == "lost"
    assert kept(fight("cond Kit prone"), "check Kit athletics 5 leverage") == "disadvantage"


def test_standing_costs_half_the_movement_rounded_down():
    assert fight("set Kit speed=5", "cond Kit prone", "stand")["Kit"]["movement"] == 3


def test_stiff_armour_spares_the_strong():
    assert fight("wear Kit Mail base=16 heavy stiff=16")["Kit"]["speed"] == 6


def test_cover_and_shield_properties_need_a_wielder_who_can_act():
    table = fight("arm Kit Pavise shield=1 cover", f"{BLOW} / 2")
    assert table.roll["dc"] == 17
    assert table("cond Kit incapacitated", f"{BLOW} / 2 2")["rolls"][0]["dc"] == 14


def test_a_heavy_weapon_is_drawn_or_stowed_once_a_turn_and_dropped_freely():
    assert "once a turn" in fight("arm Kit maul", "stow Kit maul").warnings
    assert not fight("arm Kit maul", "stow Kit maul drop").warnings


def test_die_steps_stop_at_d4_and_d12():
    table = fight("set Kit size=small", "arm Kit Log 1d4 heavy", "arm Kit Oar 1d12 versatile")
    table("attack Thug Log / 15 / 4", "attack Thug Oar two-handed / 15 / 12")
    assert table["Thug"]["hp"] == 58


def test_keen_widens_the_critical_range_by_its_number():
    table = fight("arm Kit Razor 1d4 keen=2")
    assert [table(f"attack Thug / {n}")["rolls"][0]["outcome"] for n in (17, 18)] == ["hit", "crit"]


def test_a_lance_is_clumsy_within_a_yard():
    table = fight("arm Kit lance")
    assert (kept(table, "attack Thug"), kept(table, "attack Thug far")) == ("disadvantage", "plain")


def test_a_light_weapon_grows_only_within_a_yard():
    assert "d4 cannot" in fight("arm Kit dagger", "cond Thug restrained").refuses(
        "attack Thug far / 19 19 / 6"
    )


def test_a_loading_weapon_fires_once_a_turn():
    table = fight("set Kit attacks=2", "arm Kit light crossbow", "attack Thug", "attack Thug")
    assert "once a turn" in table.warnings


@pytest.mark.parametrize(("grip", "blocked", "reminded"), [("", 6, True), ("two-handed", 7, False)])
def test_only_a_lasting_grip_raises_defensive_and_a_passing_one_says_so(grip, blocked, reminded):
    table = Table(
        "pc Sela level=5 str=14 hp=90 ac=15 init=9",
        "add Brute hp=90 ac=12 init=1",
        f"arm Sela warhammer defensive=1 {grip}",
        "start",
        "attack Brute two-handed / 15 / 3",
        rules="block-and-dodge",
    )
    assert ("as in one hand" in table.log) == reminded
    table("next", "hit Sela 19 10 block")
    assert table["Sela"]["hp"] == 80 + blocked


def test_the_dead_lock_nobody_in_a_hold():
    table = fight("kill Thug")
    table("Kit: grapple Thug / 1 / 20")
    assert not table["Kit"]["conditions"]
