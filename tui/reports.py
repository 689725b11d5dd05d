"""The subcommands that print something and stop."""

import json
import sys

from engine.errors import Refusal
from engine.record.apply import fold
from engine.record.state import State
from engine.report import report
from engine.rules.loader import to_toml
from saves import fights
from saves.home import rules_folder
from tui.catalog import Books, rule_choices
from tui.demo import finished_demo
from tui.script import print_log


def read_fight(name: str) -> fights.Reading:
    if name.casefold() == "demo" and not fights.exists(name):
        return finished_demo()
    reading = fights.read(fights.completed(name))
    for notice in reading.notices:
        print(f"roundkeeper: {notice}", file=sys.stderr)
    return reading


def replay(name: str, as_json: bool) -> None:
    """The replay screen on a terminal, and otherwise the log."""
    if not as_json and sys.stdout.isatty():
        from tui import launch

        launch.replay(read_fight(name))
        return
    state = State()
    for entry in read_fight(name).history.path():
        state = fold(entry.events, state)
        if not as_json:
            print_log(entry.events)
        elif entry.parent is not None:
            print(
                json.dumps({"entry": entry.id, "command": entry.command.line, **report(state, entry.events)})
            )


def list_fights() -> None:
    from rich.cells import cell_len

    rows = fights.listing()
    if not rows:
        print("No saved fights yet. Try: roundkeeper demo")
    width = max((cell_len(row.name) for row in rows), default=0)
    for row in rows:
        moment = f"round {row.round}" if row.phase == "combat" else row.phase
        details = row.problem or f"{moment:<10}  {row.creatures:>3} creatures  {row.rules}"
        print(f"{row.name}{' ' * (width - cell_len(row.name))}  {row.modified:%Y-%m-%d %H:%M}  {details}")


def export_fight(name: str, file: str, player_safe: bool, overwrite: bool) -> None:
    from saves.export import FileInTheWay, export

    reading = read_fight(name)
    try:
        print(f"Wrote {export(reading.name, reading.history, file, player_safe, overwrite)}")
    except FileInTheWay:
        raise Refusal(f"{file} already exists. Choose another name, or add --overwrite.") from None


def rules(action: str | None, name: str | None) -> None:
    if action is None:
        choices = rule_choices()
        width = max(len(each) for each, _ in choices)
        for each, summary in choices:
            print(f"{each:<{width}}  {summary}")
        print(f"\nHouse rules in {rules_folder()} are listed here too.")
    elif name is None:
        raise Refusal("Say which ruleset: roundkeeper rules show 5e")
    else:
        # Bytes, because TOML is UTF-8 whatever the terminal's encoding is.
        sys.stdout.buffer.write(to_toml(Books().ruleset(name).rules).encode())
