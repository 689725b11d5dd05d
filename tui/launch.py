"""The subcommands that open the app. A fight is opened first, so that a refusal is one plain line."""

import sys
from collections.abc import Callable

from engine.errors import Refusal
from saves import fights
from saves.settings import load_settings
from screens.live import WHICH_EDITION
from tui.app import Roundkeeper
from tui.collector import for_good
from tui.opening import DEFAULT_RULES, open_or_create


def _need_a_terminal() -> None:
    # Textual draws on standard error.
    if not all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise Refusal("The app needs a terminal. For a script or a pipe, use: roundkeeper run -")


def _run(app: Roundkeeper) -> int:
    app.run()
    if app.crash_log is not None:
        raise Refusal(f"The screen failed. The fight is saved as you last saw it. See {app.crash_log}")
    return app.return_code or 0


def _opened(opening: Callable[[Roundkeeper], object]) -> int:
    """A refusal while the first screen is made closes the app again, and is told after it."""
    refusals: list[Refusal] = []

    def first_screen(app: Roundkeeper) -> None:
        try:
            opening(app)
        except Refusal as refusal:
            refusals.append(refusal)
            app.exit()

    status = _run(Roundkeeper(first_screen))
    if refusals:
        raise refusals[0]
    return status


def home() -> int:
    _need_a_terminal()
    return _run(Roundkeeper())


def demo() -> int:
    _need_a_terminal()
    return _opened(Roundkeeper.demo)


def play(name: str, rules: str | None) -> int:
    _need_a_terminal()
    settings = load_settings()
    has_played = settings.edition_asked or fights.exists(name) or fights.listing()
    first = not (rules or has_played) and settings.rules == DEFAULT_RULES
    with for_good():
        saved = open_or_create(name, rules, settings.rules)
    with saved:
        # A dialog would take the keys of a GM who came to type.
        saved.notices += [WHICH_EDITION] if first else []
        return _opened(lambda app: app.take_up(saved))


def replay(reading: fights.Reading) -> int:
    _need_a_terminal()
    return _opened(lambda app: app.show_reading(reading))


def watch(name: str | None) -> int:
    from screens.watch import WatchScreen

    if name is None and not fights.listing():
        raise Refusal("There is no fight to watch yet. Start one in another terminal first.")
    fight = None if name is None else fights.Follower(fights.completed(name)).name
    _need_a_terminal()
    return _opened(lambda app: app.push_screen(WatchScreen(fight)))
