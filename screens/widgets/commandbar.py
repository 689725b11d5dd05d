"""The command bar: a line to type in, with a preview, completion and history. It also takes dice."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.message import Message
from textual.widgets import Input, Static

from engine.errors import Refusal
from engine.language.complete import Completion
from engine.language.parse import verb_of
from engine.language.words import split_answers, without_actors
from engine.limits import MAX_LINE
from engine.play import correcting, loose_casts
from engine.play.machine import Done, Refused, Result
from engine.play.preview import Preview, preview
from engine.record.events import Said, TurnBegan
from engine.resolve.core.prompts import Prompt, is_answer
from engine.text import UNSAFE, clean
from saves.home import log_crash
from saves.playing import Fight, KeyedAnswer, one_side_is_left
from saves.settings import save_settings
from screens.base import Host, Page
from screens.widgets import guide, keyed_answers, offering, prompting
from screens.widgets.ghostbox import GhostBox
from screens.widgets.ghosts import Ghosts
from screens.widgets.guide import Chip, Guide
from screens.widgets.log import OPEN_KEY, Log
from screens.widgets.pasting import PastedLines
from screens.widgets.screen_words import asks_to_export, help_wanted, helps_nobody
from screens.widgets.spans import Line

if TYPE_CHECKING:
    from screens.live import LivePage

_RECALLED = 200
OFFER_KEY = "!"
_THE_END = Said("Only one side is left standing.", "reminder", offer="end")


class _Box(GhostBox):
    """`on_its_own` is given each character typed into the empty box, and says whether it was a key."""

    on_its_own: Callable[[str], bool]

    @dataclass
    class Script(Message):
        """Several lines were pasted. They include whatever was in the box."""

        lines: list[str]

    def on_key(self, event: events.Key) -> None:
        if not self.value and event.character and self.on_its_own(event.character):
            event.stop()
            event.prevent_default()

    def paste(self, text: str) -> None:
        if len(text.strip().splitlines()) < 2:
            super().paste(text)
        else:
            start, end = sorted(self.selection)
            self.post_message(self.Script((self.value[:start] + text + self.value[end:]).splitlines()))

    @property
    def content_width(self) -> int:
        """Never less than the box, because Textual lays the whole screen out again whenever this changes."""
        return max(super().content_width, self.scrollable_content_region.width)


class _Row(HorizontalGroup):
    BLANK = True


class CommandBar(VerticalGroup):
    """`perform` carries out a line. The screen then calls `update`, and `report` with the result.

    `advice` says what to do next, for when nothing is typed or asked.
    """

    BLANK = True
    DEFAULT_CSS = """
    CommandBar { height: auto; }
    CommandBar #mark { width: 2; padding-left: 1; color: $text-primary; text-style: bold; }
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
        self.box = _Box(compact=True, max_length=MAX_LINE, select_on_focus=False)
        self.box.cursor_blink = False
        self.box.on_its_own = self._on_its_own
        self._perform = perform
        self.ghosts = Ghosts(fight, self.box)
        self._advice = advice
        self._guide = Guide()
        self._notice: tuple[object, Line] | None = None
        self._updated_at: object = None
        self._cycle: tuple[Sequence[Completion], int] = ((), 0)
        self._typed: list[str] | None = None
        self._recalled = 0
        self._overtaken_by = ""
        self._pasted = PastedLines(self)

    def compose(self) -> ComposeResult:
        yield self._guide
        with _Row():
            yield Static(">", id="mark")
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

    @on(_Box.Script)
    def _pasted_several(self, event: _Box.Script) -> None:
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
        self.ghosts.show([])
        paused = self.fight.encounter.paused
        if self._notice and self._notice[0] != self._moment:
            self.drop_notice()
        notice = self._notice[1] if self._notice else None
        if paused is not None and (notice is not None or not self._is_an_aside):
            self._ask(paused.prompt, notice)
        elif not self.text.strip():
            self._advise(notice)
        elif notice is not None:
            self._guide.show(notice, whole=True)
        else:
            try:
                self._preview()
            except Exception as error:
                self._guide.show(guide.problem(f"The preview failed. See {log_crash(error)}"))

    def _ask(self, prompt: Prompt, notice: Line | None) -> None:
        """A notice goes above the question, since the question is still to be answered."""
        encounter, text = self.fight.encounter, self.text.strip()
        if prompt.offers:
            question, rows, answers = offering.shown(prompt, self.fight.state)
            if early := encounter.early_die(split_answers(text)[0]):
                answers = [offering.early_die(early, text), answers[-1]]
        else:
            question = prompting.calls_heard(encounter, text) or guide.question(prompt)
            rows, answers = [], guide.answers(prompt, text)
        if notice is not None and not any(prompt.title in said for said, _ in notice):
            rows = [*map(Chip, self._guide.in_lines(question)), *rows]
        if said := self._offer:
            rows = [*rows, guide.key_chip(f"Press {OFFER_KEY}", f"to {said.offer}", said.offer)]
        self._guide.show(notice or question, answers, rows, whole=True)
        if not (self.text or prompt.offers):
            offer = prompting.TOTALS_OFFER if self._offers_totals else []
            self.ghosts.show(prompting.roll_call(encounter, prompt) or offer)

    def _advise(self, notice: Line | None) -> None:
        if notice is None and (said := self._offer):
            chip = guide.key_chip(f"Press {OFFER_KEY}", f"to {said.offer}", said.offer)
            self._guide.show([("» ", "bold secondary"), (said.text, "secondary")], [chip], whole=True)
        else:
            self._guide.show(notice or self._advice(), whole=notice is not None)
        if not self.text:
            self.ghosts.of_the_empty_bar()

    @property
    def _offer(self) -> Said | None:
        """The last entry's reminder that one command would settle, or the end of a fight that is won."""
        encounter = self.fight.encounter
        if retyping := correcting.offer_to_retype(encounter.paused):
            return retyping
        if standing := loose_casts.standing_offer(encounter.history, encounter.paused is not None):
            return standing
        passed = any(isinstance(each, TurnBegan) for each in encounter.history.head.events)
        return _THE_END if passed and not encounter.paused and one_side_is_left(encounter.state) else None

    def _on_its_own(self, character: str) -> bool:
        paused = self.fight.encounter.paused
        if paused and (further := offering.further_keys(paused.prompt, self.fight.state).get(character)):
            self.enter(further)
            return True
        if character == OFFER_KEY and (said := self._offer):
            self.enter(said.offer)
            return True
        return character == OPEN_KEY and any(
            log.toggle_all() for log in self.screen.query(Log) if log.is_on_screen
        )

    @property
    def _offers_totals(self) -> bool:
        return cast(Host, self.app).settings.totals is None and prompting.may_be_a_total(self.fight.encounter)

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

    @property
    def _is_an_aside(self) -> bool:
        """Whether what is typed at a prompt is another command."""
        try:
            return (
                self.fight.encounter.interruption(split_answers(self.text)[0], self.fight.selected)
                is not None
            )
        except Refusal:
            return False

    def _preview(self) -> None:
        shown = preview(self.fight.encounter, self.text, self.fight.selected)
        if not shown.ok and asks_to_export(self.fight, self.text):
            shown = Preview(True, "Export this fight, or a recap of it")
        elif (not shown.ok or helps_nobody(self.fight, self.text)) and (
            topic := help_wanted(self.fight, self.text)
        ) is not None:
            shown = Preview(
                True, f"Look up {topic}" if topic else "Open the help, or name a command, rule or spell"
            )
        found, at = self._cycle if self._is_cycling else (self.ghosts.completions(), None)
        self.ghosts.of_a_begun_line(found[0] if found and at is None else None)
        # Once a line makes sense, its whole preview matters more than every option that could follow.
        if not self.box.has_focus or (shown.ok and at is None and (self.text.endswith(" ") or not found[1:])):
            found = ()
        first = max(0, (at or 0) - 2)
        chips = [
            Chip([(each.word, "bold primary reverse" if n == at else "primary")], each.line)
            for n, each in enumerate(found[first : first + 24], first)
        ]
        if shown.brief and not self.box.has_focus:
            # A line that a screen is putting together needs no lesson in syntax.
            shown = replace(shown, text=shown.brief)
        if self.box.is_offering and at is None:
            chips = [Chip(guide.OTHER_TARGET)]
        elif chips:
            chips.insert(0, Chip([("Tab", "bold muted")]))
        if shown.ahead_of is not None:
            waits = [Chip(guide.kept_waiting(shown.ahead_of))]
            self._guide.show(guide.previewed(shown), chips or waits, waits if chips else (), whole=True)
        else:
            self._guide.show(guide.previewed(shown), chips)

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

    @property
    def _is_cycling(self) -> bool:
        found, at = self._cycle
        return len(found) > 1 and found[at].line == self.text

    def action_complete(self, step: int) -> None:
        """The first Tab takes the first match, and further ones go round the rest."""
        if self.fight.encounter.paused is not None and not self._is_an_aside:
            if self._offers_totals and not self.text[:1].isalpha():
                self._take_totals()
            return
        found, at = self._cycle if self._is_cycling else (self.ghosts.completions(), -1 if step > 0 else 0)
        if found:
            self._cycle = (found, (at + step) % len(found))
            self.ghosts.take(found[self._cycle[1]].line)

    def _history(self) -> list[str]:
        """The lines typed, latest last. A resumed fight starts with its own."""
        if self._typed is None:
            lines = [entry.command.line for entry in self.fight.encounter.history.entries[1:][-_RECALLED:]]
            self._typed = list(reversed(dict.fromkeys(reversed(lines))))
        return self._typed

    def action_recall(self, step: int) -> None:
        lines = self._history()
        self._recalled = max(0, min(self._recalled + step, len(lines)))
        self.fill(lines[-self._recalled] if self._recalled else "")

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
        history, self._recalled = self._history(), 0
        self.fill("")
        if helps_nobody(self.fight, line):
            self._look_up(line, line.strip().partition(" ")[2].strip())
            return
        result = self._perform(line)
        if isinstance(result, Refused) and answering and result.suggestion == f"={line.strip()}":
            self.fill(result.suggestion)
            self.box.select_all()
            always = " Tab does so from now on." * self._offers_totals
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
            self._typed = [*(each for each in history[-_RECALLED:] if each != line), line]

    def overtaken_by(self, player: str) -> None:
        """A die begun for a question that has gone would answer the next one, or be taken as damage."""
        if verb_of(without_actors(self.text)) is None:
            self._overtaken_by = player

    def action_submit(self) -> None:
        player, self._overtaken_by = self._overtaken_by, ""
        if player and self.text:
            self.box.select_all()
            self._note(
                [(f"{player} answered first, on the page.", "warn"), (" Enter sends this anyway.", "bold")]
            )
            self.update()
        elif keyed_answers.spells_it_out(self.fight, self.text):
            self.fight.keyed = []
            self._begin_again("")
        else:
            self._rejoin(is_entered=True)
            self.enter(self.text)

    def _rejoin(self, is_entered: bool) -> bool:
        """Take back any keys that answered a question, if they were the first letters of this line."""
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
