"""The command bar's ghost text, picks and offers, and the second way to each key."""

from saves.settings import load_settings
from screens.keys import KEYS, SECOND_FOR_FIXED, second_of
from tests.gm import at_the_table
from tests.screens.stage import piloted

FIGHT = (
    "pc Ana hp=60 ac=15 str=16 init=20",
    "arm Ana longsword",
    "add wight init=10",
    "add 3 zombie init=5",
    "start",
)


def bar(gm):
    return gm.app.screen.bar.text


@piloted
async def test_unlike_targets_are_picked_by_key_and_by_click():
    async with at_the_table(*FIGHT) as gm:
        await gm.press(*"damage", "down")
        assert "> damage Wight   → picks it" in gm.text
        await gm.press("right", "down", "down", "right")
        assert bar(gm) == 'damage Wight,"Zombie 2" '
        await gm.click("■ Zombie 3")
        await gm.click("■ Zombie 2")
        await gm.enter("4 fire")
        assert [gm[name]["hp"] for name in ("Wight", "Zombie 2", "Zombie 3")] == [41, 22, 18]
        await gm.type("5")
        await gm.click("■ Zombie 1")
        await gm.enter("")
        assert gm["Zombie 1"]["hp"] == 17


@piloted
async def test_a_taken_line_gets_another_target_by_arrow_or_name_and_options_at_its_end():
    async with at_the_table(*FIGHT, "a wight / 2", "next", "next", "next", "next", "next") as gm:
        await gm.press("right", "down", "down")
        assert bar(gm) == 'attack "Zombie 1" Longsword'
        await gm.type(" adv")
        assert bar(gm) == 'attack "Zombie 1" Longsword adv'
        await gm.press("escape", "\t", *"z3")
        assert bar(gm) == "attack z3 Longsword"


@piloted
async def test_one_key_applies_the_resistance_that_bare_damage_may_meet():
    async with at_the_table(*FIGHT) as gm:
        await gm.enter("wight 14")
        assert "Wight may resist that" in gm.text and "Press ! to amend half=Wight" in gm.text
        assert "> more" not in gm.text
        await gm.type("!")
        assert (gm["Wight"]["hp"], bar(gm)) == (38, "")


@piloted
async def test_totals_are_offered_at_a_players_prompt_and_kept():
    async with at_the_table(*FIGHT) as gm:
        await gm.enter("a z1")
        assert "Do players call totals?" in gm.text
        await gm.enter("23")
        await gm.press("\t")
        assert "Type the total" in gm.text and "Do players" not in gm.text
        await gm.enter("7")
        assert (gm["Zombie 1"]["hp"], load_settings().totals) == (15, True)


@piloted
async def test_keys_have_a_second_way_which_help_shows():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("ctrl+x", "n", "ctrl+x", "b")
        assert (gm.state["active"], bar(gm)) == ("Wight", "next")
        await gm.press("ctrl+x", "1", *"keys")
        assert "F5   or ^X 5" in gm.text and "^P   or ^X p" in gm.text


def test_no_two_keys_share_a_second_way():
    letters = [*filter(None, map(second_of, KEYS)), *(letter for letter, _ in SECOND_FOR_FIXED.values())]
    assert len(letters) == len(set(letters))


@piloted
async def test_one_key_plays_a_counterspell_that_went_ahead_of_the_saves():
    lines = "pc Mira hp=60 init=2 slots=4,3,3", "add mage init=20", "set Mage reactions=counterspell:never"
    async with at_the_table(*lines, "start") as gm:
        await gm.enter("cast fireball Mira")
        await gm.enter("Mira: cast counterspell")
        assert "Dex save" in gm.text and "Press ! to amend counterspell=Mira" in gm.text
        await gm.type("!")
        assert "stops Fireball" in gm.text and gm.app.fight.encounter.paused is None
