"""A name of the GM's own is not taken for a monster that is a little like it."""

import pytest

from tests.gm import at_the_table
from tests.screens.stage import piloted


@pytest.mark.parametrize(
    ("typed", "added"), [("Grask", "Grask"), ("gobiln", "Goblin"), ("adult red dragn", "Adult Red Dragon")]
)
@piloted
async def test_enter_adds_a_monster_only_for_its_name_or_a_slip(typed, added):
    async with at_the_table() as gm:
        await gm.press("f2")
        await gm.enter(typed)
        assert list(gm.state["creatures"]) == [added]
