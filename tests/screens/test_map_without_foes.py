"""The attack key with nobody to attack."""

from tests.gm import at_the_table
from tests.screens.stage import piloted


@piloted
async def test_the_key_says_so_but_not_as_a_letter_of_a_line():
    async with at_the_table("pc Mo init=20", "add ogre init=1", "start") as gm:
        await gm.press("f5", "a")
        assert "There is no foe" in gm.text
        await gm.press("right")
        for key in "place ogre @j6\n":
            await gm.type(key)
        assert "There is no foe" not in gm.text and not gm.app._notifications
        assert gm["Ogre"]["position"] == "j6"
