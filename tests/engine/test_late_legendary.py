"""A legendary action that is given after the turn was passed."""

from engine.play.preview import preview
from tests.table import Table


def lair(*lines):
    return Table(
        *("pc Ana hp=60 ac=15 init=20", "pc Bo hp=60 ac=15 init=15 spells=shield slots=2"),
        *('add "adult green dragon" name=Fen init=10', "start", *lines),
        rules="5e-2024",
        asking="players",
    )


def lines_of(table):
    return [entry.command.line for entry in table.encounter.history.path()[5:]]


def test_what_it_leaves_until_the_targets_next_turn_ends_with_the_turn_just_begun():
    table = lair("next", "Fen: use noxious Bo", "failure")
    assert (table["Bo"]["ac"], table.last["state"]["active"]) == (13, "Bo")
    table("next")
    assert table["Bo"]["ac"] == 15


def test_at_its_owners_turn_it_is_paid_from_the_round_before():
    table = lair("next", "next")
    shown = preview(table.encounter, "use pounce Ana")
    assert shown.text.startswith("Before this turn") and not shown.warnings
    table("use pounce Ana")
    assert (table["Fen"]["counters"]["legendary"], table.warnings) == (3, "")
    assert lines_of(table) == ["next", "Fen: use pounce Ana", "next"]


def test_its_owners_ordinary_attack_stays_in_its_own_turn():
    table = lair("next", "next", "Fen: attack Ana rend")
    assert lines_of(table) == ["next", "next", "Fen: attack Ana rend"]


def test_it_stays_where_it_is_typed_if_the_last_turn_had_one_or_was_its_owners():
    assert lines_of(lair("Fen: use pounce Ana", "next", "Fen: use pounce Ana"))[-1] != "next"
    assert lines_of(lair("next", "next", "next", "Fen: use pounce Ana"))[-1] != "next"


def test_one_undo_or_a_cancel_leaves_the_turn_passed():
    table = lair("next")
    before = table.encounter.state
    table("Fen: use noxious Bo", "cancel")
    assert table.encounter.state == before
    table("Fen: use noxious Bo", "failure", "undo")
    assert table.encounter.state == before


def test_half_finished_it_keeps_its_place_when_the_fight_is_opened_again():
    table = lair("next", "Fen: use noxious Bo")
    again = Table("failure", history=table.encounter.history, asking="players")
    assert lines_of(again) == ["Fen: use noxious Bo", "next"]


def test_one_whom_it_drops_is_asked_for_the_death_save_of_the_turn_that_begins():
    table = lair("Bo 59", "next", "Fen: use noxious Bo", "failure")
    assert "death save" in table.prompt.title
    table("15")
    assert (table.last["state"]["active"], table["Bo"]["death_saves"]["successes"]) == ("Bo", 1)


def test_a_late_reaction_still_finds_it():
    table = lair("set Bo reactions=shield:never", "next")
    table.encounter.submit("Fen: use pounce Bo", ask_all=True)
    table("5", "1 1", "1 1")
    assert table["Bo"]["hp"] == 50
    table("Bo: cast shield")
    assert table["Bo"]["hp"] == 60


def test_a_scripts_lines_stay_in_their_order():
    table = lair("next")
    table.encounter.asking = "script"
    table("Fen: use pounce Ana")
    assert lines_of(table) == ["next", "Fen: use pounce Ana"]


def texts(table):
    return [said.text for entry in table.encounter.history.path() for said in entry.log]


def test_it_comes_after_the_save_that_ended_the_last_turn():
    table = lair("c Ana paralyzed save=wis:10", "next", "15")
    assert "adv" not in preview(table.encounter, "Fen: use pounce Ana").text
    table("Fen: use pounce Ana / 10 / 1 1 / 1 1")
    assert (table["Ana"]["hp"], table["Ana"]["conditions"], table.encounter.paused) == (50, {}, None)
    assert sum("save to end paralyzed" in each for each in texts(table)) == 1
    table("amend bonus=1")
    assert (table["Ana"]["conditions"], table.encounter.paused) == ({}, None)


def test_a_failed_save_at_the_turns_end_is_not_made_again_after_it():
    table = lair("c Ana poisoned save=con:10", "next", "2", "Fen: use pounce Ana")
    assert (table.encounter.paused, table.last["state"]["active"]) == (None, "Bo")
    assert sum("save to end poisoned" in each for each in texts(table)) == 1


def test_before_the_turn_is_passed_it_ends_a_turn_that_has_been_had():
    table = lair("c Ana poisoned save=con:10", "dash", "Fen: use pounce Ana")
    assert "poisoned" in table.prompt.title
    again = Table("2", "next", history=table.encounter.history, asking="players")
    assert (again.encounter.paused, again.last["state"]["active"]) == (None, "Bo")


def test_what_lasted_until_the_turns_end_is_gone_before_it():
    table = lair("next", "Fen: use noxious Bo", "failure", "set Bo reactions=shield:never", "dash")
    table("Fen: use pounce Bo / 3")
    assert table["Bo"]["ac"] == 15
    assert "14 vs AC 15: miss" in " ".join(texts(table))


def test_it_leaves_a_turn_open_that_has_not_been_had():
    table = lair("c Ana poisoned until=end:Ana", "Fen: use pounce Bo / 1")
    assert "poisoned" in table["Ana"]["conditions"]


def test_the_dice_on_its_line_are_its_own():
    table = lair("c Ana poisoned save=con:10", "dash", "Fen: use pounce Ana / 10 / 1 1 / 1 1")
    assert (table["Ana"]["hp"], table.encounter.paused) == (50, None)


def test_a_slot_spent_in_answer_to_it_is_not_one_of_the_turns():
    table = lair("next", "cast magic missile Fen 9", "Fen: use pounce Bo / 5", "y")
    assert (table["Bo"]["hp"], table.warnings) == (60, "")


def test_under_the_2014_rules_it_comes_as_the_turn_ends():
    table = lair("rules 5e", "c Ana poisoned until=end:Ana", "dash", "Fen: use pounce Bo / 1")
    assert "poisoned" in table["Ana"]["conditions"]
