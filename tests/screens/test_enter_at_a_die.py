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


@piloted
async def test_enter_after_taking_an_offer_never_rolls_the_die_of_a_player_who_calls_totals():
    party = ("pc Lark class=bard level=6 hp=40 ac=14 cha=18 init=10", "pc Bo hp=40 ac=16 init=20")
    async with at_the_table(*party, "add orc init=1", "start", "Lark: use bardic inspiration Bo") as gm:
        gm.app.fight.encounter.totals = gm.app.fight.rolls_after_a_key = True
        await gm.enter("hit orc 11")
        await gm.type("y")
        await gm.enter("")
        assert (gm.prompt.formula, "needs no Enter" in gm.text) == ("1d8", True)


@piloted
async def test_enter_after_declining_one_offer_does_not_decline_the_next():
    wizard = "pc Arken class=wizard level=6 hp=40 ac=14 int=16 init=10 spells=shield,counterspell"
    async with at_the_table(wizard, "add mage init=20", "start") as gm:
        await gm.enter("cast magic missile arken")
        await gm.type("n")
        await gm.enter("")
        assert "use Shield?" in gm.prompt.title and "This is another offer." in gm.text
        await gm.enter("")
        assert gm.prompt is None and gm["Arken"]["hp"] < 40
