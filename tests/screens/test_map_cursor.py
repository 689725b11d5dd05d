"""Where the map's cursor is after a typed command."""

from tests.gm import at_the_table
from tests.screens.stage import piloted


@piloted
async def test_the_cursor_follows_a_typed_move_so_that_enter_does_not_walk_back():
    async with at_the_table("pc Kit hp=20 init=20", "add orc init=1", "place Kit @b2", "start") as gm:
        await gm.press("f5")
        await gm.enter(":move @e2")
        await gm.press("enter")
        assert (gm.app.screen.cursor, gm["Kit"]["position"]) == ((4, 1), "e2")
