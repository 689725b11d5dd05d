"""Mapped fights played in the real app, by keys alone and by mouse."""

from random import Random

import pytest

from docs.shoot import screen_text
from engine.grid.spaces import read_square
from engine.record.board import square_name
from screens.widgets.tabletop import short_labels
from tests.gm import at_the_table
from tests.screens.stage import piloted
from tui.app import Roundkeeper

CAST = (
    "pc Kit str=10 hp=20 ac=10 init=20 spells=fireball",
    "arm Kit longsword",
    "add 2 Thug hp=11 ac=10 init=10",
)


def play(size, script, *lines):
    @piloted
    async def playing():
        app = Roundkeeper(lambda app: app.new_fight("Yard", "5e"), Random(1))
        async with app.run_test(size=size) as pilot:
            for line in (*CAST, *lines):
                app.fight.submit(line)
            await pilot.press("f5")
            await script(app, pilot)

    playing()


def standing(app):
    return [
        (each.position and square_name(each.position), each.health.hp) for each in app.fight.state.ordered
    ]


def test_a_mapped_fight_is_played_by_keys_alone_at_80x24():
    async def script(app, pilot):
        assert "no map yet" in screen_text(app)
        await pilot.press("down", "right", "right", "enter", "right", "enter", "shift+right", "enter")
        await pilot.press("t", "t", "left", "space", "down", "enter", "escape", "colon", *"start", "enter")
        assert [row[7] for row in app.fight.state.board.terrain[:4]] == [".", ":", ":", "."]
        await pilot.press("a")
        assert "% to hit" in screen_text(app)
        await pilot.press("enter", *"15", "enter", "8", "enter", "left", "left", "left")
        assert "10 ft of 30 ft · provokes Thug 1" in screen_text(app)
        await pilot.press("enter")
        assert "opportunity attack" in screen_text(app)
        await pilot.press("n", "z", "shift+right")
        assert "Fireball catches Thug 1 and Thug 2" in screen_text(app)
        await pilot.press("enter", *"12", "enter", *"=30", "enter")
        assert standing(app) == [("a2", 20), ("d2", 0), ("i2", 0)] and app.screen.TAB == "map"

    play((80, 24), script)


def test_a_mapped_fight_is_played_by_mouse_at_120x40():
    async def script(app, pilot):
        board = app.screen.board

        async def drag(start, end):
            await pilot.mouse_down(board, board.offset_of(read_square(start)))
            await pilot.hover(board, board.offset_of(read_square(end)))
            await pilot.mouse_up(board, board.offset_of(read_square(end)))

        async def click(text):
            y, row = [(y, row) for y, row in enumerate(screen_text(app).split("\n")) if text in row][-1]
            await pilot.click(offset=(row.index(text), y))
            await pilot.pause()

        for square in ("b2", "f2", "k9"):
            await drag(square, square)
        await click("t Terrain")
        await drag("h1", "h3")
        assert [row[7] for row in app.fight.state.board.terrain[:4]] == ["#", "#", "#", "."]
        await click("m Move")
        await drag("b2", "e2")
        await drag("f2", "f2")
        assert "% to hit" in screen_text(app) and standing(app)[1] == ("f2", 11)
        await drag("f2", "f2")
        await click("crit")
        await click("Enter roll")
        await drag("e2", "e5")
        if app.fight.encounter.paused:
            await click("N no")
        (kit, _), (_, hp), _ = standing(app)
        assert kit == "e5" and hp < 11 and app.fight.state.ordered[0].readout.movement == 0
        for key in ("f3", "f4"):
            await pilot.press(key)
            assert "■T2" in screen_text(app)

    play((120, 40), script, "start")


def test_a_large_map_scrolls_to_the_cursor():
    async def script(app, pilot):
        assert "▶Ki" in screen_text(app) and "200" in screen_text(app) and "T1" not in screen_text(app)
        await pilot.press("tab")
        assert "■T1" in screen_text(app)

    play((80, 24), script, "place Kit @gr200", "place t1-2 @a1", "start")


def test_labels_tell_kinds_apart():
    names = ["Goblin 1", "Goblin 12", "Ghoul 1", "Ana", "Anton", "竜", "[/]"]
    assert list(short_labels(names).values()) == ["G1", "G12", "Gh1", "An", "At", "竜", "?"]


def test_tab_straight_after_placing_does_not_pass_over_the_next_creature():
    async def script(app, pilot):
        await pilot.press("enter", "tab", "right", "enter", "tab", "right", "enter")
        assert [square for square, _ in standing(app)] == ["a1", "b1", "c1"]

    play((80, 24), script, "start")


def test_the_token_under_the_cursor_is_filled_like_the_others():
    async def script(app, pilot):
        board = app.screen.board
        colours = [colour for line in board.draw(*board.size) for text, colour in line if text == "Ki"]
        assert ["reverse" in colour for colour in colours] == [True]

    play((80, 24), script, "place Kit @b2", "start")


@pytest.mark.parametrize("lines", [(), ("add 12 goblin", "map 8x8")])
def test_placing_leaves_every_tools_key_in_view_at_80x24(lines):
    async def script(app, pilot):
        assert "f Map file" in screen_text(app)

    play((80, 24), script, *lines)


def test_on_its_own_turn_a_creatures_attacks_are_listed_without_their_legendary_copies():
    async def script(app, pilot):
        await pilot.press("a")
        text = screen_text(app)
        assert "Bite" in text and "Legendary" not in text and "Unarmed strike" not in text

    play((120, 40), script, "add vampire init=30", "place Vampire @a1", "place Kit @b1", "start")


@pytest.mark.parametrize(
    "line",
    [
        "next",
        "attack t1",
        "a t1",
        "t1 7",
        "m 15",
        "place t2 @c3",
        "fall t1 10",
        "fireball t1",
        "t1: dash",
        "Kit 3",
    ],
)
@piloted
async def test_a_line_typed_on_the_board_is_a_command_and_leaves_the_tools_alone(line):
    async with at_the_table(*CAST, "place t1-2 @f6", "start") as gm:
        await gm.press("f5")
        screen, history = gm.app.screen, gm.app.fight.encounter.history
        await gm.enter(line)
        assert (history.cursor.pending or history.head).command.line == line
        assert gm.app.screen is screen and screen.tool.NAME in ("Move", "Place")
        assert set("".join(gm.app.fight.state.board.terrain)) <= {"."}


@piloted
async def test_a_tool_that_was_picked_before_a_line_stays_in_hand():
    async with at_the_table(*CAST, "place all @f6", "start") as gm:
        await gm.press("f5", "t", *"note hm\n")
        assert (gm.app.fight.encounter.history.head.command.line, gm.app.screen.tool.NAME) == (
            "note hm",
            "Terrain",
        )
