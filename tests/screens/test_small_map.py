"""What the map tells of wounds where its log has two lines."""

from tests.gm import at_the_table
from tests.screens.stage import piloted

CAST = ("pc Wiz class=wizard:5 int=16 hp=30 init=20", "add 2 ogre init=1", "place Wiz @a1", "place ogres @l8")


@piloted
async def test_what_came_of_a_long_action_is_in_view_with_its_number():
    async with at_the_table(*CAST, "start", "cast fireball ogres 30 / 1 / 1") as gm:
        await gm.press("f5")
        assert "#6" in gm.text and "−30" in gm.text and "(29/59)" in gm.text


@piloted
async def test_the_creature_under_the_cursor_has_its_hp_shown():
    async with at_the_table(*CAST, "start", "Wiz 4", "note a", "note b") as gm:
        await gm.press("f5")
        assert "a1 Wiz 26/30" in gm.text


@piloted
async def test_the_map_says_who_is_up_and_who_follows_without_the_dead():
    async with at_the_table(*CAST, "start") as gm:
        await gm.press("f5")
        assert "▶ Wiz · next Ogre 1, Ogre 2" in gm.text
        await gm.press(":", *"kill o2", "enter", "ctrl+n")
        assert "▶ Ogre 1 · next Wiz " in gm.text
