"""A list with one row selected, at a cost that does not grow with its length."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.message import Message

from screens.widgets.canvas import Panel
from screens.widgets.spans import Line, marked

Item = TypeVar("Item")


class Rows(Panel, Generic[Item]):
    """`row(item, width)` draws an item, and `empty` says what to do when there are none."""

    BINDINGS = [Binding("enter", "choose", show=False)]

    @dataclass
    class Changed(Message):
        """The selection moved to `item`, which is None in an empty list."""

        rows: "Rows[Any]"
        item: Any

        @property
        def control(self) -> "Rows[Any]":
            return self.rows

    @dataclass
    class Chosen(Message):
        """Enter, or a click on a row."""

        rows: "Rows[Any]"
        item: Any

        @property
        def control(self) -> "Rows[Any]":
            return self.rows

    def __init__(
        self,
        row: Callable[[Item, int], Line],
        *,
        empty: str = "",
        one_click: bool = False,
        lasting: bool = False,
        id: str | None = None,
        focusable: bool = True,
    ) -> None:
        """It takes a double click to choose a row, unless `one_click`.

        The selection shows only while the list has the focus, unless it is `lasting` or cannot take it.
        """
        super().__init__(id=id, focusable=focusable)
        self.items: Sequence[Item] = ()
        self.index = 0
        self.empty = empty
        self._row = row
        self._one_click = one_click
        self._lasting = lasting or not focusable
        self._follow = True

    @property
    def current(self) -> Item | None:
        return self.items[self.index] if self.items else None

    def show(self, items: Sequence[Item], index: int | None = None) -> None:
        self.items = items
        self.select(self.index if index is None else index)

    def select(self, index: int) -> None:
        self.index = max(0, min(index, len(self.items) - 1))
        self._follow = True
        self.redraw()
        self.post_message(self.Changed(self, self.current))

    def draw(self, width: int, height: int) -> list[Line]:
        if self._follow or self.size != self._drawn_for:
            self.top = min(max(self.top, self.index - height + 1), self.index)
            self._follow = False
        self.settle(len(self.items), height)
        if not self.items:
            return self.saying(self.empty, width)
        room = width - (self.total > height)
        lit = self.has_focus or self._lasting
        lines = [
            marked(self._row(self.items[at], width - 2), room, lit and at == self.index)
            for at in range(self.top, min(self.total, self.top + height))
        ]
        return self.framed(lines, width, height)

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self.redraw()

    def action_move(self, lines: int) -> None:
        self.select(self.index + lines)

    def action_jump(self, share: float) -> None:
        self.select(round(share * len(self.items)))

    def action_choose(self) -> None:
        if self.items:
            self.post_message(self.Chosen(self, self.current))

    def on_click(self, event: events.Click) -> None:
        y = self.line_at(event)
        if y is not None and self.top + y < len(self.items):
            self.select(self.top + y)
            if event.chain == (1 if self._one_click else 2):
                self.action_choose()
