"""The GM's log. Only the lines in view are ever wrapped, and undo only moves where the log ends."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple
from rich.cells import cell_len
from textual import events
from textual.binding import Binding
from textual.message import Message

from engine.record.events import Said, Stress, Tone
from engine.record.history import History
from screens.widgets import log_digest
from screens.widgets.canvas import Panel
from screens.widgets.log_folds import folded, without_idle_turns
from screens.widgets.spans import Line, Span, fit_line, paragraphs, width_of, wrap

OPEN_KEY = ">"
_UNFINISHED = -1
# The last entry's reminders are shown whole up to so many lines, since an instruction comes at the end.
_SHORT_REMINDER = 3
_LEAST_FOR_A_DIGEST, _LEAST_FOR_A_HEAD = 2, 4
_SUMS_UP, _FLEETING = attrgetter("sums_up"), attrgetter("fleeting")
_MORE: Span = (f" {OPEN_KEY} more", "bold primary")
_TONES: dict[Tone, Span] = {
    "action": ("", ""),
    "result": ("  ", ""),
    "turn": ("", "bold accent"),
    "warning": ("! ", "warn"),
    "reminder": ("» ", "secondary"),
    "note": ("✎ ", "italic"),
}
# Dice recede and outcomes stand out, so that the eye finds the result in a line of working.
_STRESSES: dict[Stress, str] = {"dice": "muted", "good": "good", "crit": "accent", "bad": "bad"}


class LogFilter(NamedTuple):
    """Keeps the lines about one creature, those with some text, or both."""

    who: int | None = None
    text: str = ""

    def keeps(self, said: Said) -> bool:
        return (self.who is None or self.who in said.about) and self.text.casefold() in said.text.casefold()


class _Row(Struct):
    entry: int
    said: Said
    number: str


class Log(Panel):
    """The lines from the root to a tip. It follows the tail until it is scrolled back.

    A reminder takes one line, a group's action its totals, and the last entry no more than the view,
    until a click or a key opens them.
    """

    BINDINGS = [Binding("greater_than_sign", "toggle_all", show=False)]

    class Picked(Message):
        """The GM clicked a line of this entry."""

        def __init__(self, entry: int) -> None:
            super().__init__()
            self.entry = entry

    def __init__(
        self, *, empty: str = "Nothing has happened yet.", id: str | None = None, focusable: bool = False
    ) -> None:
        super().__init__(id=id, focusable=focusable)
        self.empty = empty
        self._history: History | None = None
        self._tip = 0
        self._filter = LogFilter()
        self._rows: list[_Row] = []
        # The entries that `_rows` was made from, in order, each with the count of rows up to its end.
        self._ends: dict[int, int] = {}
        # The last row in view and how many of its lines are below the view. None follows the tail.
        self._foot: tuple[int, int] | None = None
        self._row_at: list[int] = []
        self._opened: set[int] = set()
        self._unfinished: list[_Row] = []
        self._digested: int | None = None  # The first row of the last entry, while that is shown in brief.
        self.set_titles("Log")

    def show(self, history: History, tip: int | None = None, unfinished: Sequence[Said] = ()) -> None:
        """Show the fight up to `tip`, or up to its head, and then what a half-finished action has said."""
        tip = history.cursor.head if tip is None else tip
        if history is not self._history:
            self._rows, self._ends = [], {}
        if tip != self._tip:
            self._opened.discard(_UNFINISHED)
            self._forget_if_fleeting(history, self._tip)
            self._forget_if_fleeting(history, tip)
        if history is not self._history or tip != self._tip or unfinished or self._unfinished:
            self._foot = None
        self._unfinished = [_Row(_UNFINISHED, said, "" if n else "…") for n, said in enumerate(unfinished)]
        self._history, self._tip = history, tip
        self._reach(history, tip)
        self.redraw()

    def _forget_if_fleeting(self, history: History, entry: int) -> None:
        """Such an entry has other rows while it is the last."""
        if entry in self._ends and any(map(_FLEETING, history.entries[entry].log)):
            while entry in self._ends:
                self._ends.popitem()

    def narrow(self, who: int | None = None, text: str = "") -> None:
        """Keep only the lines about a creature, or those with some text. With neither, keep all."""
        self._filter = LogFilter(who, text)
        history, self._history = self._history, None
        if history is not None:
            self.show(history, self._tip)

    def toggle_all(self) -> bool:
        """Open all that is folded in view, or else close what is open. Says whether there was either."""
        closed = {self._row(row).entry for row in self._row_at if self._is_folded(row)}
        if not (closed or self._opened):
            return False
        self._open(self._opened | closed if closed else set())
        return True

    def action_toggle_all(self) -> None:
        self.toggle_all()

    def _is_folded(self, row: int) -> bool:
        if row == self._digested:
            return True
        return row < self._count and self._lines(row, self.size.width - 1)[-1][-1] == _MORE

    def _open(self, entries: set[int]) -> None:
        """The entry at the foot of the view stays there."""
        at = self._foot and self._row(self._foot[0]).entry
        self._opened, self._rows, self._ends = entries, [], {}
        if self._history is not None:
            self._reach(self._history, self._tip)
        self._foot = (self._ends[at] - 1, 0) if at is not None and at in self._ends else None
        self.redraw()

    def _reach(self, history: History, tip: int) -> None:
        missing = []
        at: int | None = tip
        while at is not None and at not in self._ends:
            missing.append(history.entries[at])
            at = missing[-1].parent
        if not missing:
            return
        while self._ends and next(reversed(self._ends)) != at:
            self._ends.popitem()
        del self._rows[0 if at is None else self._ends[at] :]
        narrowed = self._filter != LogFilter()
        for entry in reversed(missing):
            kept = list(filter(self._filter.keeps, entry.log)) if narrowed else without_idle_turns(entry.log)
            if not narrowed and any(map(_SUMS_UP, kept)) and entry.id not in self._opened:
                kept = folded(entry)
            if entry.id != tip and not self._filter.text:
                kept = [said for said in kept if not said.fleeting] or kept
            number = f"#{len(self._ends)}" if self._ends else ""
            self._rows += [_Row(entry.id, said, "" if n else number) for n, said in enumerate(kept)]
            self._ends[entry.id] = len(self._rows)

    @property
    def _count(self) -> int:
        return self._ends.get(self._tip, 0) + len(self._unfinished)

    def _row(self, row: int) -> _Row:
        finished = self._ends.get(self._tip, 0)
        return self._rows[row] if row < finished else self._unfinished[row - finished]

    def _lines(self, row: int, width: int) -> list[Line]:
        entry, said, number = astuple(self._row(row))
        is_open = (
            entry in self._opened
            or bool(self._filter.text)
            or (said.sums_up and self._filter.who is not None)
        )
        return _wrapped(said, number.rjust(self._gutter), entry == self._tip, width, is_open)

    def draw(self, width: int, height: int) -> list[Line]:
        count = self._count
        self._row_at, self._digested = [], None
        if not count:
            empty = self.empty if self._filter == LogFilter() else "No line up to here matches."
            return self.saying(empty, width)
        last, below = self._foot or (count - 1, 0)
        shown: list[tuple[int, Line]] = []
        row = last
        while row >= 0 and len(shown) < height + below:
            shown[:0] = [(row, line) for line in self._lines(row, width - 1)]
            row -= 1
        # Scrolled past the top: fill the view downward instead.
        while len(shown) < height and last < count - 1:
            last += 1
            shown += [(last, line) for line in self._lines(last, width - 1)]
            below = len(shown)
        below = min(below, max(0, len(shown) - height))
        self._foot = None if (last, below) == (count - 1, 0) else (last, below)
        above = row + 1 + max(0, len(shown) - below - height)
        shown = shown[: len(shown) - below][-height:]
        if self._foot is None and shown and (digest := self._digest(width - 1, height)):
            shown = digest
        self._row_at = [row for row, _ in shown]
        # Rows out of view count as one line each, which is near enough for a scroll bar.
        self.top, self.total = above, above + len(shown) + below + count - 1 - last
        return self.framed([line for _, line in shown], width, height)

    def _digest(self, width: int, height: int) -> list[tuple[int, Line]]:
        """The last entry's first line and what matters most of the rest, if it would scroll itself away.

        In a very short log, its first line gives way to what came of it.
        """
        history = self._history
        if history is None or (first := self._start_of_a_tall_entry(history, width, height)) is None:
            return []
        entry = history.entries[self._tip]
        asides = set(log_digest.opening_asides(entry))
        lead = next((row for row in range(first, self._count) if self._rows[row].said not in asides), first)
        rows = range(lead + 1, self._count)
        ranks = log_digest.ranks(entry, [self._rows[row].said for row in rows])
        # No more than the view holds of any one rank could be shown, so the rest are not wrapped.
        foremost = sorted(zip(ranks, rows, strict=True), key=lambda e: (e[0], -e[1]))[:height]
        parts = [(rank, row, self._lines(row, width)) for rank, row in sorted(foremost, key=itemgetter(1))]
        tally = log_digest.tally(history, entry)
        has_a_head = height >= _LEAST_FOR_A_HEAD
        if not (tally or has_a_head):
            return []
        if tally:
            lines = _wrapped(tally, " " * self._gutter, True, width, True)
            has_a_head = has_a_head or len(lines) + log_digest.count_pressing(ranks) < height
            if not has_a_head:
                lines = _wrapped(tally, self._rows[first].number.rjust(self._gutter), True, width, True)
            parts.insert(0, (log_digest.TALLY_RANK, first, lines))
        number = self._rows[first].number.rjust(self._gutter)
        head = _wrapped(self._rows[lead].said, number, True, width, False)[0]
        shown = [(first, _with_more([span for span in head if span != _MORE], width))] if has_a_head else []
        self._digested = first
        return shown + _cut_to_fit(parts, width, height - len(shown))

    def _start_of_a_tall_entry(self, history: History, width: int, height: int) -> int | None:
        """The last entry's first row, if it is taller than the log and the GM has not asked for it whole."""
        is_as_asked = self._unfinished or self._tip in self._opened or self._filter != LogFilter()
        if is_as_asked or height < _LEAST_FOR_A_DIGEST:
            return None
        parent, count = history.entries[self._tip].parent, self._count
        first = count if parent is None else self._ends.get(parent, count)
        latest = range(max(first, count - height - 1), count)
        fits = count - first < 2 or sum(len(self._lines(row, width)) for row in latest) <= height
        return None if fits else first

    @property
    def _gutter(self) -> int:
        return max(3, len(str(self._tip)) + 1)

    def scroll_lines(self, lines: int) -> None:
        if not self._count:
            return
        width = self.size.width - 1
        row, below = self._foot or (self._count - 1, 0)
        below -= lines
        while row > 0 and below >= len(self._lines(row, width)):
            below -= len(self._lines(row, width))
            row -= 1
        while row < self._count - 1 and below < 0:
            row += 1
            below += len(self._lines(row, width))
        self._foot = (row, max(0, below))
        self.redraw()

    def scroll_share(self, share: float) -> None:
        self._foot = (round(share * (self._count - 1)), 0) if self._count else None
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        y = self.line_at(event)
        if y is None or y >= len(self._row_at):
            return
        entry, said, _ = astuple(self._row(self._row_at[y]))
        if self._is_folded(self._row_at[y]):
            self._open(self._opened | {entry})
        elif entry in self._opened and (said.sums_up or said.tone == "reminder"):
            self._open(self._opened - {entry})
        elif entry != _UNFINISHED:
            self.post_message(self.Picked(entry))


def _cut_to_fit(parts: list[tuple[int, int, list[Line]]], width: int, height: int) -> list[tuple[int, Line]]:
    """Each part is a rank, a row and its lines. One that is cut short says that there is more."""
    shares = log_digest.kept([(rank, len(lines)) for rank, _, lines in parts], height)
    shown = []
    for (_, row, lines), share in zip(parts, shares, strict=True):
        cut = [_with_more(lines[share - 1], width)] if 0 < share < len(lines) else []
        shown += [(row, line) for line in (*lines[: share - len(cut)], *cut)]
    return shown


def _with_more(line: Line, width: int) -> Line:
    return [*fit_line(line, min(width_of(line), width - len(_MORE[0]))), _MORE]


@lru_cache(maxsize=512)
def _wrapped(said: Said, number: str, latest: bool, width: int, is_open: bool) -> list[Line]:
    glyph, colour = _TONES[said.tone]
    room = width - len(number) - 2 - len(glyph)
    if said.tone in ("action", "result"):
        body = [line for part in _stressed(said) for line in wrap(part, room, indent=2)]
    else:
        body = paragraphs(said.text, room, colour)
    is_long = said.tone == "reminder" and len(body) > (_SHORT_REMINDER if latest else 1)
    if not is_open and (said.sums_up or is_long):
        *whole, last = body if said.sums_up else [[(said.text, colour)]]
        body = [*whole, [*fit_line(last, room - len(_MORE[0])), _MORE]]
        if said.sums_up and width_of(last) > room - len(_MORE[0]):
            body = [*whole, last, [_MORE]]
    if said.tone == "turn" and len(body) == 1:
        body[0].append((" " + "─" * (room - cell_len(said.text) - 2), "faint"))
    margin = (f" {number} ", "bold primary" if latest else "muted")
    blank = (" " * (len(margin[0]) + len(glyph)), "")
    return [[margin, (glyph, f"bold {colour}"), *body[0]], *([blank, *line] for line in body[1:])]


def _stressed(said: Said) -> list[Line]:
    """Each line of the text, coloured by its spans. Whatever a save says they are, all the text is shown."""
    pieces: Line = []
    at = 0
    for start, end, stress in said.spans:
        if at <= start < end:
            pieces += [(said.text[at:start], ""), (said.text[start:end], _STRESSES[stress])]
            at = end
    lines: list[Line] = [[]]
    for text, colour in [*pieces, (said.text[at:], "")]:
        first, *rest = text.split("\n")
        lines[-1].append((first, colour))
        lines += [[(part, colour)] for part in rest]
    return lines
