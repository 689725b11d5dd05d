"""What a 2024 fight needs of the roster: masteries, a lair and reinforcements."""

from tests.gm import at_the_table
from tests.screens.stage import piloted

DRAGON = 'add "adult red dragon" name=Red'


@piloted
async def test_a_fighter_is_armed_by_a_weapons_name_and_picks_its_mastery():
    async with at_the_table(rules="5e-2024") as gm:
        await gm.press("f2", "ctrl+t")
        await gm.type("Ana\tfighter 3\t\t\t\tMaul\n")
        await gm.press("escape", "right")
        assert ("y Mastery" in gm.text, "a Lair" in gm.text) == (True, False)
        await gm.press("y")
        await gm.enter("maul", "")
        sheet = gm.app.fight.state.creatures[1].sheet
        assert (sheet.weapons[0].name, sheet.masteries) == ("Maul", ("maul",))
        gm.app.fight.submit("set Ana str=18")
        await gm.press("w")
        assert "+6 2d6+4 bludgeoning, heavy" in gm.text
        await gm.press("escape", "e", "pagedown", "pagedown")
        assert ("Use Tactical Mind" in gm.text, "Smite" in gm.text) == (True, False)


@piloted
async def test_a_dragon_goes_in_and_out_of_its_lair_and_its_kobolds_come_late_together():
    async with at_the_table("pc Ana", DRAGON, "add 2 kobold", rules="5e-2024") as gm:
        await gm.press("ctrl+r", *"lair")
        assert "> lair Red" in gm.text
        await gm.press("f2", "right", "down", "a")
        assert gm.app.fight.state.creatures[2].sheet.in_lair
        await gm.press("a", "down", "r")
        await gm.enter("2 all")
        creatures = gm.app.fight.state.creatures
        assert [each.label.arrives for each in creatures.values()] == [None, None, 2, 2]
        assert not creatures[2].sheet.in_lair


@piloted
async def test_a_search_that_ends_in_lair_adds_the_monster_there_if_it_has_one():
    async with at_the_table("pc Ana", rules="5e-2024") as gm:
        await gm.press("f2")
        await gm.enter("adult green in lair", "ogre in its lair", "adult red")
        _, *foes = (each.sheet for each in gm.app.fight.state.creatures.values())
        assert [(each.name, each.in_lair) for each in foes] == [
            ("Adult Green Dragon", True),
            ("Ogre", False),
            ("Adult Red Dragon", False),
        ]
