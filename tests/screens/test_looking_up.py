"""What the bar tells before anything is played: help on one thing, and which entry would be taken back."""

import pytest

from tests.gm import at_the_table
from tests.screens.stage import piloted

FIGHT = ("pc Ana hp=20 ac=10 init=9", "pc Bo class=fighter:1 init=5", "add ogre init=1", "start")


@piloted
async def test_help_tells_of_a_command_a_condition_a_feature_or_a_spell():
    told = {
        "amend": "amend [#N] OPTIONS",
        "u": "undo [#N]",
        "prone": "cond WHO prone",
        "warded": "cannot charm",
        "sneak attack": "Feature",
        "second wind": "Feature",
        "Magic Missile": "glowing darts",
        "amned": "Did you mean",
        "": "Type to search the help",
    }
    async with at_the_table(*FIGHT) as gm:
        before = gm.state
        for topic, words in told.items():
            await gm.enter(f"help {topic}")
            assert words in gm.text, topic
            await gm.press("escape")
        assert gm.state == before


@piloted
async def test_help_leaves_a_half_finished_action_waiting_and_lists_what_a_part_of_a_name_finds():
    async with at_the_table(*FIGHT, "save Ana dex 12") as gm:
        await gm.enter("help fireb", "")
        assert "bright streak" in gm.text
        await gm.press("escape")
        assert gm.prompt.test == "save"


@piloted
async def test_help_with_a_creatures_name_is_still_the_help_action():
    async with at_the_table(*FIGHT) as gm:
        await gm.enter("help Bo")
        assert gm.app.fight.encounter.history.head.command.line == "help Bo"


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("undo #5", "Take back this alone: Ogre takes 7"),
        ("undo", "Take back: Ogre takes 2"),
        ("reroll #5", "Roll again: Ogre takes 7"),
        ("undo #4", "has to stay"),
        ("undo #40", "There is no entry #40"),
    ],
)
@piloted
async def test_the_preview_of_taking_back_names_the_entry(line, shown):
    async with at_the_table(*FIGHT, "ogre 7", "ogre 2") as gm:
        await gm.type(line)
        assert shown in gm.text
