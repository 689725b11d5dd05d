import pytest

from screens.rollcall import Counts
from tests.gm import at_the_table
from tests.screens.stage import piloted

TABLE = ("pc Ana", "pc Bo", "pc Dorn", "add 3 kobold", "add wolf")


def counts(gm, *names):
    return [gm[name]["initiative"] for name in names]


@piloted
async def test_enter_goes_round_the_players_who_have_not_called():
    async with at_the_table(*TABLE) as gm:
        await gm.press("ctrl+n", "enter", "enter", *"33\n")
        assert (gm.state["phase"], "Enter goes to Bo" in gm.text) == ("setup", True)
        await gm.enter("31", "32")
        assert (gm.state["phase"], counts(gm, "Ana", "Bo", "Dorn")) == ("combat", [31, 32, 33])


@pytest.mark.parametrize("keys", [["ctrl+g"], ["enter"] * 3])
@piloted
async def test_the_rest_can_be_left_to_the_dice(keys):
    async with at_the_table(*TABLE) as gm:
        await gm.press("ctrl+n", *"31", *keys)
        assert (gm.state["phase"], gm["Ana"]["initiative"]) == ("combat", 31)
        assert None not in counts(gm, "Bo", "Dorn")


@piloted
async def test_a_name_and_a_count_go_to_that_row_and_no_other():
    async with at_the_table(*TABLE) as gm:
        await gm.press("ctrl+n")
        await gm.enter("Dorn 37", "kob 2 35", "Kobold 1 34", "Zed 3")
        assert 'Nobody here is called "Zed 3"' in gm.text
        await gm.enter("b-1", "ana 36")
        assert counts(gm, "Ana", "Bo", "Dorn", "Kobold 1", "Kobold 2") == [36, -1, 37, 34, 35]


@pytest.mark.parametrize("between", [" ", ", ", ","])
@piloted
async def test_several_names_and_counts_may_be_typed_in_one_breath(between):
    async with at_the_table(*TABLE) as gm:
        await gm.press("ctrl+n")
        await gm.enter(between.join(["Dorn 37", "kob 2 35", "Kobold 1 34", "b-1", "ana 36"]))
        assert counts(gm, "Ana", "Bo", "Dorn", "Kobold 1", "Kobold 2") == [36, -1, 37, 34, 35]


@pytest.mark.parametrize(("keys", "shared"), [([], True), (["end", "up", "space"], False)])
@piloted
async def test_a_count_goes_to_the_blank_foes_of_its_kind_if_they_share_a_roll(keys, shared):
    async with at_the_table(*TABLE) as gm:
        await gm.press("ctrl+n", "tab", "tab", "tab", *"40", *keys, "ctrl+g")
        found = counts(gm, "Kobold 1", "Kobold 2", "Kobold 3", "Wolf")
        assert [count == 40 for count in found] == [True, shared, shared, False]


@pytest.mark.parametrize("late", [("wolf 39", "k2 5"), ("kobolds 5", "wolf 39"), ("5", "39")])
@piloted
async def test_totals_called_just_after_the_start_become_initiative_with_one_key(late):
    async with at_the_table("pc Ana hp=50", "add 3 kobold", "add wolf", "add ogre") as gm:
        await gm.press("ctrl+n", *"31\n")
        rolled = counts(gm, "Ogre")
        await gm.enter(*late)
        assert "If it was initiative" in gm.text
        hurt = gm.state
        await gm.press("!")
        assert counts(gm, "Ana", "Kobold 1", "Kobold 3", "Wolf", "Ogre") == [31, 5, 5, 39, *rolled]
        assert all(each["hp"] == each["max_hp"] for each in gm.state["creatures"].values())
        assert (gm.state["active"], gm.state["round"]) == ("Wolf", 1)
        await gm.press("ctrl+z")
        assert gm.state == hurt


@pytest.mark.parametrize("lines", [("ogre 14 fire",), ("next", "ogre 14"), ("wolf 4",), ("heal ogre 4",)])
@piloted
async def test_damage_that_could_be_no_initiative_is_not_doubted(lines):
    async with at_the_table("pc Ana init=30", "add wolf init=3", "add ogre", "start") as gm:
        await gm.enter(*lines)
        assert "If it was initiative" not in gm.text


@piloted
async def test_dead_foes_are_left_out_of_the_roll_call():
    async with at_the_table(*TABLE, "add ogre", "kill k1-3") as gm:
        await gm.press("ctrl+n")
        assert [field.label for field in gm.app.screen.query_one(Counts).items][:5] == [
            *("Ana", "Bo", "Dorn", "Wolf", "Ogre")
        ]
        await gm.press("ctrl+g")
        assert gm.state["phase"] == "combat"


@piloted
async def test_a_count_may_be_called_with_got():
    async with at_the_table(*TABLE) as gm:
        await gm.press("ctrl+n")
        await gm.enter("Dorn got 37", "b-1", "ana rolled a 36")
        assert counts(gm, "Ana", "Bo", "Dorn") == [36, -1, 37]
