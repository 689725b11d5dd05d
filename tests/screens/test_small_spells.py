"""A foe's cantrip is a small thing, which one key stops the offers for."""

import pytest

from tests.gm import at_the_table
from tests.screens.stage import piloted


@pytest.mark.parametrize("mages", ["add mage init=1", "add 2 mage init=1"])
@piloted
async def test_one_key_keeps_counterspell_for_spells_with_a_level(mages):
    async with at_the_table("pc Wiz class=wizard:9 int=18 init=20", "add ogre init=5", mages, "start") as gm:
        await gm.enter("cast fire bolt ogre 19 8")
        assert "Counterspell" in gm.prompt.title and "< not for small things" in gm.text
        await gm.press("<")
        assert (gm.prompt, gm["Ogre"]["hp"]) == (None, 51)
        await gm.enter("cast fireball ogre 20")
        assert "Counterspell" in gm.prompt.title and "not for small things" not in gm.text
