"""Two halved weapons, one at a time, with no command typed for the second."""

from tests.gm import at_the_table
from tests.screens.stage import piloted


@piloted
async def test_the_other_light_weapon_is_the_second_and_its_result_is_shown():
    ana = ("pc Ana hp=40 dex=16 init=20", "arm Ana shortsword,dagger")
    lines = (*ana, "pc Bo hp=40 ac=10 side=foes init=5 reactions=never", "start", "a Bo short / 15 / 5")
    async with at_the_table(*lines, "note a pause", rules="block-and-dodge") as gm:
        await gm.press("ctrl+r")
        await gm.enter("dagger", "", "", "15", "3")
        assert (gm["Bo"]["hp"], "36 → 33/40" in gm.text) == (33, True)
