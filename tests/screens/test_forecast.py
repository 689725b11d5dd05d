import subprocess

from textual.widgets import Static

from engine.forecast import runner
from screens.forecast import ForecastDialog
from tests.screens.stage import piloted, staged, until
from tests.table import Table
from tui.catalog import Books

ROSTER = ('pc "[/]竜" hp=30 ac=16 str=16', "arm party longsword", "add 2 wolf")


@piloted
async def test_the_dialog_shows_the_result_when_the_fights_are_played():
    async with staged(Static()).run_test(size=(80, 24)) as pilot:
        pilot.app.push_screen(ForecastDialog(Table(*ROSTER).encounter.state, Books(), 40))
        await until(pilot, "40 fights, with 95% intervals")
        assert all(words in pilot.app.text for words in ("The party wins", "[/]竜", "Drops"))


@piloted
async def test_escape_stops_a_forecast_that_is_under_way(monkeypatch):
    workers = []
    monkeypatch.setattr(
        runner, "Popen", lambda *a, **k: workers.append(subprocess.Popen(*a, **k)) or workers[-1]
    )
    async with staged(Static()).run_test(size=(80, 24)) as pilot:
        pilot.app.push_screen(ForecastDialog(Table(*ROSTER).encounter.state, Books(), runner.MAX_FIGHTS))
        await until(pilot, "The party wins")
        assert "of 1,000,000 fights" in pilot.app.text
        await pilot.press("escape")
        await pilot.pause()
        assert not isinstance(pilot.app.screen, ForecastDialog)
        assert {worker.wait(20) != 0 for worker in workers} == {True}


@piloted
async def test_the_dialog_says_why_there_can_be_no_forecast():
    async with staged(Static()).run_test(size=(80, 24)) as pilot:
        pilot.app.push_screen(ForecastDialog(Table("pc Ana", "add wolf").encounter.state, Books()))
        await until(pilot, "Nobody of the party")
        assert "no HP or AC" in pilot.app.text


@piloted
async def test_a_character_with_no_scores_is_warned_of_beside_the_chance_to_win():
    state = Table("pc Vex class=rogue:7 ac=16 hp=45", "add wolf").encounter.state
    async with staged(Static()).run_test(size=(80, 24)) as pilot:
        pilot.app.push_screen(ForecastDialog(state, Books(), 10))
        await until(pilot, "10 fights, with 95% intervals")
        assert "! Scores that were never given are typical of class and level" in pilot.app.text
