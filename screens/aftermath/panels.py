"""The panels of the aftermath screen."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Size
from textual.message import Message

from engine.record.state import State
from engine.rules.schema import Rules
from screens.aftermath import tally
from screens.widgets.canvas import Panel
from screens.widgets.spans import Line, marked, wrap


class Earnings(Panel):
    DEFAULT_CSS = "Earnings { height: auto; max-height: 6; }"
    _lines: list[Line] = []

    def show(self, state: State) -> None:
        self._lines = tally.earnings(state)
        self.set_titles(f"The fight is over, in round {state.round}")
        self.refresh(layout=True)
        self.redraw()

    def content(self, width: int) -> list[Line]:
        return [part for line in self._lines for part in wrap(line, width, indent=2)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.content(width - 2))


class PartyLeft(Panel):
    """What each of the party has left, in brief if need be. The view follows whoever is `selected`."""

    @dataclass
    class Clicked(Message):
        who: int

    _shown: tuple[State, Rules] | None = None
    _selected: int | None = None
    _follow = False
    _who_at: list[int] = []

    def show(self, state: State, rules: Rules, selected: int | None) -> None:
        self._shown, self._selected, self._follow = (state, rules), selected, True
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if self._shown is None or not (party := tally.the_party(self._shown[0])):
            self._who_at = []
            return self.saying("Nobody is on the party's side.", width)
        for brief in (False, True):
            rows = [
                (each.id, line)
                for each in party
                for line in tally.member_lines(each, party, *self._shown, width - 2, brief)
            ]
            if len(rows) <= height:
                break
        own = [at for at, (who, _) in enumerate(rows) if who == self._selected]
        if own and self._follow:
            self.top = min(max(self.top, own[-1] - height + 1), own[0])
        self._follow = False
        self.settle(len(rows), height)
        rows = rows[self.top : self.top + height]
        self._who_at = [who for who, _ in rows]
        room = width - (self.total > height)
        return self.framed([marked(line, room, who == self._selected) for who, line in rows], width, height)

    def on_click(self, event: events.Click) -> None:
        y = self.line_at(event)
        if y is not None and y < len(self._who_at):
            self.post_message(self.Clicked(self._who_at[y]))
