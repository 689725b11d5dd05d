"""What a small screen must still show."""

from tests.gm import at_the_table
from tests.screens.stage import piloted


@piloted
async def test_a_missing_subclass_shows_in_the_stat_block_and_in_help():
    async with at_the_table("pc Lute class=bard:7 init=9", "start", size=(120, 40)) as gm:
        assert "No subclass: set Lute subclass=lore" in gm.text
        await gm.enter("help cutting words")
        assert "subclass=lore, at bard level 3" in gm.text


@piloted
async def test_a_row_with_no_room_keeps_the_mark_of_concentration():
    crowd = [f"pc Hero{letter} hp=9 init=1" for letter in "abcdefghijkl"]
    druid = (
        "pc Fern hp=50 init=9",
        "start",
        "conc Fern Moonbeam",
        "cond Fern frightened",
        "cond Fern poisoned",
    )
    async with at_the_table(*crowd, *druid) as gm:
        assert "◆" in next(line for line in gm.text.splitlines() if "▶" in line and "50/50" in line)[:45]
