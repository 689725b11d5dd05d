"""`roundkeeper forecast`."""

import json
import shutil
import sys
from contextlib import closing

from engine.forecast.findings import Findings
from engine.forecast.lineup import Lineup, line_up, standing
from engine.forecast.runner import DEFAULT_FIGHTS, DEFAULT_SEED, Runner
from engine.forecast.tactics import ENEMY
from engine.forecast.tally import Tally
from engine.record.apply import apply
from engine.record.events import PhaseSet
from engine.record.history import History
from engine.record.state import State
from engine.rules.loader import rules_event
from screens.widgets.forecast_text import forecast_lines
from screens.widgets.spans import safe
from tui.catalog import Books
from tui.reports import read_fight


def forecast(name: str, fights: int | None, rules: str | None, seed: int | None, as_json: bool) -> None:
    """The save is only read. Other `rules` hold for this forecast alone."""
    fights, seed = DEFAULT_FIGHTS if fights is None else fights, DEFAULT_SEED if seed is None else seed
    runner = Runner(fights, seed)
    reading = read_fight(name)
    state = _undecided(reading.history)
    if rules is not None:
        state = apply(state, rules_event(Books().ruleset(rules)))
    lineup = line_up(state, Books())
    findings = Findings(lineup, _with_progress(runner, lineup, fights))
    if as_json:
        print(json.dumps({"seed": seed, **findings.as_data()}))
        return
    start = f"from round {state.round}" if state.phase == "combat" else "from the start"
    print(safe(f"{reading.name} · {state.rules_name} · {fights:,} fights {start} · 95% intervals") + "\n")
    for line in forecast_lines(findings, min(100, shutil.get_terminal_size().columns)):
        print("".join(safe(text) for text, _ in line).rstrip())


def _undecided(history: History) -> State:
    """The fight as it stands. One that a side has already won is taken from just before it last began."""
    if not all(standing(history.state, side) for side in ENEMY):
        for entry in reversed(history.path()):
            if PhaseSet("combat") in entry.events:
                return history.state_at(entry.parent or 0)
    return history.state


def _with_progress(runner: Runner, lineup: Lineup, fights: int) -> Tally:
    tally, shown = Tally(), ""
    try:
        with closing(runner.play(lineup)) as tallies:
            for tally in tallies:
                if sys.stderr.isatty():
                    shown = f"{tally.fights:,} of {fights:,} fights. Ctrl+C cancels."
                    print(f"\r{shown}", end="", file=sys.stderr, flush=True)
    finally:
        if shown:
            print(f"\r{' ' * (len(shown) + 2)}\r", end="", file=sys.stderr, flush=True)
    return tally
