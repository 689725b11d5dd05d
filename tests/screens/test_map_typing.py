"""Lines typed on the board whose first letter is a tool's key, and whose second begins something else."""

import pytest

from tests.gm import at_the_table
from tests.screens.stage import piloted

CAST = ("pc Ort class=monk:8 hp=40 wis=14 init=20", "add ogre init=1", "place all @c3", "start", "Ort 20")


@pytest.mark.parametrize("in_a_burst", [True, False])
@pytest.mark.parametrize("line", ["potion 7", "polymorph ogre", "cure wounds", "toll the dead", "light"])
@piloted
async def test_a_first_word_keeps_its_first_letter(line, in_a_burst):
    async with at_the_table(*CAST) as gm:
        await gm.press("f5")
        for keys in [line] if in_a_burst else line:
            await gm.type(keys)
        assert (gm.app.screen.bar.text, gm.app.screen.tool.NAME) == (line, "Move")


@pytest.mark.parametrize("line", ["ogre 7", "dash", "spiritual weapon", "potion 7"])
@piloted
async def test_a_tools_key_before_a_line_is_still_a_key(line):
    async with at_the_table(*CAST) as gm:
        await gm.press("f5", "l")
        for key in line:
            await gm.type(key)
        assert (gm.app.screen.bar.text, gm.app.screen.tool.NAME) == (line, "Light")


@piloted
async def test_a_line_after_an_answer_leaves_the_answer_standing():
    async with at_the_table(*CAST) as gm:
        await gm.press("f5")
        await gm.enter("hit ogre 20 9")
        assert "Stunning Strike" in gm.prompt.title
        for key in "npotion 7\n":
            await gm.type(key)
        assert (gm.prompt, gm["Ogre"]["hp"], gm["Ort"]["hp"]) == (None, 50, 27)
