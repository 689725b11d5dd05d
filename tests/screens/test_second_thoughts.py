"""The changes that are listed for an action."""

import pytest

from engine.play.inspection import inspect_entry
from screens.resolution import second_thoughts
from tests.table import Table


@pytest.mark.parametrize(("line", "listed"), [("attack Lute bite", True), ("frightful Lute", False)])
def test_shield_is_listed_for_an_attack_and_not_for_a_save(line, listed):
    encounter = Table(
        "pc Lute class=bard:7 ac=14 init=1", "add adult black dragon init=22", "start", line
    ).encounter
    shown, rest = second_thoughts.fields(inspect_entry(encounter, encounter.history.head), "")
    assert any(each.label == "Use Shield" for each in (*shown, *rest)) == listed
