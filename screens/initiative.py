"""The initiative screen, where a fight is run."""

import asyncio
from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid
from textual.geometry import Region
from textual.strip import Strip

from engine.language.table import VERBS
from engine.play.machine import Result
from engine.record.binding import price_of
from saves.playing import Fight, one_side_is_left
from screens.live import LivePage
from screens.widgets import board, tabletop
from screens.widgets.commandbar import CommandBar
from screens.widgets.feature_text import is_for_rests
from screens.widgets.guide import hints
from screens.widgets.log import Log
from screens.widgets.order import Order
from screens.widgets.spans import Line, fit
from screens.widgets.statblock import StatBlock

_FEATURES_SHOWN = 29
# Textual writes to the terminal from a thread, which would have to wait its turn behind an import.
_WRITING_SECONDS = 0.005


class _Table(Grid):
    BLANK = True


class InitiativeScreen(LivePage):
    """The command bar keeps the focus, so the keys that it does not use steer the panels.

    At start-up, `catch_up` is called once the fight is on screen.
    """

    TAB = "initiative"
    BLANK = True  # Nothing of it shows between the panels, and Textual would paint it at every key.
    AUTO_FOCUS = "CommandBar Input"
    DEFAULT_CSS = """
    InitiativeScreen #table { height: 1fr; grid-size: 2 2; grid-rows: 3fr 2fr; }
    InitiativeScreen.-narrow #table { grid-columns: 11fr 9fr; }
    InitiativeScreen Log { column-span: 2; }
    InitiativeScreen BoardView, InitiativeScreen.-mapped.-narrow BoardView { display: none; }
    InitiativeScreen.-mapped BoardView { display: block; }
    InitiativeScreen.-mapped.-wide #table, InitiativeScreen.-mapped.-huge #table { grid-rows: 1fr 1fr; }
    InitiativeScreen.-mapped.-wide Log, InitiativeScreen.-mapped.-huge Log { column-span: 1; }
    """
    BINDINGS = [
        Binding("up", "select(-1)", show=False),
        Binding("down", "select(1)", show=False),
        Binding("pageup", "scroll_log(-1)", show=False, priority=True),
        Binding("pagedown", "scroll_log(1)", show=False, priority=True),
        Binding("shift+up", "scroll_block(-1)", show=False),
        Binding("shift+down", "scroll_block(1)", show=False),
    ]

    def __init__(self, fight: Fight, catch_up: Callable[[], None] = lambda: None) -> None:
        super().__init__(fight)
        self._catch_up = catch_up
        self.bar = CommandBar(fight, self.perform, self._advice)
        self._order = Order(empty="Nobody is here yet. Open the Roster, or type:\n\npc Ana\nadd 4 goblin")
        self._block = StatBlock(empty="The selected creature's stat block shows here.")
        self._story = Log()
        self._board = board.BoardView() if fight.state_so_far.board else None
        self._awaits_a_frame = not VERBS.is_filled
        if not self._awaits_a_frame:
            self._begin_suggesting()

    def body(self) -> ComposeResult:
        with _Table(id="table"):
            yield self._order
            if self._board is not None:
                yield self._board
            yield self._block
            yield self._story
        yield self.bar

    def render_lines(self, crop: Region) -> list[Strip]:
        # At start-up `call_after_refresh` comes before the first frame.
        if self._awaits_a_frame:
            self._awaits_a_frame = False
            self.call_later(self._make_ready)
        return super().render_lines(crop)

    async def _make_ready(self) -> None:
        """The fight is shown first, and the commands are imported while the GM looks at it."""
        await asyncio.sleep(_WRITING_SECONDS)
        self._catch_up()
        VERBS.filled()
        self._begin_suggesting()
        self.bar.update()
        super()._tell_of_content()

    def _tell_of_content(self) -> None:
        """The GM's own files are not read before the first frame."""
        if not self._awaits_a_frame:
            super()._tell_of_content()

    def _begin_suggesting(self) -> None:
        from engine.play.suggestions import suggestions

        self.bar.ghosts.suggest_from(lambda: suggestions(self.fight.encounter, self.fight.selected))

    def show_state(self) -> None:
        self._show_creatures()
        self.show_log(self._story)

    def _show_creatures(self) -> None:
        state, paused = self.fight.state_so_far, self.fight.encounter.paused
        shown = (paused and paused.prompt.who) or self.fight.selected
        creature = state.creatures.get(shown or 0)
        self._order.show(state, shown)
        self._block.show_live(self.fight, creature, state)
        self.set_class(state.board is not None, "-mapped")
        if state.board is not None and self._board is None:
            self._board = board.BoardView()
            self.query_one(_Table).mount(self._board, after=self._order)
        if self._board is not None:
            self._board.show(tabletop.tabletop_of(state, shown))
        self.bar.update()

    def report(self, result: Result) -> None:
        self.bar.report(result)

    def _advice(self) -> Line:
        state = self.fight.state
        if not state.fighters:
            tips = [(self.key_of("roster"), "adds your party and their foes")]
        elif state.phase == "ended":
            tips = [
                (self.key_of("next_turn"), "has XP, rests and the next fight"),
                (self.key_of("replay"), "replays this one"),
                (self.key_of("home"), "goes home"),
            ]
        elif state.phase != "combat":
            tips = [
                (self.key_of("next_turn"), "takes initiative and starts"),
                (self.key_of("roster"), "adds more"),
            ]
        elif one_side_is_left(state):
            tips = [("end", "ends the fight, as one side is left"), (self.key_of("resolve"), "has it too")]
        elif features := self._features_at_hand():
            tips = [
                (self.key_of("resolve"), f"picks an action, such as {features}"),
                ("7", "hurts"),
                ("+7", "heals"),
            ]
        else:
            tips = [
                (self.key_of("resolve"), "picks an action"),
                ("↑↓", "selects"),
                ("7", "hurts"),
                ("+7", "heals"),
                ("Tab", "lists commands"),
            ]
        return hints(*tips)

    def _features_at_hand(self) -> str:
        """The actions that a character's features give it on its turn, and that it has not used up."""
        state = self.fight.state
        actor = state.creatures.get(state.active or 0)
        if actor is None or not actor.sheet.features or actor.health.status != "up":
            return ""
        names = [
            each.name
            for each in self.fight.encounter.referee_for(state).profile(actor).actions.values()
            if each.cost != "reaction"
            and not is_for_rests(each)
            and all(actor.readout.counters.get(price_of(price)[1], 1) for price in each.spend)
        ]
        return fit(", ".join(names), _FEATURES_SHOWN).rstrip()

    @on(Order.Selected)
    def _selected(self, event: Order.Selected) -> None:
        self.fight.selected = event.who
        if event.by_mouse:
            self.bar.ghosts.pick(event.who)
        else:
            self.bar.ghosts.point_at(event.who)
        self._show_creatures()

    def on_board_view_pointed(self, event: "board.BoardView.Pointed") -> None:
        if event.who is not None:
            self.fight.selected = event.who
            self.bar.ghosts.pick(event.who)
            self.show_state()

    @on(Log.Picked)
    async def _picked(self, event: Log.Picked) -> None:
        await self.app.run_action(f"resolve({event.entry})")

    def action_select(self, rows: int) -> None:
        self._order.action_move(rows)
        self.fight.selected = self._order.selected

    def action_scroll_log(self, pages: int) -> None:
        self._story.action_page(pages)

    def action_scroll_block(self, pages: int) -> None:
        self._block.action_page(pages)

    async def action_back(self) -> None:
        self.bar.escape()
