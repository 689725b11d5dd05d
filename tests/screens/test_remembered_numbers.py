"""A creature that is only a name keeps the numbers that its attack was given."""

from engine.play.suggestions import suggestions
from tests.gm import at_the_table
from tests.screens.stage import piloted
from tests.table import Table

FIGHT = ("pc Ana ac=12 init=1", "add 2 Lurker blank", "init l1 20", "init l2 10", "start")


def last_line(gm):
    return gm.app.fight.encounter.history.head.command.line


@piloted
async def test_an_attack_starts_with_the_numbers_last_given_for_its_kind():
    async with at_the_table(*FIGHT, "attack Ana +4 1d8+2 piercing ranged / 15 / 3", "next") as gm:
        await gm.press("ctrl+r", "enter", "enter", "enter")
        assert last_line(gm) == "attack Ana +4 1d8+2 piercing ranged"


@piloted
async def test_typing_replaces_a_remembered_number():
    async with at_the_table(*FIGHT, "attack Ana +4 1d8+2 / 15 / 3", "next") as gm:
        await gm.press("ctrl+r", "enter", "enter", "6", "enter")
        assert last_line(gm) == "attack Ana +6 1d8+2"


def test_the_suggested_line_has_its_own_numbers_before_those_of_its_kind():
    table = Table(*FIGHT, "attack Ana +4 1d8+2", "next", "attack Ana +1 1d4", "next", "next")
    assert "attack Ana +4 1d8+2" in [each.line for each in suggestions(table.encounter, None)]


def test_one_hits_plain_damage_is_not_remembered():
    table = Table(*FIGHT, "attack Ana +4 6", "next", "next", "next")
    assert "attack Ana +4" in [each.line for each in suggestions(table.encounter, None)]
