"""Files that a release wrote, a folder for each format. They must always open, so never regenerate them."""

import json
import shutil
from pathlib import Path

import pytest

from engine.report import report
from saves import fights, library
from saves.settings import load_settings
from saves.versions import FORMAT
from tests.table import Table

HERE = Path(__file__).parent


@pytest.fixture(params=range(1, FORMAT + 1))
def golden(request, home):
    folder = HERE / f"format-{request.param}"
    shutil.copytree(folder / "home", home)
    return folder


def holds(expected, found):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(key in found and holds(value, found[key]) for key, value in expected.items())
    return expected == found


@pytest.mark.parametrize("where", ["Golden", "export.json"])
def test_a_fight_opens_whole(golden, where):
    expected = json.loads((golden / "expected.json").read_text(encoding="utf-8"))
    reading = fights.read(golden / where if where.endswith(".json") else where)
    history = reading.history
    assert (reading.notices, len(history.entries)) == ([], expected["entries"])
    assert [line.text for entry in history.path() for line in entry.log] == expected["log"]
    assert holds(expected["state"], report(history.state)["state"])


def test_its_half_finished_attack_can_be_finished_and_everything_undone(golden):
    with fights.open_fight("Golden") as saved:
        table = Table(history=saved.history, journal=saved)
        assert table.prompt.formula == "1d8+3"
        before = table.encounter.state.creatures[3].health.hp
        table("5")
        assert table["Marsh Lurker"]["hp"] == before - 8
        while saved.history.cursor.head:
            table("undo")
        assert table.last["state"]["order"] == []


def test_the_library_and_the_settings_open_whole(golden):
    assert library.monster("Marsh Lurker").actions[0].attack.to_hit == 5
    assert [member.name for member in library.party("Company")] == ["Ana", "[/]"]
    assert (load_settings().keys, library.notices()) == ({"undo": "f9"}, [])


def test_an_action_waiting_behind_another_resumes_with_what_the_fight_had_earned():
    table = Table(history=fights.read(HERE / "format-1" / "interrupted.json").history, asking="players")
    assert table.prompt.title == "Bo's Dex check"
    table("10", "6")
    assert table["Knight"]["hp"] == 46
    assert "is immune" in " ".join(table("Ghast: use stench Ana")["log"])
    assert table("attack Knight +5 1 parry / 13")["rolls"][0]["outcome"] == "miss"
    assert table("move @c3")["state"]["creatures"]["Ana"]["movement"] == 15
