"""The bases of our widgets. Each draws only the lines in view, and repaints only those that changed.

They scroll by themselves because Textual's scrolling lays the screen out again whenever content grows.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.color import Color
from textual.content import Content
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from screens.widgets.colours import Colours
from screens.widgets.spans import Line, Span, fit_line, paragraphs, runs, safe

WHEEL_LINES = 2


class Canvas(Widget):
    """A subclass writes `draw`, and calls `redraw` when what it shows has changed."""

    ALLOW_SELECT = False
    _colours: Colours | None = None
    _drawn_for: Size | None = None
    _drawn: list[Line] = []
    _titles = ("", "")
    _last_painted: tuple[object, list[Strip]] = (None, [])

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def redraw(self) -> None:
        size = self.size
        if size != self._drawn_for:
            self._drawn_for = None
            self.refresh()
            return
        before, self._drawn = self._drawn, self.draw(*size)
        rows = range(max(len(before), len(self._drawn)))
        changed = [y for y in rows if before[y : y + 1] != self._drawn[y : y + 1]]
        if changed:
            firsts = (y for y in changed if y - 1 not in changed)
            ends = (y + 1 for y in changed if y + 1 not in changed)
            self.refresh(*(Region(0, y, size.width, end - y) for y, end in zip(firsts, ends, strict=True)))

    def refresh(self, *regions: Region, **what: bool) -> Self:
        self._forget(whole=not regions)
        return super().refresh(*regions, **what)

    def _forget(self, whole: bool) -> None:
        """What was painted is out of date: some of its lines, or the `whole` look."""
        self._last_painted = (None, [])

    def set_titles(self, title: str, subtitle: str = "") -> None:
        """Put plain text on the border. Setting it repaints everything, so only a change does."""
        if self._titles != (title, subtitle):
            self._titles = (title, subtitle)
            self.border_title = Content(safe(title)) if title else None
            self.border_subtitle = Content(safe(subtitle)) if subtitle else None

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._colours = None
        self._forget(whole=True)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks this of every widget at every repaint, whether it has changed or not."""
        if self._last_painted[0] != (asked := (crop, self.outer_size)):
            size = self.size
            if size != self._drawn_for:
                self._drawn, self._drawn_for = self.draw(*size), size
            self._last_painted = (asked, self._paint(crop, size))
        return self._last_painted[1]

    def _paint(self, crop: Region, size: Size) -> list[Strip]:
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return Strip(self._segments(self._drawn_at(y)))

    def _drawn_at(self, y: int) -> Line:
        return self._drawn[y] if y < len(self._drawn) else []

    def _segments(self, line: Line) -> list[Segment]:
        if self._colours is None:
            self._colours = Colours(self.app.theme_variables, self.rich_style)
        return [Segment(safe(text), self._colours[colour]) for text, colour in runs(line) if text]


class _Frame(NamedTuple):
    top: Strip
    bottom: Strip
    left: Segment
    right: Segment
    filters: Sequence[LineFilter]
    paper: Color


class Panel(Canvas):
    """A rounded box of lines that scrolls. It has a margin on the left and a scroll bar on the right.

    A subclass writes `content`, or `draw` and the scrolling methods if its lines are too many to list.
    """

    DEFAULT_CLASSES = "panel"
    DEFAULT_CSS = "Panel { width: 1fr; height: 1fr; }"
    BINDINGS = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "jump(0)", show=False),
        Binding("end", "jump(1)", show=False),
    ]
    top = 0
    total = 0
    _frame: _Frame | None = None
    _row_strips: tuple[object, dict[tuple[Span, ...], Strip]] = (None, {})

    def __init__(self, *, id: str | None = None, focusable: bool = False) -> None:
        super().__init__(id=id)
        self.can_focus = focusable

    def _paint(self, crop: Region, size: Size) -> list[Strip]:
        """Textual works the border out afresh for each row, so it does one and the rest borrow its ends.

        A row that was in view last time is not painted again, even if it has moved.
        """
        width, height = size
        if not height or crop != (0, 0, width + 2, height + 2):
            return super()._paint(crop, size)
        if self._frame is None or self._frame.top.cell_length != crop.width:
            top, (left, *_, right) = super()._paint(Region(0, 0, crop.width, 2), size)
            (bottom,) = super()._paint(Region(0, height + 1, crop.width, 1), size)
            self._frame = _Frame(top, bottom, left, right, self.get_line_filters(), self.background_colors[1])
        top, bottom, left, right, filters, paper = self._frame
        look = (left, right, width, self._colours, filters)
        known, rows = self._row_strips[1] if self._row_strips[0] == look else {}, {}
        strips = [top]
        for line in map(self._drawn_at, range(height)):
            if (strip := known.get(key := tuple(line))) is None:
                segments = self._segments(fit_line(line, width))
                for each in filters:
                    segments = each.apply(segments, paper)
                strip = known[key] = Strip([left, *segments, right], crop.width)
            rows[key] = strip
            strips.append(strip)
        self._row_strips = (look, rows)
        return [*strips, bottom]

    def _forget(self, whole: bool) -> None:
        super()._forget(whole)
        if whole:
            self._frame = None

    def content(self, width: int) -> list[Line]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self.content(max(1, width - 2))
        self.settle(len(lines), height)
        return self.framed(
            [[(" ", ""), *line] for line in lines[self.top : self.top + height]], width, height
        )

    def saying(self, advice: str, width: int) -> list[Line]:
        """The lines of an empty panel."""
        self.top = self.total = 0
        return [[(" ", ""), *line] for line in paragraphs(advice, width - 2, "muted")]

    def settle(self, total: int, height: int) -> None:
        """Keep the view inside `total` lines."""
        self.total = total
        self.top = max(0, min(self.top, total - height))

    def framed(self, lines: list[Line], width: int, height: int) -> list[Line]:
        """The lines in view, with the scroll bar if there are more."""
        if self.total <= height:
            return [fit_line(line, width) for line in lines]
        length = max(1, height * height // self.total)
        start = round((height - length) * self.top / (self.total - height))
        bar = [("┃", "muted") if start <= y < start + length else (" ", "") for y in range(height)]
        return [[*fit_line(line, width - 1), mark] for line, mark in zip(lines, bar, strict=False)]

    def scroll_lines(self, lines: int) -> None:
        self.top += lines
        self.redraw()

    def scroll_share(self, share: float) -> None:
        """Go to the top (0), the bottom (1) or between."""
        self.top = round(share * (self.total - self.size.height))
        self.redraw()

    def action_move(self, lines: int) -> None:
        self.scroll_lines(lines)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(1, self.size.height - 1))

    def action_jump(self, share: float) -> None:
        self.scroll_share(share)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.scroll_lines(WHEEL_LINES)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.scroll_lines(-WHEEL_LINES)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._on_bar(event):
            self.capture_mouse()
            self._drag(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._drag(event)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def line_at(self, event: events.MouseEvent) -> int | None:
        """Which line in view the mouse is on, if it is on one."""
        at = event.get_content_offset(self)
        return None if at is None or self._on_bar(event) else at.y

    def _on_bar(self, event: events.MouseEvent) -> bool:
        at = event.get_content_offset(self)
        return at is not None and at.x == self.size.width - 1 and self.total > self.size.height

    def _drag(self, event: events.MouseEvent) -> None:
        y = event.get_content_offset_capture(self).y
        self.scroll_share(min(1, max(0, y / max(1, self.size.height - 1))))
