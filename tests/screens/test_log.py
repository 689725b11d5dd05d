import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.record.events import Said
from screens.widgets.log import Log
from screens.widgets.log_digest import tally
from tests.gm import at_the_table
from tests.screens.stage import BO, Script, ambush, drawn, piloted, staged
from tests.table import Table


def fresh(history, tip=None, size=(80, 60)):
    log = Log()
    log.show(history, tip)
    return drawn(log, *size)


def test_lines_carry_entry_numbers_and_a_glyph_for_their_tone():
    text = "\n".join(fresh(ambush().history))
    assert "#7 Ana attacks Cinder Newt" in text
    assert "! It has no reaction left" in text
    assert "» Smouldering" in text
    # The entry that was undone is not there, and leaves no gap in the numbers.
    assert "#13 Ana attacks Cinder Newt" in text


@pytest.mark.parametrize("spans", [(), ((4, 9, "good"),), ((5, 99, "bad"), (-3, 2, "dice"), (7, 6, "crit"))])
def test_a_line_shows_whole_with_no_spans_or_with_wrong_ones(spans):
    script = Script()
    script.add("roll", Said("one two\nthree", "action", spans=spans))
    assert re.search(r"one two\s+three", "\n".join(fresh(script.history)))


@given(st.lists(st.integers(0, 19), min_size=1, max_size=8))
def test_any_run_of_jumps_between_branches_shows_what_a_fresh_log_would(tips):
    history, log = ambush().history, Log()
    for tip in tips:
        log.show(history, tip)
    assert drawn(log, 80, 60) == fresh(history, tips[-1])


def test_it_can_be_narrowed_to_a_creature_and_to_text():
    log = Log()
    log.show(ambush().history)
    log.narrow(BO, "TAKES")
    assert [line.split()[-2] for line in drawn(log, 80, 20)] == ["14", "8"]
    log.narrow(text="dragon")
    assert "No line" in drawn(log, 80, 20)[0]


@piloted
async def test_scrolling_reaches_every_line_of_a_long_note_and_then_follows_the_tail_again():
    script, log = Script(), Log()
    for n in range(3):
        script.add("note", Said("\n".join(f"<{n}.{line}>" for line in range(12)), "note"))
    log.show(script.history)
    async with staged(log).run_test(size=(40, 9)) as pilot:
        seen = ""
        for _ in range(40):
            seen += "".join(drawn(log, *log.size))
            log.scroll_lines(-1)
        assert all(f"<{n}.{line}>" in seen for n in range(3) for line in range(12))
        await pilot.pause()
        assert "<0.0>" in pilot.app.text
        log.scroll_lines(1)
        await pilot.pause()
        assert "<0.0>" not in pilot.app.text and "<0.1>" in pilot.app.text
        script.add("note", Said("the latest", "note"))
        log.show(script.history)
        await pilot.pause()
        assert "the latest" in pilot.app.text


def test_turns_passed_with_nothing_to_tell_have_no_heading():
    script = Script()
    turns = [Said(f"{name}'s turn", "turn", about=(n,)) for n, name in enumerate("ABCD", 1)]
    script.add(
        "next group", *turns[:2], Said("B burns", "result"), turns[2], Said("Round 2", "turn"), turns[3]
    )
    assert re.findall(r"\w's turn|Round 2", "\n".join(fresh(script.history))) == [
        "B's turn",
        "Round 2",
        "D's turn",
    ]


@pytest.mark.parametrize("way", [["f3"], ["f5"], ["ctrl+r"], [*"end\n"]])
@piloted
async def test_the_rest_of_a_long_reminder_can_be_read_on_every_screen_that_shows_it(way):
    async with at_the_table(
        "pc Ana level=5 slots=4,3,2 init=30", "add ogre", "start", "Ana: cast rope trick", "ogre 1"
    ) as gm:
        await gm.press(*way)
        assert "> more" in gm.text
        await gm.press(">")
        assert "> more" not in gm.text and "out." in gm.text


@piloted
async def test_a_reminder_that_is_offered_above_the_bar_is_shown_whole():
    name = "Grand Vizier Zorander of the Ninth Tower"
    async with at_the_table("pc Ana init=30", f'add "{name}" blank hp=30', "start") as gm:
        await gm.enter("grand 14")
        above_the_key = gm.text[gm.text.rindex("»") : gm.text.index("Press !")]
        assert " ".join(above_the_key.split()).endswith(f'"{name}" 14')


def test_what_was_not_offered_is_told_only_while_its_entry_is_the_last():
    lines = ("pc Ana hp=90 ac=18 dex=8 init=1", "add ogre init=9", "start", "attack Ana / 2")
    table, log = Table(*lines, rules="block-and-dodge", asking="players"), Log()
    for line, times in [("attack Ana / 3", 1), ("next", 0), ("undo", 1), ("undo", 1), ("redo", 1)]:
        table(line)
        log.show(table.encounter.history)
        shown = drawn(log, 80, 60)
        assert "\n".join(shown).count("Dodge not offered") == times
        assert shown == fresh(table.encounter.history)


def test_a_tally_leaves_out_the_saves_that_an_areas_damage_forced():
    table = Table("pc Ana hp=30", "add 2 zombie hp=5", "save z1,z2 dex 30 9 fire / 1 / 1 / 20 / 20")
    history = table.encounter.history
    assert tally(history, history.head).text.startswith("0 of 2 saved")
