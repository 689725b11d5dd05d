"""The players' view of a live fight. All that it draws comes from `engine.review.players`."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from engine.record.creature import Health
from engine.review.players import PlayerRow, PlayerView, player_log, player_state
from saves.fights import Follower
from screens.base import Page
from screens.keys import bindings
from screens.widgets import vitals
from screens.widgets.banner import Banner
from screens.widgets.canvas import Panel
from screens.widgets.rows import marked
from screens.widgets.spans import Line, fit, flow, inked, width_of, wrap

POLL_SECONDS = 0.2
_HEALTH_INKS = {
    "unhurt": "good",
    "hurt": "",
    "bloodied": "warn",
    "near death": "bad",
    "down": "bad",
    "dead": "muted",
}
_HEADLINES = {"setup": "Get ready", "initiative": "Initiative", "combat": "Get ready", "ended": "The end"}


class WatchScreen(Page, inherit_bindings=False):
    """Raises Refusal if there is no such fight. It has none of the keys that lead to the GM's screens."""

    DEFAULT_CSS = """
    WatchScreen Banner { height: 4; }
    WatchScreen.-tall Banner { height: 7; margin: 1 0; }
    WatchScreen.-narrow Story { height: 6; }
    WatchScreen.-narrow.-tall Story { height: 10; }
    WatchScreen.-wide #table, WatchScreen.-huge #table { layout: horizontal; }
    WatchScreen.-wide Lineup, WatchScreen.-huge Lineup { width: 62%; }
    """
    BINDINGS = [*bindings("quit"), Binding("q", "app.quit", show=False)]

    def __init__(self, name: str) -> None:
        super().__init__()
        self._follower = Follower(name)
        self._first = self._follower.poll()
        self._banner, self._lineup, self._story = Banner(), Lineup(), Story()

    def body(self) -> ComposeResult:
        yield self._banner
        # A map panel belongs in this container, fed by `_show`.
        with Container(id="table"):
            yield self._lineup
            yield self._story

    def on_mount(self) -> None:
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
    """The order, spaced out when there is room, and scrolled to whoever's turn it is."""

    _order: Sequence[PlayerRow] = ()

    def show(self, order: Sequence[PlayerRow]) -> None:
        self._order = order
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if not self._order:
            return self.saying("The GM is setting the scene. The order will appear here.", width)
        names = min(width // 3, max(10, *(cell_len(row.name) for row in self._order)))
        blocks = [_block(row, names, width - 2) for row in self._order]
        spaced = sum(len(block) + 1 for block in blocks) <= height
        lines: list[Line] = []
        for row, block in zip(self._order, blocks, strict=True):
            lines += [[]] * spaced
            if row.active:
                self.top = len(lines) - height // 3
            lines += [marked(line, width - 1, row.active) for line in block]
        self.settle(len(lines), height)
        return self.framed(lines[self.top : self.top + height], width, height)


def _block(row: PlayerRow, names: int, width: int) -> list[Line]:
    bar = max(5, min(24, width // 6))
    head: Line = [
        ("▶ " if row.active else "  ", "bold accent"),
        vitals.SIDE_MARKS[row.side],
        (f" {fit(row.name, names)}  ", "bold accent" if row.active else "bold"),
    ]
    tags = [[(vitals.words(name) + (f" {n}" if n > 1 else ""), "warn")] for name, n in row.conditions.items()]
    own = row.numbers
    if own and own.hp is not None and own.max_hp:
        temp = f"+{own.temp_hp}" if own.temp_hp else ""
        head += vitals.hp_bar(own.hp, own.max_hp, own.temp_hp, bar)
        head.append((f" {own.hp}{temp}/{own.max_hp} ".ljust(10), "bold"))
    else:
        word = f"{own.taken} taken" if own and own.taken else row.health
        head.append((fit(word, bar + 10), f"bold {_HEALTH_INKS.get(word, '')}"))
    if own:
        health = Health(status=own.status, successes=own.successes, failures=own.failures)
        tags.insert(0, vitals.status_tag(health, death_saves=True))
    if row.concentrating:
        tags.append([(f"◆ {own.concentration if own else 'concentrating'}", "secondary")])
    if row.dead:
        return [inked(head + (tags[0] if own else []), "muted")]
    first, *rest = flow(tags, width - width_of(head), (", ", "muted")) or [[]]
    return [head + first, *([(" " * width_of(head), ""), *line] for line in rest)]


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
