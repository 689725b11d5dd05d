import pytest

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


@pytest.mark.parametrize(("keys", "shared"), [([], True), (["end", "up", "space"], False)])
@piloted
async def test_a_count_goes_to_the_blank_foes_of_its_kind_if_they_share_a_roll(keys, shared):
    async with at_the_table(*TABLE) as gm:
        await gm.press("ctrl+n", "tab", "tab", "tab", *"40", *keys, "ctrl+g")
        found = counts(gm, "Kobold 1", "Kobold 2", "Kobold 3", "Wolf")
        assert [count == 40 for count in found] == [True, shared, shared, False]
