"""What the resolution screen lists, and the lines that its fields make."""

from tests.gm import at_the_table
from tests.screens.stage import piloted

THUGS = ("pc Ana hp=20 init=20", 'add 2 "Cave Thug of the Deep" blank init=1', "start")


@piloted
async def test_anyone_finds_a_potion_and_it_takes_the_action():
    async with at_the_table(*THUGS, "Ana 10") as gm:
        await gm.press("ctrl+r")
        await gm.enter("potion", "", "7")
        assert (gm["Ana"]["hp"], gm.app.fight.state.creatures[1].readout.counters["action"]) == (17, 0)


@piloted
async def test_a_name_that_is_cut_keeps_its_number():
    async with at_the_table(*THUGS) as gm:
        await gm.press("ctrl+r")
        assert "… 1" in gm.text
        assert "… 2" in gm.text


@piloted
async def test_what_needs_a_rest_is_neither_first_nor_recommended():
    async with at_the_table("pc Wiz class=wizard:3 int=16 init=20", "add ogre init=1", "start") as gm:
        assert "such as Arcane" not in gm.text
        await gm.press("ctrl+r")
        assert gm.text.index("Called hit") < gm.text.index("Arcane Recovery")


@piloted
async def test_a_sign_in_a_damage_field_does_not_make_it_the_bonus_to_hit():
    async with at_the_table("pc Ana str=10 init=20", "arm Ana mace", "add ogre init=1", "start") as gm:
        await gm.press("ctrl+r")
        await gm.enter("mace", "", "+4", "15", "3")
        assert gm["Ogre"]["hp"] == 52
