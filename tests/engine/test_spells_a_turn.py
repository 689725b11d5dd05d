"""A reaction spell for which the turn has no room is not offered as if it had."""

import pytest

from engine.forecast.fights import play
from engine.forecast.lineup import line_up
from engine.forecast.tally import Tally
from tests.table import Table
from tui.catalog import Books

MIRA = "pc Mira class=wizard:9 int=18 con=14 hp=50 ac=12 spells=counterspell init=20"


def countered(rules, line, *more):
    table = Table(MIRA, "add mage init=5", "start", *more, line, rules=rules, asking="none")
    assert "Mage: use Counterspell" in table.prompt.title
    table("y")
    return table


@pytest.mark.parametrize(("rules", "line"), [("5e-2024", "fireball mage"), ("5e", "misty step")])
def test_a_spell_still_being_cast_leaves_no_room_for_its_casters_counterspell(rules, line):
    table = countered(rules, f"cast {line}")
    assert table.encounter.paused is None and "Counterspell not offered" in table.log
    table("amend counterspell=Mira")
    assert "Mira casts Counterspell" in table.log and "this turn" in table.warnings


@pytest.mark.parametrize(("rules", "line"), [("5e-2024", "fire bolt mage"), ("5e", "fireball mage")])
def test_a_counterspell_that_the_turn_has_room_for_is_offered(rules, line):
    assert "Mira: use Counterspell" in countered(rules, f"cast {line}").prompt.title


def test_a_habit_does_not_break_the_limit():
    table = countered("5e-2024", "cast fireball mage", "set Mira reactions=counterspell:always")
    assert "Mira casts Counterspell" not in table.log and "a second slot" in table.log


def test_a_slot_spent_earlier_in_the_turn_counts():
    lines = ("set Mira spells=shield", "add ogre init=5", "start", "cast misty step", "ogre: opp Mira / 8")
    table = Table(MIRA, *lines, rules="5e-2024", asking="none")
    assert table.encounter.paused is None and "Shield not offered (a second slot" in table.log


@pytest.mark.parametrize(("rules", "has_room"), [("5e", True), ("5e-2024", False)])
def test_a_forecast_plays_a_reaction_spell_only_if_the_turn_has_room(rules, has_room):
    """The foe casts nothing but Counterspell, so Mira can counter only in the midst of her own spell."""
    mira = 'pc Mira class=wizard:9 int=18 hp=50 ac=12 spells="counterspell,magic missile" init=20'
    foe = "add Foe int=18 hp=30 ac=12 slots=0,0,3 spells=counterspell init=5"
    lineup = line_up(Table(mira, foe, "start", rules=rules).encounter.state, Books())
    used = sum(play(lineup, "1", range(3)), Tally()).used
    assert (2, "counterspell") in used
    assert ((1, "counterspell") in used) == has_room
