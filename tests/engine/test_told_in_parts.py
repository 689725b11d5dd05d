"""What a screen needs of a refusal or a line of the log comes beside its English."""

import pytest
from msgspec.structs import replace

from engine.play.preview import preview
from engine.record.events import Said
from tests.table import Table


def marked(table):
    log = table.encounter.history.head.log
    return [(said.text[start:end], stress) for said in log for start, end, stress in said.spans]


def test_a_line_marks_its_dice_and_its_outcome_and_not_a_name_that_looks_like_one():
    table = Table('pc "little miss" hp=9 init=9', "add goblin init=1", "start")
    table("attack goblin +5 2d6 / 15 / 3 4")
    assert marked(table) == [("[15]", "dice"), ("hit", "good"), ("[3, 4]", "dice"), ("dies", "bad")]
    table("note a critical miss")
    assert marked(table) == []


def test_an_amendment_passes_over_a_change_of_turn_that_was_saved_without_spans():
    table = Table(
        "pc Ana hp=9 init=9", 'add "adult red dragon" init=1', "start", "dragon: breath Ana half=Ana"
    )
    table("Ana: attack dragon +5 1d6 / 15 / 3", "next")
    history = table.encounter.history
    assert marked(table)
    events = tuple(
        replace(each, spans=()) if isinstance(each, Said) else each for each in history.head.events
    )
    history.entries[-1] = replace(history.head, events=events)
    table("amend bonus=1")
    assert "+1" in table.log or "+6" in table.log


@pytest.mark.parametrize(
    ("words", "field"),
    [("strength=x", "str"), ("skills=juggling", "skills"), ("hp=2dd", "hp"), ("cr=99", "cr"), ("hue=1", "")],
)
def test_a_refusal_names_the_key_whose_value_is_at_fault(words, field):
    assert Table("pc Ana").submit(f"set Ana ac=12 {words}").field == field


def test_a_face_that_the_die_lacks_is_suggested_as_a_total():
    table = Table("pc Ana init=9", "add goblin init=1", "start", "attack goblin +5 1d6", asking="players")
    refused = table.submit("23")
    assert refused.suggestion == "=23" and refused.brief.endswith("cannot show 23.")
    assert table.submit("23 24 25").suggestion == ""


def test_a_refusal_has_a_brief_form_without_the_syntax():
    shown = preview(Table("pc Ana").encounter, "arm Ana")
    assert shown.brief.endswith(" is missing.") and shown.text.startswith(shown.brief[:-1] + ": arm")
