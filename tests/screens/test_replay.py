import pytest

from saves import fights
from screens.replay.screen import ReplayScreen
from tests.screens.stage import Script, Stage, ambush, click_on, piloted, until


def replaying(on_return=None, history=None):
    return Stage(lambda: ReplayScreen("Forge", history or ambush().history, on_return))


async def steps(pilot, *keys):
    reached = []
    for key in keys:
        await pilot.press(key)
        reached.append(pilot.app.screen.step)
    return reached


@piloted
async def test_it_steps_by_action_turn_and_round_and_shows_things_as_they_stood():
    async with replaying().run_test() as pilot:
        await pilot.pause()
        assert "60/60" in pilot.app.text and "attacks" not in pilot.app.text
        assert await steps(pilot, "right", ".", ".", "]") == [7, 8, 10, 12]
        assert "51/60" in pilot.app.text and "Round 2" in pilot.app.text
        assert await steps(pilot, "[", ",", "left", "end", "right", "5", "home") == [6, 0, 0, 18, 18, 9, 0]


@piloted
async def test_it_plays_to_the_end_and_any_step_pauses_it():
    async with replaying().run_test() as pilot:
        await pilot.press("-", "-", "space")
        assert "Pause" in pilot.app.text and "0.25×" in pilot.app.text
        await pilot.press("8")
        assert "Pause" not in pilot.app.text
        await pilot.press(*"++++++", "space")
        await until(pilot, "Step 18/18")
        assert "Space Play" in pilot.app.text


@piloted
async def test_the_timeline_the_log_and_the_controls_take_the_mouse():
    async with replaying().run_test() as pilot:
        screen = pilot.app.screen
        await pilot.mouse_down("Timeline", offset=(2, 1))
        assert screen.step == 0
        await pilot.hover("Timeline", offset=(79, 1))
        await pilot.mouse_up("Timeline", offset=(79, 1))
        assert screen.step == 18
        await click_on(pilot, "#16")
        assert screen.step == 16
        await click_on(pilot, "→ Action")
        assert screen.step == 17


@piloted
async def test_search_goes_from_match_to_match_and_escape_clears_it_before_leaving():
    async with replaying().run_test() as pilot:
        await pilot.press("/", *"[1", "enter")
        assert await steps(pilot, "n", "n", "N") == [9, 11, 9]
        assert "takes" not in pilot.app.text
        await pilot.press("escape")
        assert "takes" in pilot.app.text and not pilot.app.calls
        await pilot.press("escape")
        assert pilot.app.calls == [("back",)]


@piloted
async def test_a_creatures_log_explains_its_hp():
    async with replaying().run_test(size=(100, 40)) as pilot:
        await pilot.press("end", "f", "z", "enter")
        text = pilot.app.text
        assert "Log · Zoë 竜" in text and "takes 14" in text and "takes 8" in text
        assert "takes 25" not in text


@piloted
async def test_the_chart_and_the_summary_take_turns_on_a_small_screen():
    async with replaying().run_test() as pilot:
        await pilot.press("end", "v")
        assert next(line for line in pilot.app.text.splitlines() if "Cinder" in line).split()[-2] == "14"
        await pilot.press("v")
        ana = next(line for line in pilot.app.text.splitlines() if "Ana" in line)
        assert ana.split()[3:-1] == ["46", "·", "·", "3/3", "·", "3", "+3.8"]


@piloted
async def test_a_fork_goes_on_from_the_moment_shown():
    history = ambush().history
    async with replaying(history=history).run_test() as pilot:
        await pilot.press("right", "k", "enter")
        assert pilot.app.calls == [("play", "Forge fork")]
    assert fights.read("Forge fork").history.state == history.state_at(7)
    assert history.cursor.head == 19


@pytest.mark.parametrize("live", [True, False])
@piloted
async def test_a_branch_can_be_browsed_and_only_a_live_fight_returns_to_it(live):
    returned = []
    async with replaying(returned.append if live else None).run_test() as pilot:
        await pilot.press("enter", "b", "down", "enter")
        assert "-10" in pilot.app.text and "Branch" in pilot.app.text
        await pilot.press("enter")
        assert returned == ([13] if live else [])


@piloted
async def test_export_is_player_safe_on_request_and_asks_before_replacing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recap = tmp_path / "forge-players.html"
    recap.write_text("mine")
    async with replaying().run_test() as pilot:
        await pilot.press("x", "down", "enter")
        assert recap.read_text() == "mine" and "exists" in pilot.app.text
        await pilot.press("enter", "x", "enter")
    assert "Ana" in recap.read_text("utf-8") and "Lurker" not in recap.read_text("utf-8")
    assert "Lurker" in (tmp_path / "forge.html").read_text("utf-8")


@piloted
async def test_a_fight_with_nothing_in_it_takes_every_key_at_any_size():
    async with replaying(history=Script().history).run_test(size=(120, 40)) as pilot:
        await pilot.press("space", "right", ".", "]", "down", "b")
        assert "nothing to chart" in pilot.app.text
        await pilot.resize_terminal(12, 6)
        await pilot.press("v", "v")
        assert pilot.app.screen.step == 0
