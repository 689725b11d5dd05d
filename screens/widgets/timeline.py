"""A fight's length as a track that can be clicked or dragged, with its rounds marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from textual import events
from textual.message import Message

from screens.widgets.canvas import Canvas
from screens.widgets.spans import Line, runs

_MARGIN = 2


@dataclass
class Sought(Message):
    """The GM pointed at this step of the fight."""

    step: int


@dataclass(frozen=True)
class Axis:
    """Spreads the steps from `first` to `last` over `width` columns."""

    last: int
    width: int
    first: int = 0

    def column(self, step: int) -> int:
        return round(max(0, step - self.first) * (self.width - 1) / max(1, self.last - self.first))

    def step(self, column: int) -> int:
        along = round(column * (self.last - self.first) / max(1, self.width - 1))
        return min(self.last, self.first + max(0, along))

    def labels(self, rounds: Mapping[int, int]) -> str:
        """`R1`, `R2`... each where its round begins, leaving out those that have no room."""
        text = ""
        for step, number in rounds.items():
            label = f"R{number}"
            column = min(self.column(step), self.width - len(label))
            if column >= len(text):
                text = text.ljust(column) + label + " "
        return text[: self.width]


class Timeline(Canvas):
    DEFAULT_CSS = "Timeline { height: 2; pointer: pointer; }"
    _last = 0
    _step = 0
    _rounds: Mapping[int, int] = {}
    _marks: Sequence[int] = ()
    # The round labels and the track's marks, as drawn for one width.
    _scale: tuple[int, str, dict[int, str]] | None = None

    def lay_out(self, last: int, rounds: Mapping[int, int], marks: Sequence[int]) -> None:
        """`rounds` maps a step to the round that it begins, and `marks` are steps to point out."""
        self._last, self._rounds, self._marks, self._scale = last, rounds, marks, None

    def show(self, step: int) -> None:
        self._step = step
        self.redraw()

    @property
    def _axis(self) -> Axis:
        return Axis(self._last, max(1, self.size.width - 2 * _MARGIN))

    def draw(self, width: int, height: int) -> list[Line]:
        axis = self._axis
        if self._scale is None or self._scale[0] != width:
            # Ticks closer than this would hide the track.
            sparse = len(self._rounds) * 3 < axis.width
            marks = {axis.column(step): "┿" for step in self._rounds if sparse}
            marks |= {axis.column(step): "◆" for step in self._marks}
            self._scale = (width, axis.labels(self._rounds), marks)
        _, labels, marks = self._scale
        now = axis.column(self._step)
        cells = []
        for column in range(axis.width):
            mark = marks.get(column, "━")
            if column == now:
                cells.append(("█", "accent"))
            elif mark == "◆":
                cells.append((mark, "secondary"))
            else:
                cells.append((mark, "primary") if column < now else ({"━": "─", "┿": "┼"}[mark], "muted"))
        margin = (" " * _MARGIN, "")
        return [[margin, (labels, "muted")], [margin, *runs(cells)]]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()
        self.post_message(Sought(self._axis.step(event.x - _MARGIN)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self.post_message(Sought(self._axis.step(event.x - _MARGIN)))

    def on_mouse_up(self) -> None:
        self.release_mouse()
