"""What Enter does at a prompt for the table's dice."""

from tests.gm import at_the_table
from tests.screens.stage import piloted

DUEL = (
    "pc Ana hp=40 ac=12 dex=16 init=20",
    "arm Ana shortsword,dagger",
    "pc Kara hp=40 ac=10 str=14 init=5 reactions=dodge:never",
    "arm Kara longsword",
    "start",
)


@piloted
async def test_enter_after_a_one_key_answer_does_not_roll_the_next_die():
    async with at_the_table(*DUEL, rules="block-and-dodge") as gm:
        await gm.enter("a kara short off=dagger", "19", "3")
        await gm.type("n")
        await gm.enter("")
        assert (gm.prompt.kind, "needs no Enter" in gm.text) == ("d20", True)
        asked = gm.prompt.key
        await gm.enter("")
        assert gm.prompt is None or gm.prompt.key != asked
