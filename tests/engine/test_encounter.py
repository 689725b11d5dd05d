"""Pausing for dice, undo, redo and amend."""

import pytest

from engine.errors import Refusal
from engine.play.machine import Done, Paused
from engine.record.history import History
from tests.table import Table

OPENING = (
    "pc Ana hp=30 ac=15 init=20 con=14",
    "pc Bo hp=20 ac=12 init=15",
    "add Brute hp=50 ac=12 init=10",
    "start",
)
SWING = "attack Brute +5 1d8+3 slashing"


@pytest.fixture
def table():
    return Table(*OPENING, asking="players")


def reloaded(table):
    history = table.encounter.history
    return Table(history=History(history.entries, history.cursor), asking="players", seed=99)


def test_players_are_asked_for_their_dice_and_foes_are_rolled(table):
    assert isinstance(table.submit(SWING), Paused)
    assert (table.prompt.kind, table.prompt.formula) == ("d20", "d20+5")
    table("12", "4")
    assert table["Brute"]["hp"] == 43
    assert isinstance(table.submit("Brute: attack Ana +5 1d8"), Done)


def test_a_half_finished_action_changes_nothing_until_it_is_done(table):
    before = table.encounter.state
    table(SWING, "12")
    assert table.encounter.state is before
    table("cancel")
    assert table.encounter.paused is None
    assert table.encounter.state is before


def test_a_half_finished_action_resumes_at_the_same_prompt_with_the_apps_dice_kept(table):
    table("conc Ana bless", "Brute: attack Ana +30 2d6 slashing / hit")
    rolled = [answer.faces for answer in table.encounter.paused.command.answers.values()]
    again = reloaded(table)
    assert again.prompt == table.prompt
    again("20")
    assert again["Ana"]["hp"] == 30 - sum(rolled[-1])


def test_undo_steps_back_die_by_die_and_then_out_of_the_action(table):
    table("attack Brute +5 1d8 slashing 1d6 fire", "12", "4")
    assert table.prompt.formula == "1d6"
    table("undo")
    assert table.prompt.formula == "1d8"
    table("undo")
    assert table.prompt.kind == "d20"
    table("undo")
    assert table.encounter.paused is None
    assert table.last["state"]["phase"] == "combat"


def test_a_wrong_answer_leaves_the_prompt_standing(table):
    table(SWING)
    assert "=25" in table.refuses("25")
    assert "half finished" in table.refuses("next")
    assert table.prompt.kind == "d20"


def test_an_option_typed_at_a_prompt_changes_the_action_and_keeps_its_dice(table):
    table(SWING, "8")
    table("cover=half")
    assert table.roll == {
        "who": "Ana",
        "kind": "attack",
        "faces": [8],
        "total": 13,
        "dc": 14,
        "outcome": "miss",
    }


def test_with_no_ac_the_gm_is_asked_hit_or_miss(table):
    table("add Shade init=1", "attack Shade +5 1d8 / 3")
    assert table.prompt.choices == ("hit", "miss")
    table("h", "6")
    assert (table["Shade"]["hp"], table["Shade"]["damage_taken"]) == (None, 6)


def test_amend_asks_only_for_the_dice_that_are_new(table):
    table(f"{SWING} / 2", "amend adv")
    assert table.prompt.held == (2,)
    table("20", "3 4")
    assert table.roll["faces"] == [2, 20]
    assert table["Brute"]["hp"] == 40


def test_amend_adds_to_a_typed_total(table):
    table(f"{SWING} / =11", "amend bonus=1d4 / 2 / 5")
    assert (table.roll["total"], table["Brute"]["hp"]) == (13, 42)


def test_amend_can_switch_a_modifier_off_and_on_again(table):
    table("cond Brute prone", f"{SWING} / 2 15 / 4", "amend ignore=target-prone")
    assert (table.roll["faces"], table["Brute"]["hp"]) == ([2], 50)
    table("amend apply=target-prone / 16 / 1")
    assert table["Brute"]["hp"] == 46


@pytest.mark.parametrize(("share", "hp"), [("full", 30), ("half", 40), ("quarter", 45), ("none", 50)])
def test_a_targets_result_can_be_overruled(table, share, hp):
    table("save Brute,Bo dex 10 20 fire / 15 / 15", f"amend {share}=Brute")
    assert (table["Brute"]["hp"], table["Bo"]["hp"]) == (hp, 10)


def test_undo_takes_back_an_amendment_and_then_the_action(table):
    table(f"{SWING} / 8 / 4", "amend cover=half", "undo")
    assert table["Brute"]["hp"] == 43
    table("undo")
    assert table["Brute"]["hp"] == 50
    table("redo", "redo")
    assert "cover=half" in table.encounter.history.head.command.line


def test_a_correction_two_turns_old_keeps_everything_since(table):
    table(f"{SWING} / 8 / 4")
    entry = table.encounter.history.head.id
    table("next", "attack Brute +5 1d6 / 15 / 6", "next", "attack Bo +20 10d2 / hit")
    bo = table["Bo"]["hp"]
    table(f"amend #{entry} cover=half")
    assert (table["Brute"]["hp"], table["Bo"]["hp"], table.last["state"]["active"]) == (44, bo, "Brute")
    table(f"amend #{entry + 2} none=Brute")
    assert table["Brute"]["hp"] == 50
    table("undo", "undo")
    assert table["Brute"]["hp"] == 37


def test_a_foe_that_a_correction_saves_does_not_take_over_later_commands(table):
    table("add Mook hp=5 ac=12 init=18", "attack Mook +5 1d8 / 8 / 8")
    entry = table.encounter.history.head.id
    table("next", "attack Brute +5 1d6 / 15 / 6", f"amend #{entry} cover=half")
    assert (table["Mook"]["hp"], table["Brute"]["hp"], table.last["state"]["active"]) == (5, 44, "Bo")
    assert "Mook now has a turn" in table.warnings


def test_the_turn_of_a_foe_that_a_correction_kills_is_left_out(table):
    table("add Mook hp=5 ac=12 init=18", "attack Mook +5 8 / 6")
    entry = table.encounter.history.head.id
    table("next", "attack Ana +5 7 / hit", "next", "Brute 3", f"amend #{entry} bonus=1")
    assert (table["Ana"]["hp"], table["Brute"]["hp"], table.last["state"]["active"]) == (30, 47, "Bo")
    assert "left out" in table.warnings


def test_acting_after_an_undo_keeps_the_other_branch(table):
    table("Brute 7")
    left_behind = table.encounter.history.head.id
    table("undo", "Brute 1")
    assert "nothing to redo" in table.refuses("redo")
    table.encounter.go_to(left_behind)
    assert table.encounter.state.creatures[3].health.hp == 43


def test_calculators_leave_no_entry(table):
    entries = len(table.encounter.history.entries)
    table("odds attack Brute +5 1d8", "jump Ana long", "passive Ana perception")
    assert len(table.encounter.history.entries) == entries


def test_nothing_changes_if_the_save_is_refused(table):
    class FullDisk:
        def write(self, entries, cursor):
            raise Refusal("The disk is full.")

    table.encounter.journal = FullDisk()
    for line in ("Brute 7", SWING, "undo"):
        assert table.refuses(line) == "The disk is full."
        assert table.encounter.paused is None


def test_a_character_who_is_only_a_name_is_asked_for_its_damage(table):
    table("next", "attack Brute", "12")
    assert table.prompt.title == "Damage to Brute"
    assert "the number" in table.refuses("2 3")
    assert "the number" in table.refuses("")
    table("9")
    assert (table.roll["total"], table["Brute"]["hp"]) == (12, 41)


@pytest.mark.parametrize("attack", ["attack Ana / 15", "hit Ana 15"])
def test_damage_that_is_asked_for_may_be_dice(attack):
    table = Table("pc Ana ac=10 hp=30 init=1", "add Hag hp=20 init=20", "start")
    table.encounter.asking = "all"
    table(attack)
    assert "at least one die" in table.refuses("0d6")
    table("2d6+2", "3 4")
    assert table["Ana"]["hp"] == 21 and "2d6 [3, 4] +2" in table.log
    table("amend damage 5")
    assert table["Ana"]["hp"] == 25


def test_amend_passes_over_a_move_and_a_turn_that_it_would_not_change(table):
    table(
        "cond Ana blessed save=wis:30", f"{SWING} / 7 / 1 / 4", "move 10", "next / 2 / 1", "amend cover=half"
    )
    assert (table["Brute"]["hp"], table["Ana"]["movement"], table.last["state"]["active"]) == (50, 20, "Bo")
