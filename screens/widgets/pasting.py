"""Several lines pasted into the command bar: they are confirmed once, and then run as if typed."""

from typing import TYPE_CHECKING

from textual.widgets import Static

from engine.limits import MAX_LINE, MAX_PASTED_LINES
from engine.play.machine import Done, Result
from engine.resolve.core.prompts import is_answer
from engine.text import clean
from screens.widgets.spans import fit

if TYPE_CHECKING:
    from screens.widgets.commandbar import CommandBar

_LINES_SHOWN = 8


class PastedLines(Static):
    """Shows how many still wait."""

    DEFAULT_CSS = "PastedLines { display: none; width: auto; padding: 0 1; color: $text-warning; }"

    def __init__(self, bar: "CommandBar") -> None:
        super().__init__(id="pasted")
        self.waiting = bar.fight.pasted
        self._bar = bar
        self._under_way = False

    def confirm(self, pasted: list[str]) -> None:
        from screens.dialogs import Confirm

        lines = [line for line in map(str.strip, map(clean, pasted)) if line and line[0] != "#"]
        if len(lines) > MAX_PASTED_LINES or any(len(line) > MAX_LINE for line in lines):
            limit = f"{MAX_PASTED_LINES} lines of {MAX_LINE:,} characters"
            self.notify(f"Nothing was pasted: the bar takes at most {limit}.", severity="error")
            return
        if len(lines) < 2:
            self._bar.fill(lines[0] if lines else self._bar.text)
            return

        def answered(yes: bool | None) -> None:
            if yes:
                self._bar.fill("")
                self.waiting.extendleft(reversed(lines))
                self._bar.call_later(self.run)

        shown = [fit(line, 64).rstrip() for line in lines[:_LINES_SHOWN]]
        shown += [f"… and {len(lines) - _LINES_SHOWN} more"] if lines[_LINES_SHOWN:] else []
        self.app.push_screen(Confirm(f"Run {len(lines)} pasted lines?", "\n".join(shown), "Run"), answered)

    def run(self) -> None:
        """The rest wait behind a refused line, or a question that the next does not answer."""
        self._under_way = True
        while self.waiting and not self._bar.text:
            paused = self._bar.fight.encounter.paused
            if paused is not None and not is_answer(paused.prompt, self.waiting[0]):
                break
            self._bar.enter(self.waiting.popleft())
        self._under_way = False
        self.count()

    def go_on_after(self, result: Result) -> None:
        if self.waiting and not self._under_way and isinstance(result, Done):
            # After an undo or a cancel, the rest would run on a fight that it was not written for.
            self._bar.call_later(self.drop if result.kind == "history" else self.run)

    def drop(self) -> None:
        if self.waiting:
            self.notify(f"The paste stopped before: {self.waiting[0][:60]}", markup=False)
            self.waiting.clear()
            self.count()

    def count(self) -> None:
        if self.waiting or self.display:
            self.update(f"{len(self.waiting)} more pasted · Esc drops")
            self.display = bool(self.waiting)
