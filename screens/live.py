"""The base of every screen that plays the open fight."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.play.machine import Done, Paused, Refused, Result
from engine.record.events import PhaseSet, Said
from saves.playing import Fight
from screens.base import NOTICE_SECONDS, Page, key_shown
from screens.keys import FIGHT_KEYS, bindings
from screens.textual_internals import toasts, withdraw
from screens.widgets.commandbar import CommandBar
from screens.widgets.log import Log
from screens.widgets.spans import fit

if TYPE_CHECKING:
    from screens.dialogs import Dialog
    from screens.dialogs import Result as Answer

_PARTY = "Saved party"
_CONTENT = "A mistake in a content file"
_CONTENT_SHOWN = 80
WHICH_EDITION = (
    "Which edition do you play? This is 2014's. For 2024's, enter: rules 5e-2024."
    " Settings has the rules for new fights."
)


def ends_the_fight(result: Result) -> bool:
    return isinstance(result, Done) and PhaseSet("ended") in result.events


class LivePage(Page):
    """A subclass writes `show_state`, and changes the fight only through `perform`."""

    BINDINGS = [*FIGHT_KEYS, *bindings("roll_the_rest", "accept", "decline")]

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.has_proposal = False
        self._was_paused = False

    def show_state(self) -> None:
        """Show the fight as it stands."""
        raise NotImplementedError

    def refresh_fight(self) -> None:
        self.show_fight(self.fight.name, self.fight.state_so_far)
        self.show_state()
        for notice in self.fight.take_notices():
            self.notify(notice, title=_PARTY, severity="warning", timeout=NOTICE_SECONDS, markup=False)
        if self._was_paused != (paused := self.fight.encounter.paused is not None):
            self._was_paused = paused
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "proposal":
            return self.has_proposal
        return action != "roll_the_rest" or self.fight.encounter.paused is not None

    def action_proposal(self, accepted: bool) -> None:
        with self.refusals():
            self.host.settle_proposal(accepted)

    def answered_elsewhere(self, player: str, result: Result, at_a_prompt: bool) -> None:
        """Show what a player's phone did, and leave the GM on the same screen, in the same line."""
        bar = self.query_one_optional(CommandBar)
        typing = bar is not None and bool(bar.text) and self.focused is bar.box
        self.refresh_fight()
        if bar is not None:
            bar.report(result)
            if typing:
                bar.box.focus()
            if typing and at_a_prompt:
                bar.overtaken_by(player)

    def action_roll_the_rest(self) -> None:
        if (result := self.fight.roll_the_rest()) is not None:
            self.settle(result)

    def on_mount(self) -> None:
        self.refresh_fight()

    def on_screen_resume(self) -> None:
        self.refresh_fight()
        self._tell_of_content()

    def _tell_of_content(self) -> None:
        """In a few lines however many there are, since the help has them whole."""
        if problems := self.fight.take_content_problems():
            told = f"{fit(problems[0], _CONTENT_SHOWN).rstrip()} {self.key_of('help')} has it all"
            told += f", and {len(problems) - 1} more." if problems[1:] else "."
            self.notify(told, title=_CONTENT, severity="error", timeout=NOTICE_SECONDS, markup=False)

    def ask(self, dialog: "Dialog[Answer]", then: "Callable[[Answer], object]") -> None:
        """These would lie over the form. They go first, as a screen that is behind keeps its picture."""
        self._withdraw(_CONTENT, WHICH_EDITION)
        super().ask(dialog, then)

    def on_screen_suspend(self) -> None:
        """So they would over a dialog opened in another way, and one over the help that it points to."""
        if any(each.is_modal for each in self.app.screen_stack[-1:]):
            self._withdraw(WHICH_EDITION)
        if any(getattr(each, "TAB", None) == "help" for each in self.app.screen_stack[-1:]):
            self._withdraw(_CONTENT)

    def _withdraw(self, *titles: str) -> None:
        """A toast that has no title goes by its message."""
        for toast in toasts(self.app):
            if (toast.title or toast.message) in titles:
                withdraw(self.app, toast)

    def perform(self, line: str, ask_all: bool = False) -> Result:
        """Carry out a command line, and show what came of it."""
        return self.settle(self.fight.submit(line, ask_all))

    def carry_out(self, line: str) -> None:
        """Like `perform`, but a refusal is raised, so that a dialog can show it and stay open."""
        result = self.fight.submit(line)
        if isinstance(result, Refused):
            raise result.refusal
        self.settle(result)

    def settle(self, result: Result) -> Result:
        # What was said of the party may not be true after the next command, such as an undo.
        if not isinstance(result, Refused):
            self._withdraw(_PARTY, WHICH_EDITION)
        self.refresh_fight()
        self.report(result)
        if ends_the_fight(result):
            self.go_to("aftermath")
        return result

    def go_to(self, screen: str) -> None:
        self.app.call_later(self.app.run_action, f"show('{screen}')")

    def advance(self) -> None:
        """The next turn. Before combat, the form that takes initiative; after it, the ways on."""
        from engine.play.suggestions import passing_line

        phase = self.fight.state.phase
        if phase == "combat" or self.fight.encounter.paused:
            self.perform(passing_line(self.fight.encounter))
        elif phase == "ended" and self.TAB != "roster":
            self.go_to("aftermath")
        else:
            self.call_the_roll()

    def call_the_roll(self) -> None:
        state = self.fight.state
        if not state.fighters:
            self.perform("start")
        else:
            from screens.rollcall import RollCall

            self.ask(RollCall(state, self.fight.changed), lambda opening: self._open_combat(*opening))

    def _open_combat(self, preparations: list[str], start: str) -> None:
        for line in (*preparations, start):
            result = self.fight.submit(line)
            if isinstance(result, Refused):
                raise result.refusal
        self.settle(self.fight.roll_the_rest() or result)
        if self.TAB == "roster":
            self.go_to("initiative")

    def report(self, result: Result) -> None:
        """For a screen with no command bar: toasts, and the initiative screen for any dice."""
        if isinstance(result, Refused):
            self.notify(result.reason, severity="error", timeout=8, markup=False)
        elif isinstance(result, Paused):
            self.go_to("initiative")
        else:
            for event in result.events:
                if isinstance(event, Said) and (event.tone == "warning" or result.kind == "history"):
                    self.notify(
                        event.text,
                        severity="warning" if event.tone == "warning" else "information",
                        markup=False,
                    )

    def key_of(self, name: str) -> str:
        return key_shown(self.app, name)

    def show_log(self, log: Log) -> None:
        """The log up to now, with the lines of a half-finished action after it."""
        paused = self.fight.encounter.paused
        said = [event for event in paused.events if isinstance(event, Said)] if paused else []
        history = self.fight.encounter.history
        waiting = [Said(f"Waiting: {each.command.line}", "reminder") for each in history.cursor.waiting]
        log.show(history, unfinished=[*waiting, *said] if paused else [])
