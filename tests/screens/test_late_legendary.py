"""A legendary action picked on screen after the turn was passed."""

from tests.gm import at_the_table
from tests.screens.stage import piloted

FIGHT = ("pc Ana hp=90 ac=15 init=20", 'add "adult red dragon" name=Fen init=10', "start", "next")


@piloted
async def test_its_result_is_shown_and_it_costs_nothing_of_the_new_round():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("ctrl+r")
        await gm.type("tail att\n\n\n")
        assert "Change it" in gm.text
        assert gm["Fen"]["counters"]["legendary"] == 3 and "Tail Attack" in gm.text


@piloted
async def test_a_slip_in_a_new_characters_field_is_told_by_the_fields_label():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("f2", "ctrl+t", "B", "tab", "tab", "tab", "tab", "x", "enter")
        assert "Initiative bonus should be a whole number" in gm.text
