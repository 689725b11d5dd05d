"""A row of small buttons, for the mouse and for the arrow keys. It wraps if it must."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.geometry import Size

from screens.widgets.canvas import Canvas
from screens.widgets.spans import Line, fit_line, inked, width_of


class Button(NamedTuple):
    """`lead` is the key that does the same, or the name of a setting. `lit` marks the one that matters."""

    lead: str
    label: str
    press: Callable[[], object]
    lit: bool = False

    @property
    def line(self) -> Line:
        lead = f" {self.lead}" if self.lead else ""
        if self.lit:
            return [(f"{lead} {self.label} ", "bold primary reverse")]
        return [(lead, "bold primary"), (f" {self.label} ", "")]


def setting(name: str, value: str, press: Callable[[], object]) -> Button:
    return Button("", f"{name} ‹{value}›".strip(), press)


class Buttons(Canvas):
    DEFAULT_CSS = "Buttons { height: auto; }"
    FOCUS_ON_CLICK = False
    BINDINGS = [
        Binding("left", "move(-1)", show=False),
        Binding("right", "move(1)", show=False),
        Binding("enter,space", "press", show=False),
    ]

    def __init__(self, *, focusable: bool = True, last_at_right: bool = False, id: str | None = None) -> None:
        super().__init__(id=id)
        self.can_focus = focusable
        self._buttons: Sequence[Button] = ()
        self._index = 0
        self._last_at_right = last_at_right

    def show(self, *buttons: Button) -> None:
        self._buttons = buttons
        self._index = min(self._index, max(0, len(buttons) - 1))
        if self._lines_needed(self.size.width) != self.size.height:
            self.refresh(layout=True)
        self.redraw()

    def _places(self, width: int) -> Iterator[tuple[int, int, Button]]:
        x = y = 0
        for button in self._buttons:
            cells = width_of(button.line)
            if x and x + cells > width:
                x, y = 0, y + 1
            if self._last_at_right and button is self._buttons[-1]:
                x = max(x, width - cells)
            yield x, y, button
            x += cells

    def _lines_needed(self, width: int) -> int:
        return 1 + max((y for _, y, _ in self._places(width)), default=0)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._lines_needed(width)

    def draw(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = [[] for _ in range(self._lines_needed(width))]
        for at, (x, y, button) in enumerate(self._places(width)):
            chosen = self.has_focus and at == self._index
            lines[y].append((" " * (x - width_of(lines[y])), ""))
            lines[y] += inked(button.line, "bold underline selected") if chosen else button.line
        return [fit_line(line, width) for line in lines]

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self.redraw()

    def action_move(self, step: int) -> None:
        self._index = (self._index + step) % max(1, len(self._buttons))
        self.redraw()

    def focus_last(self) -> None:
        self._index = len(self._buttons) - 1
        self.focus()

    def action_press(self) -> None:
        if self._buttons:
            self._buttons[self._index].press()

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        for x, y, button in list(self._places(self.size.width)):
            if at is not None and y == at.y and x <= at.x < x + width_of(button.line):
                button.press()
