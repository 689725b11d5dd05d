"""What a small screen must still show."""

from tests.gm import at_the_table
from tests.screens.stage import piloted


@piloted
async def test_a_missing_subclass_shows_in_the_stat_block_and_in_help():
    async with at_the_table("pc Lute class=bard:7 init=9", "start", size=(120, 40)) as gm:
        assert "No subclass: set Lute subclass=lore" in gm.text
        await gm.enter("help cutting words")
        assert "subclass=lore, at bard level 3" in gm.text
