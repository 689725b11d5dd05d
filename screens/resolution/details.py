"""A list of fields whose rarer rows are folded into one."""

from collections.abc import Callable, Sequence

from textual import events
from textual.binding import Binding

from screens.dialogs import Choice
from screens.resolution.menu_item import AND, Leading, Several
from screens.widgets.fields import Field, Fields
from screens.widgets.pick_several import PickSeveral

_MORE_KEY = "?"


class Details(Fields):
    """`?`, or the row that stands for them, unfolds the rest. `takes_key` sees each character first."""

    BINDINGS = [Binding("tab", "tab(1)", show=False), Binding("shift+tab", "tab(-1)", show=False)]

    def __init__(self, takes_key: Callable[[str], bool] = lambda _: False) -> None:
        super().__init__()
        self._takes_key = takes_key
        self._more = Field("more", "", "button", note=_MORE_KEY)
        self._parts: tuple[Sequence[Field], Sequence[Field], Sequence[Field]] = ((), (), ())
        self._unfolded = False

    def clear(self) -> None:
        self.items, self._unfolded = (), False

    def lay_out(
        self, shown: Sequence[Field], rest: Sequence[Field], last: Sequence[Field] = (), start: int = 0
    ) -> None:
        """The selection stays on its row, or else goes to `start`."""
        self._parts, current = (shown, rest, last), self.current
        self._more.label = "Fewer" if self._unfolded else f"{len(rest)} more"
        rows = [*shown, *([self._more] if rest else []), *(rest if self._unfolded else []), *last]
        self.show(rows, next((n for n, row in enumerate(rows) if current and row.key == current.key), start))

    def _fold(self) -> None:
        self._unfolded = not self._unfolded
        self.lay_out(*self._parts)
        self.go_to(self._more)
        if self._unfolded:
            self.top = self.index
            self.redraw()

    def go_to(self, field: Field) -> None:
        self.action_move(
            next((n for n, row in enumerate(self.items) if row is field), self.index) - self.index
        )

    def action_tab(self, step: int) -> None:
        """Through the rows of a form that is typed in, since keys that reach the bar join its line."""
        if any(each.kind == "text" for each in self.items) and 0 <= self.index + step < len(self.items):
            self.action_move(step)
        elif step > 0:
            self.screen.focus_next()
        else:
            self.screen.focus_previous()

    def press(self, field: Field) -> None:
        if field is self._more:
            self._fold()
        elif isinstance(field, Several):
            self.app.push_screen(
                PickSeveral(field.label, [Choice(each, each) for each in field.choices[1:]], field.ticked),
                lambda ticked: None if ticked is None else self._set(field, AND.join(ticked)),
            )
        else:
            super().press(field)

    def action_choose(self) -> None:
        if self.current is self._more:
            self._fold()
        elif isinstance(self.current, Leading) and self._typed and not self.items[self.index + 1].value:
            self.action_move(1)
        else:
            super().action_choose()

    def on_key(self, event: events.Key) -> None:
        if event.character == _MORE_KEY and self._parts[1]:
            self._fold()
        elif not (event.character and self._takes_key(event.character)):
            return
        event.stop()
        event.prevent_default()
