"""Naming creatures, and names that are awkward to type or to show."""

import pytest

from engine.text import quote
from tests.table import Table


@pytest.fixture
def table():
    return Table("pc Ana hp=30", "pc Zoë hp=30", "add 4 goblin", 'add 2 "giant spider"')


def hurt(table):
    return [name for name, each in table.last["state"]["creatures"].items() if each["hp"] < each["max_hp"]]


@pytest.mark.parametrize(
    ("who", "meant"),
    [
        ("ANA", ["Ana"]),
        ("zoe", ["Zoë"]),
        ("go2", ["Goblin 2"]),
        ("g3", ["Goblin 3"]),
        ("gs2", ["Giant Spider 2"]),
        ("Goblin 2", ["Goblin 2"]),
        ("go2-3", ["Goblin 2", "Goblin 3"]),
        ("Ana, go4", ["Ana", "Goblin 4"]),
        ('"Goblin 1","Goblin 4"', ["Goblin 1", "Goblin 4"]),
        ("party", ["Ana", "Zoë"]),
    ],
)
def test_ways_to_name_creatures(table, who, meant):
    table(f"{who} 1")
    assert hurt(table) == meant


def test_an_ambiguous_number_is_refused_with_the_candidates(table):
    assert "Goblin 1 or Giant Spider 1" in table.refuses("g1 3")


def test_a_slip_gets_a_suggestion(table):
    assert '"attack"' in table.refuses("atack Ana")
    assert '"Ana"' in table.refuses("set Anna hp=3")
    assert '"max_hp"' in table.refuses("set Ana maxhp=3")
    assert '"fire"' in table.refuses("Ana 3 fier")


def test_a_missing_name_means_the_selected_creature(table):
    for line in ("7", "+2", "c prone 3"):
        table.submit(line, selected=1)
    assert (table["Ana"]["hp"], table["Ana"]["conditions"]) == (25, {"prone": 1})


@pytest.mark.parametrize(
    "name", ["[/]", "竜", "a/b", 'The "Rat"', "Smith, John", "O'Neil", "next", "7", "x=1", "A: B"]
)
def test_any_name_can_be_given_and_then_used(name):
    table = Table(
        f"pc {_quoted(name)} hp=10",
        f"damage {_quoted(name)} 3",
        f"{_quoted(name)}: check {_quoted(name)} str",
    )
    assert table[name]["hp"] == 7


def _quoted(name):
    return quote(name) if quote(name) != name else f'"{name}"'


def test_control_characters_never_enter_a_name_or_a_note():
    table = Table("pc Ev\x1b[31mil\x07", "note a\x1b[2Jb")
    assert list(table.last["state"]["creatures"]) == ["Evil"]
    assert table.log == "a[2Jb"


def test_a_note_is_all_text():
    assert Table('note half/half, and a 5" nail').log == 'half/half, and a 5" nail'


def test_a_namesake_takes_the_next_number():
    table = Table("add wolf", "add wolf", "remove w2", "add wolf")
    assert table.last["state"]["order"] == ["Wolf", "Wolf 3"]


def test_input_past_the_limits_is_refused(table):
    assert "500" in table.refuses("add 501 rat")
    assert "500" in table.refuses("add 499 rat")
    assert "2,000" in table.refuses("note " + "x" * 2000)
    assert "60" in table.refuses("pc " + "x" * 61)
