"""The menu for the map as a whole. Each choice ends in a command line."""

from collections.abc import Callable

from textual import on
from textual.widgets import Input

from engine.grid.boards import FIRST_SIZE
from engine.limits import MAX_MAP_SIDE
from engine.record.state import State
from engine.terms import LIGHTS
from engine.text import quote
from screens.base import Page
from screens.dialogs import Ask, Choice, Pick, narrowed
from screens.pickfile import PickFile

_SIZE_HINT = f"Columns and rows, up to {MAX_MAP_SIDE}x{MAX_MAP_SIDE}."


class _Menu(Pick[str]):
    """Its key also begins lines such as `fireball`, so it gives way to text that is none of its choices."""

    def __init__(self, choices: list[Choice[str]], go_on: Callable[[str], None]) -> None:
        super().__init__("The map", choices)
        self._go_on = go_on

    @on(Input.Changed)
    def _typed(self, event: Input.Changed) -> None:
        if not narrowed(self._all, event.value) and self.app.screen is self:
            self.action_back()
            self._go_on(event.value)


def ask_about_the_map(
    page: Page, state: State, perform: Callable[[str], object], go_on: Callable[[str], None]
) -> None:
    """`go_on` is given what was typed into the menu, if that is the rest of a command line."""
    choices = [
        Choice("map load", "Load a text file", ". clear  # wall  : difficult  ~ water"),
        Choice("map new", "New blank map"),
        *(
            [Choice("map size", "Resize"), Choice("map clear", "Play on without a map")]
            if state.board
            else []
        ),
        *(Choice(f"light {light}", f"Light everywhere: {light}") for light in LIGHTS if light != state.light),
    ]
    width, height = (state.board.width, state.board.height) if state.board else FIRST_SIZE

    def picked(command: str) -> None:
        if command == "map load":
            page.ask(
                PickFile("Load a map", (".txt", ".map")),
                lambda path: perform(f"{command} {quote(str(path))}"),
            )
        elif command in ("map new", "map size"):
            ask = Ask("The map's size", f"{width}x{height}", hint=_SIZE_HINT)
            page.ask(ask, lambda size: perform(f"{command} {size}"))
        else:
            perform(command)

    page.ask(_Menu(choices, go_on), picked)
