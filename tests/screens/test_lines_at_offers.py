"""A line typed at an offer, whose first letter is one of the offer's keys."""

from tests.gm import at_the_table
from tests.screens.stage import piloted

OWLBEAR = ("pc Ana hp=60 ac=15 dex=14 int=16 init=5 slots=2,2 spells=shield", "add owlbear init=20", "start")


@piloted
async def test_a_one_letter_command_with_more_words_does_not_decline_on_the_resolve_screen():
    async with at_the_table(*OWLBEAR) as gm:
        await gm.enter("attack Ana beak / 10")
        await gm.press("ctrl+r", "n", "space", *"group")
        assert "Shield" in gm.app.fight.encounter.paused.prompt.title and "> n group" in gm.text


@piloted
async def test_two_called_hits_need_no_key_between_them():
    fight = ("pc Ort class=monk:8 str=10 dex=18 con=14 wis=14 init=20", "add ogre init=1", "start")
    async with at_the_table(*fight) as gm:
        await gm.enter("hit ogre 18 8")
        await gm.type("hit 12 15")
        assert "Declines the offer" in gm.text
        await gm.press("enter", "n")
        assert gm["Ogre"]["hp"] == 36


@piloted
async def test_the_bar_says_what_a_roll_does_at_an_offer_before_it():
    fight = ("pc Brak class=barbarian:3 str=18 init=20", "arm Brak greataxe", "add ogre init=1", "start")
    async with at_the_table(*fight) as gm:
        await gm.enter("attack ogre")
        await gm.type("15")
        assert "declines the offer, with 15 for d20+6" in gm.text
        await gm.press("enter")
        assert "slashing damage" in gm.app.fight.encounter.paused.prompt.title
