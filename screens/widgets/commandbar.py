"""The command bar: a line to type in, with a preview, completion and history. It also takes dice."""

from collections.abc import Callable
from copy import copy
from typing import TYPE_CHECKING, cast

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Input

from engine.errors import Refusal
from engine.language import parse
from engine.language.words import without_actors
from engine.limits import MAX_LINE
from engine.play.machine import Done, Refused, Result
from engine.record.events import Said
from engine.resolve.core.prompts import Prompt, is_answer
from engine.text import UNSAFE, clean
from saves.playing import Fight, KeyedAnswer
from saves.settings import save_settings
from screens.base import Host, Page
from screens.widgets import guide, keyed_answers, offering, prompting
from screens.widgets.canvas import Canvas
from screens.widgets.commandbox import CommandBox
from screens.widgets.ghosts import Ghosts
from screens.widgets.guidance import OFFER_KEY, Guidance
from screens.widgets.guide import Guide
from screens.widgets.log import OPEN_KEY, Log
from screens.widgets.pasting import PastedLines
from screens.widgets.screen_words import asks_to_export, help_wanted, helps_nobody
from screens.widgets.spans import Line
from screens.widgets.typed_lines import TypedLines

if TYPE_CHECKING:
    from screens.live import LivePage


class _Row(HorizontalGroup):
    BLANK = True


class _Mark(Canvas):
    """A Static would be painted again at every key."""

    def draw(self, width: int, height: int) -> list[Line]:
        return [[(" ", ""), (">", "bold primary")]]


class CommandBar(VerticalGroup):
    """`perform` carries out a line. The screen then calls `update`, and `report` with the result.

    `advice` says what to do next, for when nothing is typed or asked.
    """

    BLANK = True
    DEFAULT_CSS = """
    CommandBar { height: auto; }
    CommandBar #mark { width: 2; height: 1; }
    CommandBar Input { width: 1fr; }
    """
    BINDINGS = [
        # With priority the key is spared a trip up to the app and back, a tenth of the wait for a result.
        Binding("enter", "submit", show=False, priority=True),
        Binding("right", "take", show=False, priority=True),
        Binding("tab", "complete(1)", show=False),
        Binding("shift+tab", "complete(-1)", show=False),
        Binding("ctrl+up,alt+up,ctrl+b", "recall(1)", show=False),
        Binding("ctrl+down,alt+down,ctrl+f", "recall(-1)", show=False),
    ]

    def __init__(
        self,
        fight: Fight,
        perform: Callable[[str], Result],
        advice: Callable[[], Line] = list,
    ) -> None:
        super().__init__()
        self.fight = fight
        self.box = CommandBox(compact=True, max_length=MAX_LINE, select_on_focus=False)
        self.box.cursor_blink = False
        self.box.on_its_own = self._on_its_own
        self._perform = perform
        self.with_earlier_keys: Callable[[str], str | None] = lambda line: None
        self.ghosts = Ghosts(fight, self.box)
        self._guide = Guide()
        self._guidance = Guidance(fight, self.box, self._guide, self.ghosts, advice)
        self._notice: tuple[object, Line] | None = None
        self._updated_at: object = None
        self._typed = TypedLines(fight)
        self._overtaken_by = ""
        self._enter_held_at: object = None
        self._pasted = PastedLines(self)

    def compose(self) -> ComposeResult:
        yield self._guide
        with _Row():
            yield _Mark(id="mark")
            yield self.box
            yield self._pasted

    @property
    def text(self) -> str:
        return self.box.value

    def fill(self, text: str) -> None:
        self.box.value = text
        self.box.cursor_position = len(text)

    def report(self, result: Result) -> None:
        """Show what the end of the log will not: a refusal, an answer, an undo, an old correction."""
        had_notice, self._notice = bool(self._notice), None
        lines = [] if isinstance(result, Refused) else [e.text for e in result.events if isinstance(e, Said)]
        if isinstance(result, Refused):
            self._note(guide.problem(result.reason))
        elif isinstance(result, Done) and result.earlier is not None:
            # A long entry would be cut off before the part that has changed.
            changed = [line for line in lines if line not in result.said_before] or lines
            self._note([(f"#{result.earlier} ", "bold primary"), (" · ".join(changed), "")])
        elif isinstance(result, Done) and result.kind in ("query", "history") and lines:
            if lines[1:]:
                from screens.dialogs import Notice

                self.app.push_screen(Notice(result.command.line, lines))
            self._note([(lines[0], "bold")])
        if had_notice or self._notice or self._updated_at != self._moment:
            self.update()
        self._pasted.go_on_after(result)

    @on(CommandBox.Script)
    def _pasted_several(self, event: CommandBox.Script) -> None:
        event.stop()
        self._pasted.confirm(event.lines)

    @property
    def _moment(self) -> object:
        return self.text, self.fight.encounter.history.cursor

    def _note(self, line: Line) -> None:
        """It stands until the line or the fight changes."""
        self._notice = (self._moment, line)

    def drop_notice(self) -> None:
        """Let the advice show again."""
        self._notice = None

    def update(self) -> None:
        """Bring the guide and the ghost text in line with the fight and with what is typed."""
        self._updated_at = self._moment
        self._pasted.count()
        if self._notice and self._notice[0] != self._moment:
            self.drop_notice()
        self._guidance.show(self._notice[1] if self._notice else None)

    def _on_its_own(self, character: str) -> bool:
        paused = self.fight.encounter.paused
        if paused and (further := offering.further_keys(paused.prompt, self.fight.state).get(character)):
            self.enter(further)
            return True
        if character == OFFER_KEY and (said := self._guidance.offer):
            self.enter(said.offer)
            return True
        return character == OPEN_KEY and any(
            log.toggle_all() for log in self.screen.query(Log) if log.is_on_screen
        )

    def _take_totals(self) -> None:
        """A total that is in the bar answers first, since it was called for the dice as they were asked."""
        if self.text.startswith("="):
            self.enter(self.text)
        settings = cast(Host, self.app).settings
        was, settings.totals = copy(settings), True
        self.fight.encounter.totals = True
        self.notify(prompting.TOTALS_TAKEN)
        self.update()
        try:
            save_settings(settings, was)
        except Refusal as refusal:
            self.notify(str(refusal), severity="error", markup=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "take" or (bool(self.ghosts.line) and self.box.cursor_at_end)

    def action_take(self) -> None:
        self.ghosts.take(self.ghosts.line)

    def _look_up(self, line: str, topic: str) -> None:
        from screens.looking_up import look_up

        self.drop_notice()
        self.update()
        try:
            look_up(cast(Page, self.screen), self.fight, topic)
        except Refusal as refusal:
            self.fill(line)
            self.box.focus()
            self.report(Refused.of(refusal))

    def _export(self) -> None:
        from screens.export import Export

        self.drop_notice()
        self.update()
        page = cast(Page, self.screen)
        page.ask(Export(self.fight.name, self.fight.encounter.history), page.tell)

    def action_complete(self, step: int) -> None:
        if self.fight.encounter.paused is not None and not self._guidance.is_an_aside:
            if self._guidance.offers_totals and not self.text[:1].isalpha():
                self._take_totals()
        else:
            self._guidance.complete(step)

    def action_recall(self, step: int) -> None:
        self.fill(self._typed.go_back(step))

    def escape(self) -> bool:
        """Drop the line, or else the half-finished action, and the rest of a paste, if there is any."""
        pasted = bool(self._pasted.waiting)
        self._pasted.drop()
        if self.text:
            self.fill("")
        elif self.fight.encounter.paused is not None:
            self._perform("cancel")
        else:
            return pasted
        return True

    def enter(self, line: str) -> None:
        """A refused line stays in the bar, to be put right."""
        answering = self.fight.encounter.paused is not None
        if not (line.strip() or answering):
            self._pasted.run()
            return
        self._typed.start_again()
        self.fill("")
        if helps_nobody(self.fight, line):
            self._look_up(line, line.strip().partition(" ")[2].strip())
            return
        result = self._perform(line)
        if isinstance(result, Refused) and answering and result.suggestion == f"={line.strip()}":
            self.fill(result.suggestion)
            self.box.select_all()
            always = " Tab does so from now on." if self._guidance.offers_totals else ""
            self._note([(result.brief, "warn"), (f" Enter takes it as the total.{always}", "bold")])
            self.update()
        elif isinstance(result, Refused) and asks_to_export(self.fight, line):
            self._export()
        elif isinstance(result, Refused) and (topic := help_wanted(self.fight, line)) is not None:
            self._look_up(line, topic)
        elif isinstance(result, Refused):
            self.fill(line)
            self.report(result)
            if answering:
                self.box.select_all()
        elif not answering:
            self._typed.add(line)

    def overtaken_by(self, player: str) -> None:
        """A die begun for a question that has gone would answer the next one, or be taken as damage."""
        if parse.verb_of(without_actors(self.text)) is None:
            self._overtaken_by = player

    def action_submit(self) -> None:
        player, self._overtaken_by = self._overtaken_by, ""
        if player and self.text:
            self.box.select_all()
            self._note(
                [(f"{player} answered first, on the page.", "warn"), (" Enter sends this anyway.", "bold")]
            )
            self.update()
        elif not self.text and keyed_answers.may_end_the_answer(self.fight):
            self._check_enter()
        elif keyed_answers.spells_it_out(self.fight, self.text):
            self.fight.keyed = []
            self._begin_again("")
        else:
            self._rejoin(is_entered=True)
            self.enter(self.text)

    def _check_enter(self) -> None:
        """A second Enter is meant. At a die, it shows that this GM need not be asked again."""
        paused = self.fight.encounter.paused
        is_a_die = bool(paused and paused.prompt.sides)
        if self._enter_held_at == self._moment:
            self.fight.rolls_after_a_key |= is_a_die
            self.enter("")
            return
        self._enter_held_at = self._moment
        told = f"{self.fight.keyed[-1].key} has answered, and needs no Enter."
        now = " Type the dice, or Enter rolls them." if is_a_die else " This is another offer."
        self._note([(told, "warn"), (now, "bold")])
        self.update()

    def _rejoin(self, is_entered: bool) -> bool:
        """Take back any keys that the screen or a question took, if they were this line's first letters."""
        if (whole := self.with_earlier_keys(self.text)) is not None:
            self.fill(whole)
            return True
        paused = self.fight.encounter.paused
        if not self.fight.keyed or (paused and is_answer(paused.prompt, self.text)):
            return False
        if (line := keyed_answers.taken_back(self.fight, self.text, is_entered)) is not None:
            self._begin_again(line)
        return line is not None

    def _begin_again(self, line: str) -> None:
        """The screen shows the fight anew, and decides whether the bar keeps the focus."""
        self.fill(line)
        cast("LivePage", self.screen).refresh_fight()

    def _answer_by_key(self, prompt: Prompt, answer: str) -> None:
        keyed = [*self.fight.keyed, KeyedAnswer(self.text, prompt, self.fight.encounter.history.cursor)]
        self.enter(answer)
        self.fight.keyed = [] if self.text else keyed

    @on(Input.Changed)
    def _changed(self, event: Input.Changed) -> None:
        event.stop()
        if not self.text:
            self._overtaken_by = ""
        paused = self.fight.encounter.paused
        keys = guide.one_key_answers(paused.prompt) if paused and not paused.prompt.is_roll else {}
        if UNSAFE.search(self.text):
            self.fill(clean(self.text))
        elif paused and self.text.lower() in keys:
            self._answer_by_key(paused.prompt, keys[self.text.lower()])
        elif self._rejoin(is_entered=False):
            return
        elif self.box.has_focus and getattr(self.app, "more_letters_follow", False):
            self._guide.show([])
            self.ghosts.show([])
            self._updated_at = None
        elif event.value == self.text and (self.text or self._updated_at != self._moment):
            self.update()

    @on(Guide.Clicked)
    def _clicked(self, event: Guide.Clicked) -> None:
        event.stop()
        if event.chip.sends:
            self.enter(event.chip.value or "")
        else:
            self.fill(event.chip.value or "")
