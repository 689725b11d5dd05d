"""The battle map, drawn at the largest scale that fits. It scrolls when even the smallest does not."""

from dataclasses import dataclass
from typing import Literal

from rich.cells import cell_len
from textual import events
from textual.message import Message

from engine.grid.boards import WALL, holds
from engine.record.board import LIGHTING, TERRAIN, Board, Square, column_name
from screens.widgets.canvas import WHEEL_LINES, Canvas
from screens.widgets.spans import Line, Span, fit, runs
from screens.widgets.tabletop import Overlay, Tabletop, Token
from screens.widgets.vitals import HIDDEN_MARK, SIDE_MARKS

# A square's width and height in cells, largest first.
_SCALES = ((6, 3), (4, 2), (3, 1))
_GROUND = {TERRAIN["difficult"]: (":", "warn-wash"), TERRAIN["water"]: ("~", "primary-wash")}
_SHADES = {
    LIGHTING["dim"]: ("░", "faint"),
    LIGHTING["dark"]: ("▒", "faint"),
    LIGHTING["bright"]: ("'", "accent"),
}
_LIGHT_NAMES = {"bright": "", "dim": " · dim light", "dark": " · dark"}
_MARGIN = 2


class BoardView(Canvas):
    """Keeps the cursor in view, or else every creature.

    If they cannot all fit, it keeps the selected or the active one, and its border names those left out.
    """

    DEFAULT_CLASSES = "panel"
    DEFAULT_CSS = "BoardView { width: 1fr; height: 1fr; }"

    @dataclass
    class Pointed(Message):
        """The mouse on a square. `who` is the creature drawn there."""

        square: Square
        how: Literal["down", "drag", "up"]
        who: int | None = None
        other_button: bool = False

    def __init__(self, *, focusable: bool = False) -> None:
        super().__init__()
        self.can_focus = focusable
        self.tabletop, self.overlay = Tabletop(), Overlay()
        self.cursor: Square | None = None
        self._tokens: dict[Square, Token] = {}
        self._centre: Square | None = None
        self._follow = True
        self._corner: Square = (0, 0)
        self._scale = _SCALES[-1]
        self._gutter = 3
        self._held: Square | None = None
        self._out_of_view: list[str] = []

    def show(self, tabletop: Tabletop, overlay: Overlay | None = None, cursor: Square | None = None) -> None:
        if tabletop != self.tabletop:
            self._follow = self._follow or cursor is None
            # The small are drawn over the large, so that a rider shows on its mount.
            layered = sorted(
                tabletop.tokens, key=lambda t: (t.status != "dead", -t.space.side, t.selected, t.active)
            )
            self._tokens = {square: token for token in layered for square in token.space.squares}
        self.tabletop, self.overlay, self.cursor = tabletop, overlay or Overlay(), cursor
        followed = max(tabletop.tokens, key=lambda token: (token.selected, token.active), default=None)
        centre = cursor or (followed.space.corner if followed else None)
        self._follow, self._centre = self._follow or centre != self._centre, centre
        self._label()
        self.redraw()

    def _label(self) -> None:
        if board := self.tabletop.board:
            beyond = f" · out of view: {' '.join(self._out_of_view)}" if self._out_of_view else ""
            named = ", ".join(name for name, _ in self.tabletop.zones)
            zones = f"+ {named} · " if self.tabletop.zones else ""
            size = f"{board.width}x{board.height}{_LIGHT_NAMES[self.tabletop.light]}"
            self.set_titles(f"Map{beyond}", zones + size)

    @property
    def _framed(self) -> list[Token]:
        """The creatures to keep in view."""
        return [] if self.cursor else [token for token in self.tabletop.tokens if token.status != "dead"]

    def draw(self, width: int, height: int) -> list[Line]:
        board = self.tabletop.board
        if board is None:
            return []
        xs, ys = self._fit(board, width, height)
        beyond = [t.label for t in self._framed if not any(x in xs and y in ys for x, y in t.space.squares)]
        if beyond != self._out_of_view:
            self._out_of_view = beyond
            self.call_later(self._label)
        wide, tall = self._scale
        cursor = self.cursor or (-1, -1)
        ruler: Line = [(" " * (self._gutter - 1), ""), ("◂" if xs.start else " ", "accent")]
        ruler += [(column_name(x).center(wide), _ruler_colour(x == cursor[0])) for x in xs]
        lines = [[*ruler, ("▸" if xs.stop < board.width else "", "accent")]]
        for y in ys:
            cells = [self._cell(board, (x, y)) for x in xs]
            more = "▴" if y == ys.start > 0 else "▾" if y + 1 == ys.stop < board.height else " "
            for n in range(tall):
                named = n == (tall - 1) // 2
                number = fit(str(y + 1) * named, self._gutter - 1, right=True)
                edge = [(number, _ruler_colour(y == cursor[1] and named)), (more if named else " ", "accent")]
                lines.append(edge + runs(span for cell in cells for span in cell[n]))
        return lines

    def _fit(self, board: Board, width: int, height: int) -> tuple[range, range]:
        """Choose the scale, and return the columns and rows in view."""
        self._gutter = max(2, len(str(board.height))) + 1
        room = (width - self._gutter, height - 1)
        least = 1 + max((cell_len(token.label) for token in self.tabletop.tokens), default=0)
        scales = [(max(wide, least), tall) for wide, tall in _SCALES]
        whole = (board.width, board.height)
        self._scale = next((s for s in scales if all(whole[n] * s[n] <= room[n] for n in (0, 1))), scales[-1])
        spans = []
        for n in (0, 1):
            cut = whole[n] * self._scale[n] > room[n]
            count, first = max(1, (room[n] - (cut and not n)) // self._scale[n]), self._corner[n]
            if self._centre and (self._follow or self.size != self._drawn_for):
                # A margin would slide the map from under the mouse.
                margin = 0 if self._held else min(_MARGIN, (count - 1) // 2)
                first = min(max(first, self._centre[n] + margin - count + 1), self._centre[n] - margin)
                taken = [square[n] for token in self._framed for square in token.space.squares]
                if taken and max(taken) - min(taken) < count:
                    first = min(max(first, max(taken) - count + 1), min(taken))
            first = max(0, min(first, whole[n] - count))
            spans.append(range(first, min(whole[n], first + count)))
        self._follow, self._corner = False, (spans[0].start, spans[1].start)
        return spans[0], spans[1]

    def _cell(self, board: Board, square: Square) -> list[Line]:
        token = self._tokens.get(square)
        if token is None or (token.status == "dead" and square in self.overlay.path):
            return self._ground(board, square)
        return self._token(token, square)

    def _ground(self, board: Board, square: Square) -> list[Line]:
        (x, y), (wide, tall), overlay = square, self._scale, self.overlay
        mark, shade = board.terrain[y][x], _SHADES.get(board.lighting[y][x])
        fill, colour = ("█", "faint") if mark == WALL else _GROUND.get(mark) or shade or (" ", "faint")
        dot: Span = (fill, colour) if mark != TERRAIN["clear"] else ("·", "faint")
        paper = ""
        in_a_zone = any(square in blast for _, blast in self.tabletop.zones)
        lasting: Span | None = ("+", "secondary") if in_a_zone else None
        dot = lasting or dot
        if square in overlay.path:
            sign = overlay.path[square]
            dot, paper = (sign, "bold bad reverse" if sign == "!" else "bold accent"), " selected"
        elif square in overlay.area:
            dot, paper = ("*", "bold secondary"), " selected"
        elif square in overlay.in_range:
            dot, paper = lasting or ("•", "primary-wash"), " selected"
        rows = [[(fill, colour + paper)] * wide for _ in range(tall)]
        middle, centre = rows[(tall - 1) // 2], (wide - 1) // 2
        if shade and mark in _GROUND:
            for row in rows:
                row[0] = row[-1] = (shade[0], shade[1] + paper)
        middle[centre] = (dot[0], dot[1] + (paper if dot[0] != "!" else ""))
        if square == self.cursor:
            middle[centre - 1], middle[centre + 1] = (
                ("[", "bold accent reverse"),
                ("]", "bold accent reverse"),
            )
        return rows

    def _token(self, token: Token, square: Square) -> list[Line]:
        (wide, tall), (side_mark, colour) = self._scale, SIDE_MARKS[token.side]
        flag = self.overlay.flagged.get(token.who or 0, "")
        signs = [
            flag,
            "▶" if token.active else "",
            {"down": "↓", "dead": "×"}.get(token.status, ""),
            HIDDEN_MARK * token.hidden,
        ]
        notes = "".join(signs)
        if square == self.cursor:
            colour = "bold italic accent reverse"
        elif token.status == "dead":
            colour = "muted"
        else:
            colour = f"bold reverse {'secondary' if flag == '*' else colour}"
        rows: list[Line] = [[((" " if "reverse" in colour else "·") * wide, colour)] for _ in range(tall)]
        # A large creature's label is at its foot, which leaves its first square for a rider.
        if square == (token.space.x, token.space.far_corner[1]):
            at, mark = (tall - 1) // 2, side_mark if tall > 1 or not notes else notes[0]
            indent = (wide - 1 - cell_len(token.label)) // 2
            label = (token.label, f"{colour} underline" if token.selected else colour)
            rest = " " * (wide - 1 - indent - cell_len(token.label))
            rows[at] = [(" " * indent + mark, colour), label, (rest, colour)]
            if tall > 1:
                rows[at + 1] = [(fit(" " * indent + notes[: wide - indent], wide), colour)]
        elif token.space.side > 1 and square != self.cursor:
            rows[(tall - 1) // 2] = [(side_mark.center(wide), colour.replace("bold", ""))]
        return rows

    def offset_of(self, square: Square) -> tuple[int, int]:
        """Where a square is drawn, from the widget's top left corner."""
        (wide, tall), (left, top) = self._scale, self._corner
        return 1 + self._gutter + (square[0] - left) * wide, 2 + (square[1] - top) * tall

    def _square_under(self, event: events.MouseEvent) -> Square | None:
        (x, y), (wide, tall) = self.offset_of((0, 0)), self._scale
        square = (event.x - x) // wide, (event.y - y) // tall
        inside = self._held or (event.x > self._gutter and 1 < event.y <= self.size.height)
        return square if inside and self.tabletop.board and holds(self.tabletop.board, square) else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if square := self._square_under(event):
            token = self._tokens.get(square)
            self._held = square
            self.capture_mouse()
            self.post_message(self.Pointed(square, "down", token.who if token else None, event.button != 1))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and (square := self._square_under(event)) and square != self._held:
            self._held = square
            self.post_message(self.Pointed(square, "drag"))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._held:
            self.post_message(self.Pointed(self._square_under(event) or self._held, "up"))
            self._held = None
            self.release_mouse()

    def _scroll(self, event: events.MouseEvent, squares: int, sideways: bool) -> None:
        event.stop()
        x, y = self._corner
        self._corner = (x + squares, y) if sideways or event.shift or event.ctrl else (x, y + squares)
        self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self._scroll(event, WHEEL_LINES, sideways=False)

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self._scroll(event, -WHEEL_LINES, sideways=False)

    def on_mouse_scroll_right(self, event: events.MouseEvent) -> None:
        self._scroll(event, WHEEL_LINES, sideways=True)

    def on_mouse_scroll_left(self, event: events.MouseEvent) -> None:
        self._scroll(event, -WHEEL_LINES, sideways=True)


def _ruler_colour(at_cursor: bool) -> str:
    return "bold accent reverse" if at_cursor else "muted"
