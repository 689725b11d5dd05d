"""What the command bar shows for the line in it: a question, advice, or a preview with completions."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language.words import split_answers
from engine.play import correcting, loose_casts, preview
from engine.record.events import Said, TurnBegan
from engine.resolve.core.prompts import Prompt, is_answer
from saves.home import log_crash
from saves.playing import Fight, one_side_is_left
from screens.base import Host
from screens.widgets import guide, offering, prompting
from screens.widgets.ghostbox import GhostBox
from screens.widgets.ghosts import Ghosts
from screens.widgets.guide import Chip, Guide
from screens.widgets.screen_words import asks_to_export, help_wanted, helps_nobody
from screens.widgets.spans import Line

if TYPE_CHECKING:
    from engine.language.complete import Completion

OFFER_KEY = "!"
_THE_END = Said("Only one side is left standing.", "reminder", offer="end")


class Guidance:
    """`advice` says what to do next, for when nothing is typed or asked."""

    def __init__(
        self, fight: Fight, box: GhostBox, panel: Guide, ghosts: Ghosts, advice: Callable[[], Line]
    ) -> None:
        self.fight = fight
        self.box = box
        self.ghosts = ghosts
        self._guide = panel
        self._advice = advice
        self._cycle: tuple[Sequence[Completion], int] = ((), 0)

    @property
    def text(self) -> str:
        return self.box.value

    def show(self, notice: Line | None) -> None:
        self.ghosts.show([])
        paused = self.fight.encounter.paused
        if paused is not None and (notice is not None or not self.is_an_aside):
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
            refused = bool(notice and text) and not is_answer(prompt, text)
            rows, answers = [], guide.answers(prompt, text, refused)
        if notice is not None and not any(prompt.title in said for said, _ in notice):
            rows = [*map(Chip, self._guide.in_lines(question)), *rows]
        if said := self.offer:
            rows = [*rows, guide.key_chip(f"Press {OFFER_KEY}", f"to {said.offer}", said.offer)]
        self._guide.show(notice or question, answers, rows, whole=True)
        if not (self.text or prompt.offers):
            offer = prompting.TOTALS_OFFER if self.offers_totals else []
            self.ghosts.show(prompting.roll_call(encounter, prompt) or offer)

    def _advise(self, notice: Line | None) -> None:
        if notice is None and (said := self.offer):
            chip = guide.key_chip(f"Press {OFFER_KEY}", f"to {said.offer}", said.offer)
            line, chips = [("» ", "bold secondary"), (said.text, "secondary")], [chip]
            if said is not _THE_END and one_side_is_left(self.fight.state):
                line.append((f" · {_THE_END.text}", "bold secondary"))
                chips.append(guide.key_chip("end", "ends the fight", "end"))
            self._guide.show(line, chips, whole=True)
        else:
            self._guide.show(notice or self._advice(), whole=notice is not None)
        if not self.text:
            self.ghosts.of_the_empty_bar()

    @property
    def offer(self) -> Said | None:
        """The last entry's reminder that one command would settle, or the end of a fight that is won."""
        encounter = self.fight.encounter
        if encounter.paused and (retyping := correcting.offer_to_retype(encounter.paused)):
            return retyping
        if standing := loose_casts.standing_offer(encounter.history, encounter.paused is not None):
            return standing
        passed = any(isinstance(each, TurnBegan) for each in encounter.history.head.events)
        return _THE_END if passed and not encounter.paused and one_side_is_left(encounter.state) else None

    @property
    def offers_totals(self) -> bool:
        return cast(Host, self.box.app).settings.totals is None and prompting.may_be_a_total(
            self.fight.encounter
        )

    @property
    def is_an_aside(self) -> bool:
        """Whether what is typed at a prompt is another command."""
        try:
            return (
                self.fight.encounter.interruption(split_answers(self.text)[0], self.fight.selected)
                is not None
            )
        except Refusal:
            return False

    def _preview(self) -> None:
        shown = self._what_enter_does()
        chips = self._completion_chips(shown.ok)
        if shown.brief and not self.box.has_focus:
            # A line that a screen is putting together needs no lesson in syntax.
            shown = replace(shown, text=shown.brief)
        if shown.ahead_of is not None:
            waits = [Chip(guide.kept_waiting(shown.ahead_of))]
            self._guide.show(guide.previewed(shown), chips or waits, waits if chips else (), whole=True)
        else:
            self._guide.show(guide.previewed(shown), chips)

    def _what_enter_does(self) -> "preview.Preview":
        """The line's own preview, unless it is one that the bar answers with a dialog."""
        shown = preview.preview(self.fight.encounter, self.text, self.fight.selected)
        if not shown.ok and asks_to_export(self.fight, self.text):
            return preview.Preview(True, "Export this fight, or a recap of it")
        if shown.ok and not helps_nobody(self.fight, self.text):
            return shown
        if (topic := help_wanted(self.fight, self.text)) is None:
            return shown
        return preview.Preview(
            True, f"Look up {topic}" if topic else "Open the help, or name a command, rule or spell"
        )

    def _completion_chips(self, makes_sense: bool) -> list[Chip]:
        found, at = self._cycle if self._is_cycling else (self.ghosts.completions(), None)
        self.ghosts.of_a_begun_line(found[0] if found and at is None else None)
        # Once a line makes sense, its whole preview matters more than every option that could follow.
        is_settled = makes_sense and at is None and (self.text.endswith(" ") or not found[1:])
        if is_settled or not self.box.has_focus:
            found = ()
        first = max(0, (at or 0) - 2)
        chips = [
            Chip([(each.word, "bold primary reverse" if n == at else "primary")], each.line)
            for n, each in enumerate(found[first : first + 24], first)
        ]
        if self.box.is_offering and at is None:
            return [Chip(guide.OTHER_TARGET)]
        return [Chip([("Tab", "bold muted")]), *chips] if chips else []

    @property
    def _is_cycling(self) -> bool:
        found, at = self._cycle
        return len(found) > 1 and found[at].line == self.text

    def complete(self, step: int) -> None:
        """The first Tab takes the first match, and further ones go round the rest."""
        found, at = self._cycle if self._is_cycling else (self.ghosts.completions(), -1 if step > 0 else 0)
        if found:
            self._cycle = (found, (at + step) % len(found))
            self.ghosts.take(found[self._cycle[1]].line)
