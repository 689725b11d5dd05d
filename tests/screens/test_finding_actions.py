"""What is typed on the resolution screen finds what the GM means, and is not asked for twice."""

from tests.gm import at_the_table
from tests.screens.stage import piloted

FIGHT = ("pc Ana class=barbarian:7,druid:4 init=20", "add Grik init=10", "add adult white init=5", "start")


@piloted
async def test_a_foe_with_no_hp_is_killed_from_the_list():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("ctrl+r", *"dead", "enter", *"grik", "enter", "enter")
        assert gm["Grik"]["status"] == "dead"


@piloted
async def test_the_condition_that_was_typed_to_find_the_action_is_the_one_given():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("ctrl+r", *"prone", "enter", *"grik", "enter", "enter")
        assert list(gm["Grik"]["conditions"]) == ["prone"]


@piloted
async def test_ending_a_condition_starts_on_someone_who_has_one():
    async with at_the_table(*FIGHT, "cond grik poisoned") as gm:
        await gm.press("ctrl+r", *"end", "enter", "enter", "enter")
        assert not gm["Grik"]["conditions"]


@piloted
async def test_a_feature_for_its_owner_alone_asks_for_no_target():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("ctrl+r", *"rage", "enter", "enter")
        assert "raging" in gm["Ana"]["conditions"]


@piloted
async def test_a_whole_word_finds_a_choice_before_the_start_of_one():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("ctrl+r", *"wild", "enter", *"bear")
        assert 'form="Black Bear"' in gm.text


@piloted
async def test_on_another_s_turn_legendary_actions_come_first():
    async with at_the_table(*FIGHT) as gm:
        await gm.press("ctrl+r", "left")
        assert 'use "Tail Attack"' in gm.text


@piloted
async def test_a_verdict_says_what_enter_would_answer():
    async with at_the_table(*FIGHT, "pc Bo init=1", "Grik: attack Bo / 9") as gm:
        assert "Enter miss" in gm.text
