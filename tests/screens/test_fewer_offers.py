"""The keys that answer more than one offer."""

from tests.gm import at_the_table
from tests.screens.stage import piloted

WIZARD = ("pc Wiz class=wizard:9 int=18 hp=40 init=20", "add adult red dragon init=1", "start")


@piloted
async def test_one_key_stops_an_offer_for_small_things_and_another_takes_one_after_all():
    async with at_the_table(*WIZARD) as gm:
        await gm.enter("cast sacred flame dragon / 5 5 / 1")
        assert "< not for small things" in gm.text
        await gm.press("<")
        assert gm["Adult Red Dragon"]["hp"] == 246
        await gm.press("!")
        assert gm["Adult Red Dragon"]["hp"] == 256


@piloted
async def test_one_key_declines_an_offer_for_the_turn():
    async with at_the_table("pc Mo class=monk:7 dex=18 wis=16 init=20", "add ogre init=1", "start") as gm:
        await gm.enter("hit ogre 20 5")
        await gm.press(".")
        await gm.enter("hit ogre 20 5")
        assert gm["Ogre"]["hp"] == 49 and "declined for this turn" in gm.text


@piloted
async def test_a_digit_takes_an_offer_with_what_follows_it_and_one_total_does_for_the_hit():
    rogue = ("pc Vex class=rogue:7 dex=18 init=20", "arm Vex rapier", "add ogre init=1", "start")
    async with at_the_table("rules 5e-2024", *rogue) as gm:
        await gm.enter("attack ogre adv", "18 17")
        assert "With Cunning Strike:" in gm.text and "3 withdraw" in gm.text
        await gm.press("3")
        assert "==total for all of 1d8+3d6+4" in gm.text
        await gm.enter("==20")
        assert gm["Ogre"]["hp"] == 68 - 20


@piloted
async def test_one_key_ends_all_the_offers_of_a_menu():
    paladin = 'pc Pal class=paladin:6 str=16 cha=16 hp=50 init=20 spells="searing smite"'
    async with at_the_table(paladin, "arm Pal longsword", "add ogre init=1", "start", rules="5e-2024") as gm:
        await gm.enter("hit ogre 22 5")
        assert gm.prompt.offers[1:] and "never these" in gm.text
        await gm.press("-")
        await gm.enter("hit ogre 22 5")
        assert (gm.prompt, gm["Ogre"]["hp"]) == (None, gm["Ogre"]["max_hp"] - 10)
