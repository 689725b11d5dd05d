"""The players' view of a live fight. All that it draws comes from `engine.review.players`."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from engine.record.creature import Health
from engine.review.players import PlayerRow, PlayerView, player_log, player_state
from saves.following import follower_of
from screens.base import Page
from screens.keys import bindings
from screens.widgets import vitals
from screens.widgets.banner import Banner, lettering
from screens.widgets.board import BoardView
from screens.widgets.canvas import Panel
from screens.widgets.spans import Line, fit, flow, inked, marked, width_of, wrap
from screens.widgets.tabletop import tabletop_for_players

POLL_SECONDS = 0.2
_LARGE = 3
_BESIDE_A_NAME = 32
_HEALTH_COLOURS = {
    "unhurt": "good",
    "hurt": "",
    "bloodied": "warn",
    "near death": "bad",
    "down": "bad",
    "dead": "muted",
}
_HEADLINES = {"setup": "Get ready", "initiative": "Initiative", "combat": "Get ready", "ended": "The end"}


class WatchScreen(Page, inherit_bindings=False):
    """Raises Refusal if there is no such fight. It has none of the keys that lead to the GM's screens.

    With no name it follows whichever fight was last played.
    """

    DEFAULT_CSS = """
    WatchScreen Banner { height: 4; }
    WatchScreen.-tall Banner { height: 7; margin: 1 0; }
    WatchScreen.-narrow Story { height: 6; }
    WatchScreen.-narrow.-tall Story { height: 10; }
    WatchScreen.-wide #table, WatchScreen.-huge #table { layout: horizontal; }
    WatchScreen.-wide Lineup, WatchScreen.-huge Lineup { width: 72%; }
    WatchScreen BoardView { display: none; }
    WatchScreen.-mapped #table { layout: grid; grid-size: 2 2; grid-rows: 2fr 1fr; grid-columns: 2fr 3fr; }
    WatchScreen.-mapped #table BoardView { display: block; row-span: 2; }
    WatchScreen.-mapped #table Lineup, WatchScreen.-mapped #table Story { width: 1fr; height: 1fr; }
    """
    BINDINGS = [*bindings("quit"), Binding("q", "app.quit", show=False)]

    def __init__(self, name: str | None) -> None:
        super().__init__()
        self._follower = follower_of(name)
        self._first = self._follower.poll()
        self._banner, self._lineup, self._story = Banner(), Lineup(), Story()
        self._board = BoardView()

    def body(self) -> ComposeResult:
        yield self._banner
        with Container(id="table"):
            yield self._lineup
            yield self._board
            yield self._story

    def on_mount(self) -> None:
        self.app.use_command_palette = False
        self._lineup.set_titles("Order")
        self._story.set_titles("What happened")
        self.follow()
        self.set_interval(POLL_SECONDS, self.follow)

    def follow(self) -> None:
        history, self._first = self._follower.poll() or self._first, None
        if history is not None:
            self._show(player_state(history.state), player_log(history))

    def _show(self, view: PlayerView, log: Sequence[str]) -> None:
        # The fight's name is left out, since a GM's name for a fight often gives it away.
        self.top_bar.show("Players' view", status=f"Round {view.round}" if view.phase == "combat" else "")
        self._banner.show(*_headline(view))
        self._lineup.show(view.order)
        self.set_class(view.board is not None, "-mapped")
        self._board.show(tabletop_for_players(view))
        self._story.show(log)


def _headline(view: PlayerView) -> tuple[str, Line]:
    at = next((at for at, row in enumerate(view.order) if row.active), None)
    if at is None:
        return _HEADLINES[view.phase], []
    waiting = [row for row in view.order[at + 1 :] + view.order[:at] if not row.dead]
    caption = [(f"{view.order[at].name}'s turn", "bold")]
    if waiting:
        caption += [("  ·  next is ", "muted"), (waiting[0].name, "bold")]
    return view.order[at].name, caption


class Lineup(Panel):
    """The order, in large letters or spaced out when there is room, and scrolled to whoever's turn it is."""

    _order: Sequence[PlayerRow] = ()

    def show(self, order: Sequence[PlayerRow]) -> None:
        self._order = order
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if not self._order:
            return self.saying("The GM is setting the scene. The order will appear here.", width)
        blocks = _blocks(self._order, width - 2, large=True)
        if not blocks or sum(len(block) + 1 for block in blocks) > height:
            blocks = _blocks(self._order, width - 2, large=False)
        spaced = sum(len(block) + 1 for block in blocks) <= height
        lines: list[Line] = []
        for row, block in zip(self._order, blocks, strict=True):
            lines += [[]] if spaced else []
            if row.active:
                self.top = len(lines) - height // 3
            lines += [marked(line, width - 1, row.active) for line in block]
        self.settle(len(lines), height)
        return self.framed(lines[self.top : self.top + height], width, height)


def _blocks(order: Sequence[PlayerRow], width: int, *, large: bool) -> list[list[Line]]:
    """The lines of each row. There are none if large names would leave no room for the rest."""
    names = [lettering(row.name, width, _LARGE) if large else [row.name] for row in order]
    column = max(10, *(cell_len(name[0]) for name in names))
    if large and width - column < _BESIDE_A_NAME:
        return []
    column = column if large else min(column, width // 3)
    blocks = []
    for row, name in zip(order, names, strict=True):
        marks = [("▶ " if row.active else "  ", "bold accent"), vitals.SIDE_MARKS[row.side], (" ", "")]
        colour = "bold accent" if row.active else "bold"
        middle, blank = len(name) // 2, [(" " * width_of(marks), "")]
        beside: list[Line] = [[]] * middle
        beside += _standing(row, width - column - width_of(marks) - 2)
        block = [
            [*(marks if n == middle else blank), (fit(text or "", column) + "  ", colour), *(rest or [])]
            for n, (text, rest) in enumerate(zip_longest(name, beside))
        ]
        blocks.append([inked(line, "muted") for line in block] if row.dead else block)
    return blocks


def _standing(row: PlayerRow, width: int) -> list[Line]:
    """Health, then conditions."""
    bar, own = max(5, min(24, width // 4)), row.numbers
    if own and own.hp is not None and own.max_hp and not row.dead:
        temp = f"+{own.temp_hp}" if own.temp_hp else ""
        health = vitals.hp_bar(own.hp, own.max_hp, own.temp_hp, bar)
        health.append((f" {own.hp}{temp}/{own.max_hp} ".ljust(10), "bold"))
    else:
        word = f"{own.taken} taken" if own and own.taken and not row.dead else row.health
        health = [(fit(word, bar + 10), f"bold {_HEALTH_COLOURS.get(word, '')}")]
    if row.dead:
        return [_unpadded(health)]
    tags = [[(vitals.levelled(name, level), "warn")] for name, level in row.conditions.items()]
    if own:
        saves = Health(status=own.status, successes=own.successes, failures=own.failures)
        tags.insert(0, vitals.status_tag(saves, death_saves=True))
    if row.concentrating:
        tags.append([(f"◆ {own.concentration if own else 'concentrating'}", "secondary")])
    beside = flow(tags, width, (", ", "muted"))
    if len(beside) == 1 and 0 < width_of(beside[0]) <= width - width_of(health):
        return [health + beside[0]]
    return [_unpadded(health), *filter(None, beside)]


def _unpadded(line: Line) -> Line:
    """Spaces that ran past the edge would be marked as something cut off."""
    *rest, (text, colour) = line
    return [*rest, (text.rstrip(), colour)]


class Story(Panel):
    """The end of the players' log, with the last line stressed."""

    _lines: Sequence[str] = ()

    def show(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if not self._lines:
            return self.saying("Nothing yet. This follows the GM's screen by itself.", width)
        *earlier, last = self._lines[-max(1, height) :]
        said = [*((text, "muted") for text in earlier), (last, "bold")]
        return [[(" ", ""), *line] for span in said for line in wrap([span], width - 2, indent=2)][-height:]
