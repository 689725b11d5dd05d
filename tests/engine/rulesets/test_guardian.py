"""Each rule of the guardian ruleset."""

from functools import partial

import pytest

from tests.engine.rulesets.duel import SWING, duel, kept, offers
from tests.table import Table

fight = partial(duel, "guardian")
SKILLS = {
    "str": "athletics",
    "dex": "acrobatics sleight-of-hand stealth",
    "int": "arcana history investigation nature religion",
    "wis": "animal-handling insight medicine perception survival",
    "cha": "deception intimidation performance persuasion",
}


@pytest.mark.parametrize(
    ("score", "modifier"), [(1, -5), (3, -4), (9, -1), (11, 0), (12, 1), (29, 9), (30, 10)]
)
def test_the_modifier_table(score, modifier):
    assert fight(f"set Pip cha={score}", "check Pip cha / 10").roll["total"] == 10 + modifier


@pytest.mark.parametrize("ability", SKILLS)
def test_the_skill_table_and_passive_scores(ability):
    table = fight(f"set Pip {ability}=18")
    assert {table(f"passive Pip {skill}")["value"] for skill in SKILLS[ability].split()} == {14}


def test_a_save_may_have_another_modifier_than_a_check():
    table = fight("set Kit saves=dex")
    assert table("save Kit dex 10 / 10")["rolls"][0]["total"] == 14
    assert table("check Kit dex 10 / 10")["rolls"][0]["total"] == 12


def test_tools_add_proficiency_and_new_ones_can_be_named():
    table = fight("set Kit tools=thieves,dowsing-rod", "check Kit thieves-tools 15 / 11")
    assert table.roll["outcome"] == "success"
    assert table("check Kit dex tool=dowsing / 10")["rolls"][0]["total"] == 14


@pytest.mark.parametrize(
    ("keys", "words", "left"),
    [
        ("swim=0", "difficult", 20),
        ("swim=0", "swim", 20),
        ("swim=0", "swim difficult", 10),
        ("swim=30", "swim", 25),
        ("swim=30", "swim difficult", 20),
    ],
)
def test_movement_costs(keys, words, left):
    assert fight(f"set Kit {keys}", f"move 5 {words}")["Kit"]["movement"] == left


@pytest.mark.parametrize("mode", ["fly", "burrow"])
def test_flying_and_burrowing_need_a_speed(mode):
    assert f"no {mode} speed" in fight(f"move 5 {mode}").warnings
    assert not fight(f"set Kit {mode}=20", f"move 5 {mode}").warnings


def test_a_move_may_be_split_round_the_action():
    assert not fight("move 10", f"attack Thug {SWING}", "move 20").warnings


@pytest.mark.parametrize("test", ["check", "save"])
def test_naturals_decide_every_test(test):
    assert fight(f"{test} Kit int 2 / 1").roll["outcome"] == "failure"
    assert fight(f"{test} Kit int 40 / 20").roll["outcome"] == "success"


def test_a_critical_hit_doubles_the_dice():
    assert fight(f"attack Thug {SWING} / 20 / 2 2")["Thug"]["hp"] == 73


def test_naturals_do_not_apply_to_initiative():
    table = Table("pc Kit init_bonus=25", "pc Pip", "start / 1 / 20", rules="guardian")
    assert table.last["state"]["order"] == ["Kit", "Pip"]


def test_ties_are_rolled_off_without_modifiers_and_only_the_still_tied_roll_again():
    table = Table("pc Kit init=9 dex=20", "pc Pip init=9", "pc Oz init=9", rules="guardian")
    table("start / 8 / 8 / 12 / 3 / 4")
    assert table.last["state"]["order"] == ["Oz", "Pip", "Kit"]


def test_monsters_roll_each_as_a_group_or_are_placed():
    table = Table("add 2 Imp1", "add Lout init=3", "start group / 11", rules="guardian")
    assert [each["initiative"] for each in table.last["state"]["creatures"].values()] == [11, 11, 3]


def test_the_surprised_lose_their_first_turn():
    table = Table("pc Kit init=9", "surprise Kit", "start", rules="guardian")
    assert (table["Kit"]["movement"], table["Kit"]["counters"]["action"]) == (0, 0)
    assert table("next") and table["Kit"]["movement"] == 30


def test_one_action_and_one_bonus_action_a_turn():
    table = fight("do dash", "do disengage bonus-action")
    assert (table.warnings, table["Kit"]["movement"]) == ("", 60)
    assert "no action" in table("do dodge")["warnings"][0]
    assert "no bonus action" in table("do dash bonus-action")["warnings"][0]


def test_spells_are_signals():
    table = fight("cast fire bolt Thug / 2")
    assert "Signal" in table.log
    assert "no Signal" in table.refuses("cast zzzz")


def test_disengaging_provokes_nobody():
    assert offers(fight("move 10 past=Thug")) == ["Thug opp"]
    assert offers(fight("do disengage", "move 10 past=Thug")) == []
    assert "disengaged" in fight("do disengage", "Thug: opp Kit").warnings


def test_dodging_hinders_even_unseen_attackers_and_helps_dexterity_saves():
    table = fight("do dodge", "cond Thug invisible")
    assert kept(table, f"Thug: attack Kit {SWING}") == "plain"
    assert kept(table, "save Kit dex 10") == "advantage"


@pytest.mark.parametrize("condition", ["grappled", "incapacitated"])
def test_dodging_needs_speed_and_wits(condition):
    assert kept(fight("do dodge", f"cond Kit {condition}"), f"Thug: attack Kit {SWING}") == "plain"


@pytest.mark.parametrize("line", ["check Pip history 10", f"Pip: attack Thug {SWING}"])
def test_help_gives_advantage_on_a_check_or_an_attack(line):
    assert kept(fight("do help Pip"), line) == "advantage"


def test_a_searcher_must_beat_the_total_that_hid():
    table = fight("do hide 10 / 13", "next", "next", "do search / 15")
    assert ("hiding" in table["Kit"]["conditions"], table.roll["outcome"]) == (True, "failure")
    table("do search investigation / 16")
    assert not table["Kit"]["conditions"]


def test_a_readied_action_is_taken_with_the_reaction():
    table = fight("do ready strike when it moves", "next")
    assert "strike when it moves" in table.log
    table(f"Kit: attack Thug {SWING} / 2")
    assert (table.warnings, table["Kit"]["counters"]["reaction"]) == ("", 0)


def test_the_one_reaction_returns_at_the_start_of_its_own_turn():
    table = fight("next", "next", "Pip: opp Thug / 2", "next")
    assert table["Pip"]["counters"]["reaction"] == 0
    assert table("next") and table["Pip"]["counters"]["reaction"] == 1


def test_unarmoured_ac_and_starting_hp():
    table = Table("pc Kit hp=auto ac=auto con=16 dex=15 hit_die=6", rules="guardian")
    assert (table["Kit"]["hp"], table["Kit"]["ac"]) == (13, 12)


def test_later_levels_are_typed_in():
    table = fight("level Kit")
    assert table["Kit"]["max_hp"] == 50
    assert table("level Kit hp=6") and table["Kit"]["max_hp"] == 56
