"""Replay: any moment of a fight, as it stood. It folds recorded events and changes nothing."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from engine.limits import MAX_NAME
from engine.record.history import History
from saves import fights
from screens.base import Page
from screens.dialogs import Ask, Choice, Pick
from screens.export import Export
from screens.newfight import unused_name
from screens.replay.branch import Branch, beside, branches
from screens.replay.controls import Controls
from screens.replay.summary import Summary
from screens.widgets.board import BoardView
from screens.widgets.chart import Chart
from screens.widgets.log import Log, LogFilter
from screens.widgets.order import Order
from screens.widgets.statblock import StatBlock
from screens.widgets.tabletop import tabletop_of
from screens.widgets.timeline import Sought, Timeline

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
"""Actions a second."""
VIEWS = ("log", "chart", "summary")
# These take priority, which spares each press a trip through the focused panel.
_STEPS = (
    ("left", "step(-1)", "An action back or on"),
    ("right", "step(1)", "An action back or on"),
    ("comma,shift+left", "turn(-1)", "A turn back or on"),
    ("full_stop,shift+right", "turn(1)", "A turn back or on"),
    ("left_square_bracket,ctrl+left", "round(-1)", "A round back or on"),
    ("right_square_bracket,ctrl+right", "round(1)", "A round back or on"),
    ("home", "scrub(0)", "The start or the end"),
    ("end", "scrub(10)", "The start or the end"),
)


class ReplayScreen(Page):
    """With `on_return` it shows the live fight: it opens at the present, and can go back to a branch."""

    TAB = "replay"
    AUTO_FOCUS = "Order"
    DEFAULT_CSS = """
    ReplayScreen #table { height: 1fr; }
    ReplayScreen.-tall #table { height: 2fr; }
    ReplayScreen.-tall #story { height: 3fr; }
    ReplayScreen.-narrow Order { width: 3fr; }
    ReplayScreen.-narrow StatBlock { width: 2fr; }
    ReplayScreen.-mapped #table { height: 3fr; }
    ReplayScreen.-mapped.-short #story { height: 1fr; }
    ReplayScreen.-mapped BoardView { display: block; }
    ReplayScreen.-narrow BoardView { width: 3fr; }
    ReplayScreen.-huge BoardView { width: 1.5fr; }
    ReplayScreen BoardView, ReplayScreen.-mapped.-narrow StatBlock, ReplayScreen.-mapped.-wide StatBlock,
    ReplayScreen.-log.-narrow #review, ReplayScreen.-log.-short #review,
    ReplayScreen.-chart Log, ReplayScreen.-chart Summary, ReplayScreen.-chart.-short #table,
    ReplayScreen.-summary Log, ReplayScreen.-summary Chart, ReplayScreen.-summary.-short #table {
        display: none;
    }
    """
    BINDINGS = [
        Binding("space", "play", "Play or pause", show=False),
        *(Binding(*each, show=False, priority=True) for each in _STEPS),
        *(
            Binding(str(n), f"scrub({n})", "Tenths of the way", show=False, key_display="0-9", priority=True)
            for n in range(10)
        ),
        Binding("minus", "speed(-1)", "Slower or faster", show=False),
        Binding("plus,equals_sign", "speed(1)", "Slower or faster", show=False),
        Binding("enter", "return", "Return here", tooltip="Make this branch the present"),
        Binding("n", "match(1)", "Next", tooltip="Next or previous match"),
        Binding("N", "match(-1)", "Previous", tooltip="Next or previous match"),
        Binding("slash", "search", "Search"),
        Binding("f", "filter", "Filter", tooltip="Keep the lines about one creature"),
        Binding("v", "view", "View", tooltip="The log, the chart or the summary"),
        Binding("g", "map", "Grid", tooltip="The map, or the stat block"),
        Binding("b", "branches", "Branches"),
        Binding("k", "fork", "Fork", tooltip="Fork a new fight from here"),
        Binding("x", "export", "Export"),
    ]

    def __init__(self, name: str, history: History, on_return: Callable[[int], None] | None = None) -> None:
        super().__init__()
        self.fight, self.history = name, history
        self._return_to = on_return
        self._branch = Branch(history, history.cursor.head)
        self.step = self._branch.last if on_return else next(iter(self._branch.turns), self._branch.last)
        self._selected: int | None = None
        self._wanted = LogFilter()
        self._matches: list[int] = []
        self._speed = SPEEDS.index(1)
        self._player: Timer | None = None
        self._order = Order(empty="Nobody has joined yet. Press → to go on.", focusable=True)
        self._block = StatBlock(focusable=True)
        self._board, self._wants_map = BoardView(), True
        self._story = Log(focusable=True)
        self._chart, self._summary = Chart(), Summary()
        self._timeline, self._controls = Timeline(), Controls()
        self.add_class("-log")

    def body(self) -> ComposeResult:
        with Horizontal(id="table"):
            yield self._order
            yield self._board
            yield self._block
        with Horizontal(id="story"):
            yield self._story
            with Vertical(id="review"):
                yield self._chart
                yield self._summary
        yield self._timeline
        yield self._controls

    def on_mount(self) -> None:
        self._lay_out()

    def on_screen_suspend(self) -> None:
        self._pause()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "return":
            return self._return_to is not None and self._on_a_branch
        if action == "map":
            return self.history.state_at(self._branch.tip).board is not None or self.has_class("-mapped")
        return action != "match" or self._wanted != LogFilter()

    @property
    def _on_a_branch(self) -> bool:
        return self._branch.tip != self.history.cursor.head

    def _lay_out(self) -> None:
        """Set up for a branch and a filter."""
        branch, (who, text) = self._branch, self._wanted
        narrowed = self._wanted != LogFilter()
        self._matches = branch.matches(self._wanted) if narrowed else []
        self._timeline.lay_out(branch.last, branch.rounds, self._matches)
        self._chart.lay_out(lambda: branch.series, branch.rounds, branch.eve)
        self._summary.show(lambda: branch.tallies)
        self._story.narrow(who, text)
        names = [each.name for each in branch.tallies if each.who == who] if who else []
        title = " · ".join(["Log", *names, *([f"“{text}”"] if text else [])])
        self._story.set_titles(
            title, f"{len(self._matches)} in the fight · Esc shows all" if narrowed else ""
        )
        self.refresh_bindings()
        self._show()

    def _show(self) -> None:
        entry = self._branch.entries[self.step]
        state = self.history.state_at(entry.id)
        shown = next(
            (who for who in (self._selected, state.active, *state.order[:1]) if who in state.creatures), None
        )
        place = f"{'Branch, step' if self._on_a_branch else 'Step'} {self.step}/{self._branch.last}"
        self.show_fight(self.fight, state)
        self._order.show(state, shown)
        self._block.show(state.creatures.get(shown or 0), state)
        self.set_class(self._wants_map and state.board is not None, "-mapped")
        self._board.show(tabletop_of(state, shown))
        self._story.show(self.history, entry.id)
        self._chart.show(self.step)
        self._timeline.show(self.step)
        self._controls.show(self._player is not None, SPEEDS[self._speed], place)

    def _go(self, step: int | None, direction: int = 1) -> None:
        """Pause at a step. With none, there was no further stop, so go to that end."""
        self._pause()
        self.step = max(0, min(self._branch.last, direction * self._branch.last if step is None else step))
        self._show()

    def on_sought(self, event: Sought) -> None:
        self._go(event.step)

    def on_log_picked(self, event: Log.Picked) -> None:
        self._go(self._branch.steps.get(event.entry, self.step))

    def on_order_selected(self, event: Order.Selected) -> None:
        self._selected = event.who
        self._show()

    def action_step(self, direction: int) -> None:
        self._go(self.step + direction)

    def action_turn(self, direction: int) -> None:
        self._go(beside(self._branch.turns, self.step, direction), direction)

    def action_round(self, direction: int) -> None:
        self._go(beside(list(self._branch.rounds), self.step, direction), direction)

    def action_scrub(self, tenths: int) -> None:
        self._go(round(self._branch.last * tenths / 10))

    def action_play(self) -> None:
        if self._player:
            self._pause()
            return
        if self.step == self._branch.last:
            self.step = 0
        self._player = self.set_interval(1 / SPEEDS[self._speed], self._advance)
        self._show()

    def _advance(self) -> None:
        if self.step + 1 >= self._branch.last:
            self._go(self._branch.last)
        else:
            self.step += 1
            self._show()

    def _pause(self) -> None:
        if self._player:
            self._player.stop()
            self._player = None
            self._show()

    def action_speed(self, change: int) -> None:
        self._speed = max(0, min(len(SPEEDS) - 1, self._speed + change))
        if self._player:
            self._pause()
            self.action_play()
        self._show()

    def action_map(self) -> None:
        """The map takes the stat block's place, unless there is room for both."""
        self._wants_map = not self._wants_map
        self._show()

    def action_view(self) -> None:
        at = next(at for at, view in enumerate(VIEWS) if self.has_class(f"-{view}"))
        self._view(VIEWS[(at + 1) % len(VIEWS)])

    def _view(self, view: str) -> None:
        self.update_classes({f"-{each}": each == view for each in VIEWS})
        {"log": self._order, "chart": self._chart, "summary": self._summary}[view].focus()

    def action_search(self) -> None:
        hint = "Shows only the log lines with this text. Leave it empty to see them all."
        self.ask(Ask("Search the log", self._wanted.text, hint=hint, accept="Search"), self._search)

    def _search(self, text: str) -> None:
        self._narrow(self._wanted._replace(text=text))
        if text and self.step not in self._matches:
            self.action_match(1)

    def action_filter(self) -> None:
        choices = [
            Choice(0, "Everyone"),
            *(Choice(each.who, each.name, each.side) for each in self._branch.tallies),
        ]
        self.ask(Pick("Show the log of", choices, self._order.selected), self._filter)

    def _filter(self, who: int) -> None:
        self._selected = who or None
        self._narrow(self._wanted._replace(who=who or None))

    def _narrow(self, wanted: LogFilter) -> None:
        self._wanted = wanted
        self._view("log")
        self._lay_out()

    def action_match(self, direction: int) -> None:
        if not self._matches:
            self.tell("No line of this fight matches.")
            return
        found = beside(self._matches, self.step, direction)
        self._go(self._matches[0 if direction > 0 else -1] if found is None else found)

    async def action_back(self) -> None:
        if self._wanted != LogFilter():
            self._narrow(LogFilter())
        elif self._on_a_branch:
            self._browse(self.history.cursor.head)
        else:
            await super().action_back()

    def action_branches(self) -> None:
        choices = branches(self.history)
        if len(choices) > 1:
            self.ask(Pick("Branches left by undo", choices, self._branch.tip), self._browse)
        else:
            self.tell("There are no branches. Undo leaves one behind, and it will be listed here.")

    def _browse(self, tip: int) -> None:
        self._branch = Branch(self.history, tip)
        self.step = self._branch.last
        self._lay_out()

    def action_return(self) -> None:
        if self._return_to:
            with self.refusals():
                self._return_to(self._branch.tip)

    def action_fork(self) -> None:
        entry = self._branch.entries[self.step].id
        number = self.history.number(entry)
        hint = f'A new live fight that goes on from #{number}. "{self.fight}" stays as it is.'
        with self.refusals():
            name = fights.free_name(f"{self.fight[: MAX_NAME - 5]} fork")
            ask = Ask("Fork from here", name, hint=hint, accept="Fork", check=unused_name)
            self.ask(ask, lambda name: self.host.play(fights.fork(self.history, entry, name)))

    def action_export(self) -> None:
        self.ask(Export(self.fight, self.history), self.tell)
