"""A property's number is typed as the rules print it, and shown even if it is 1."""

from tests.gm import at_the_table
from tests.screens.stage import piloted


@piloted
async def test_numbers_in_brackets_are_read_and_shown():
    lines = ("pc Kara hp=20 str=16 init=1", "arm Kara mace defensive(1) Keen (2)", "start")
    async with at_the_table(*lines, rules="block-and-dodge", size=(120, 40)) as gm:
        assert "defensive 1, keen 2" in gm.text
