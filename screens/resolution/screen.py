"""The resolution screen. First an action is chosen; then its dice are given, and its results overruled."""

from dataclasses import replace

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from engine.play.amending import latest_action
from engine.play.inspection import Inspection, inspect_entry, inspect_pending
from engine.play.late_actions import passes_the_turn
from engine.play.machine import Done, Refused, Result
from engine.play.suggestions import passing_line
from engine.record.events import HealthSet
from engine.record.history import Entry
from saves.playing import Fight
from screens.live import LivePage, ends_the_fight
from screens.resolution import second_thoughts
from screens.resolution.chooser import Chooser
from screens.resolution.details import Details
from screens.resolution.verdict import Verdict
from screens.widgets import keyed_answers
from screens.widgets.commandbar import CommandBar
from screens.widgets.fields import Field, Fields
from screens.widgets.log import OPEN_KEY, Log
from screens.widgets.order import Order
from screens.widgets.rows import Rows
from screens.widgets.spans import Line
from screens.widgets.statblock import StatBlock

_DONE = Field("done", "Done", "button", note="Enter")
_ROLL_THE_REST = Field("rest", "Let the app roll the rest", "button")


class ResolutionScreen(LivePage):
    """Given an `entry`, it opens on that one's results."""

    TAB = "resolve"
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    ResolutionScreen Chooser { height: 3fr; }
    ResolutionScreen Log { height: 1fr; }
    ResolutionScreen.-tall Log { height: 2fr; }
    ResolutionScreen #outcome, ResolutionScreen Verdict { display: none; }
    ResolutionScreen.-following #outcome, ResolutionScreen.-following Verdict { display: block; }
    ResolutionScreen.-following Chooser, ResolutionScreen.-following #history { display: none; }
    ResolutionScreen #outcome { height: 1fr; }
    ResolutionScreen #outcome Details { width: 34; }
    ResolutionScreen.-wide #outcome Details, ResolutionScreen.-huge #outcome Details { width: 40; }
    ResolutionScreen #outcome Log { height: 1fr; }
    ResolutionScreen.-short #outcome Order { display: none; }
    ResolutionScreen.-narrow StatBlock, ResolutionScreen.-wide StatBlock { display: none; }
    """
    # With priority, since the lists would take it for a letter of a name.
    BINDINGS = [Binding("greater_than_sign", "open_log", show=False, priority=True)]

    def __init__(self, fight: Fight, entry: int | None = None) -> None:
        super().__init__(fight)
        # An amendment gives an action a new entry, so the one being followed is known by its parent.
        self._after = None if entry is None else fight.encounter.history.entries[entry].parent
        self._scope = ""
        self._chooser, self._results = Chooser(fight), Details(self._bar_takes)
        self._order, self._block, self._story = Order(), StatBlock(), Log()
        self._verdict, self._history = Verdict(), Log(id="history")
        self.bar = CommandBar(fight, self._resolve, self._advice)

    def body(self) -> ComposeResult:
        yield self._chooser
        yield self._history
        yield self._verdict
        with Horizontal(id="outcome"):
            with Vertical():
                yield self._story
                yield self._order
            yield self._results
            yield self._block
        yield self.bar

    def _bar_takes(self, character: str) -> bool:
        """One of the bar's own keys, or the start of a line, whose first letter may have been an answer."""
        goes_on = (character.isalpha() or character == " ") and keyed_answers.goes_on(self.fight, character)
        if not goes_on and self.bar.box.on_its_own(character):
            return True
        if not (goes_on or self._results.has_no_use_for(character)):
            return False
        self.bar.fill(character if goes_on else self.bar.text + character)
        self.bar.box.focus()
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "open_log":
            return isinstance(self.focused, Rows) and not isinstance(self.focused, Fields)
        return super().check_action(action, parameters)

    def action_open_log(self) -> None:
        self.bar.box.on_its_own(OPEN_KEY)

    def begin(self) -> None:
        """Choose another action."""
        if self.fight.encounter.paused is None:
            self._after = None
            self.refresh_fight()
            self._chooser.begin()

    def _followed(self) -> Entry | None:
        path = self.fight.encounter.history.path() if self._after is not None else []
        return next((entry for entry in path if entry.parent == self._after), None)

    def show_state(self) -> None:
        encounter, history = self.fight.encounter, self.fight.encounter.history
        if encounter.paused and (pending := history.cursor.pending):
            amended = None if pending.amends is None else history.entries[pending.amends]
            self._after = amended.parent if amended else history.cursor.head
        entry = self._followed()
        was_following, paused = self.has_class("-following"), encounter.paused
        self.set_class(paused is not None or entry is not None, "-following")
        self.show_log(self._story if self.has_class("-following") else self._history)
        if unfinished := inspect_pending(encounter):
            self._show_results(replace(_ROLL_THE_REST, note=self.key_of("roll_the_rest")), unfinished)
            self.bar.box.focus()
        elif entry is not None:
            self._show_results(_DONE, inspect_entry(encounter, entry))
            self._results.focus()
        elif was_following or self._chooser.is_stale:
            self._after = None
            self._chooser.begin()
        self.bar.update()

    def _show_results(self, first: Field, seen: Inspection) -> None:
        state = self.fight.state_so_far
        shown = state.creatures.get(self.fight.selected or 0)
        self._order.show(state, self.fight.selected)
        self._block.show_live(self.fight, shown, state)
        self._verdict.show(seen, self.fight.encounter.paused)
        shown_first, rest = second_thoughts.fields(seen, self._scope)
        # While dice are wanted, the keys go to the command bar.
        self._results.set_titles("Change it", "←→ or Space" if first is _DONE else "with a click")
        self._results.lay_out([first, *shown_first], rest)

    @on(Order.Selected)
    def _selected(self, event: Order.Selected) -> None:
        self.fight.selected = event.who
        self.show_state()

    def _advice(self) -> Line:
        if self.has_class("-following"):
            return [("Each change resolves it again, with the same dice.", "muted")]
        return [("Enter goes on.", "muted")]

    def _resolve(self, line: str) -> Result:
        history = self.fight.encounter.history
        if not self.has_class("-following"):
            self._after, self._scope = history.cursor.head, ""
            self._results.clear()
        result = self.fight.submit(line, self.fight.types_every_die)
        if isinstance(result, Refused) and result.brief and not self.bar.box.has_focus:
            # A line that the form has put together needs no lesson in syntax.
            result = Refused(result.brief, result.brief, result.field, result.suggestion)
        if (replaced := history.head.replaces) is not None:
            if replaced == self._after and passes_the_turn(history.entries[replaced]):
                self._after = history.entries[replaced].parent  # It went in before the turn was passed.
            elif self._followed() is None and self.fight.encounter.paused is None:
                self._after = history.head.parent  # It had an earlier attack played again.
        if self.fight.encounter.paused is None and _has_nothing_to_show(result):
            self.go_to("aftermath" if ends_the_fight(result) else "initiative")
            return result
        return self.settle(result)

    def report(self, result: Result) -> None:
        self.bar.report(result)
        if isinstance(result, Refused) and not self.has_class("-following"):
            self._chooser.point_at(result.field)
        elif isinstance(result, Refused) and self.bar.box.has_focus:
            self.bar.box.focus()

    def advance(self) -> None:
        if self.fight.encounter.paused is None and self.fight.state.phase == "combat":
            self.fight.submit(passing_line(self.fight.encounter))
            self._leave()
        else:
            super().advance()

    def _leave(self) -> None:
        self.go_to("initiative")

    @on(Chooser.Composed)
    def _composed(self, event: Chooser.Composed) -> None:
        if self.has_class("-following"):
            return
        self.bar.fill(event.line)
        if event.ready:
            self.bar.enter(event.line)

    @on(Chooser.LookBack)
    def _look_back(self) -> None:
        with self.refusals():
            self._after = latest_action(self.fight.encounter.history).parent
            self.refresh_fight()

    @on(Rows.Chosen)
    def _entered(self, event: Rows.Chosen) -> None:
        self._change(event.item if event.item.kind == "button" else _DONE)

    @on(Fields.Edited)
    def _edited(self, event: Fields.Edited) -> None:
        self._change(event.field)

    def _change(self, field: Field) -> None:
        entry = None if self.fight.encounter.paused else self._followed()
        which = f" #{self.fight.encounter.history.number(entry.id)}" if entry else ""
        if field is _DONE:
            self._leave()
        elif field.key == _ROLL_THE_REST.key:
            self.action_roll_the_rest()
        elif field.key == second_thoughts.SCOPE:
            self._scope = field.value
            self.refresh_fight()
        elif field.key == second_thoughts.REROLL:
            self._resolve(f"reroll{which}")
        else:
            self._resolve(f"amend{which} {second_thoughts.amendment(field, self._scope)}")

    async def action_back(self) -> None:
        if self.fight.encounter.paused is not None:
            self.bar.escape()
        elif self.has_class("-following") or not self._chooser.step_back():
            await super().action_back()


def _has_nothing_to_show(result: Result) -> bool:
    if not isinstance(result, Done) or result.kind in ("query", "history") or result.stakes:
        return False
    return not any(isinstance(event, HealthSet) and event.cause == "damage" for event in result.events)
