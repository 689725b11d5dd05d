"""What the map says in its few rows."""

from tests.gm import at_the_table
from tests.screens.stage import piloted

MONK = "pc Mo class=monk:8 dex=18 wis=16 hp=40 init=20"


@piloted
async def test_a_lone_save_that_succeeds_is_in_the_tally():
    async with at_the_table(MONK, "add ogre init=1", "place Mo @c3", "place ogre @d3", "start") as gm:
        await gm.press("f5")
        await gm.enter("hit ogre 22 12 stun / 20")
        assert "Ogre −12 (47/59) saved" in gm.text
