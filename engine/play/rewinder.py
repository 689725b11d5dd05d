"""Going back and forth in a fight's history: undo, redo, cancel, and a jump to any entry."""

from msgspec.structs import replace

from engine.errors import Refusal
from engine.play import (
    amending,
    interruptions,
)
from engine.play.machine import Done, Refused, Result
from engine.play.playhead import Playhead
from engine.record.events import Said
from engine.record.history import Command, Cursor, Pending


class Rewinder(Playhead):
    """In a half-finished action, undo goes back by an answer."""

    def go_to(self, entry_id: int) -> Result:
        """Make any entry the head, such as the tip of a branch that undo left behind."""
        try:
            self._save([], Cursor(entry_id))
        except Refusal as refusal:
            return Refused.of(refusal)
        return _told(f"Returned to #{self.history.number(entry_id)}")

    def return_to(self, cursor: Cursor) -> Result:
        """Go back to an earlier moment, with the half-finished action that it had."""
        try:
            self._save([], cursor, self._stopped_at(cursor.pending))
        except Refusal as refusal:
            return Refused.of(refusal)
        return self.paused or _told(f"Returned to #{self.history.number(cursor.head)}")

    def _undo(self) -> Result:
        cursor, head = self.history.cursor, self.history.head
        pending = cursor.pending if self.paused else None
        if pending is not None and not interruptions.came_last(pending):
            return self._unanswer(pending)
        self._step_back()
        return _told(
            f"Undid {'the amendment' if amending.is_an_amendment(self.history, head) else head.command.line}"
        )

    def _step_back(self) -> None:
        cursor, head = self.history.cursor, self.history.head
        pending = cursor.pending if self.paused else None
        if head.parent is None:
            raise Refusal("There is nothing to undo.")
        back = head.parent if head.replaces is None else head.replaces
        waiting = interruptions.taken_back((*cursor.waiting, pending)) if pending else ()
        self._move([], Cursor(back, (*cursor.redo, head.id)), waiting)

    def _redo(self) -> Result:
        redo = self.history.cursor.redo
        if self.paused is not None or not redo:
            raise Refusal(
                "Finish or cancel this action first." if self.paused else "There is nothing to redo."
            )
        self._save([], Cursor(redo[-1], redo[:-1]))
        return _told(f"Redid {self.history.head.command.line}")

    def _cancel(self) -> Result:
        if self.paused is None:
            raise Refusal("There is no half-finished action to cancel.")
        line, cursor = self.paused.command.line, self.history.cursor
        self._move([], Cursor(cursor.head, cursor.redo), cursor.waiting)
        return _told(f"Cancelled {line}")

    def _unanswer(self, pending: Pending) -> Result:
        """Back to the last prompt that the GM answered, or out of the action if there is none."""
        answers, asked = list(pending.command.answers.items()), interruptions.answered(pending)
        if not asked:
            return self._cancel()
        undone, before = answers[asked[-1]][0], dict(answers[: asked[-1]])
        # An amendment goes back to its entry's dice, unless they would answer the prompt, as in a reroll.
        original = {} if pending.amends is None else self.history.entries[pending.amends].command.answers
        restored = {key: replace(answer, asked=False) for key, answer in original.items()} | before
        for kept in (restored, before):
            earlier = replace(pending, command=replace(pending.command, answers=kept), typed=())
            paused = self._stopped_at(earlier)
            if paused is not None and (kept is before or paused.prompt.key == undone):
                self._save([], replace(self.history.cursor, pending=earlier), paused)
                return paused
        return self._cancel()


def _told(text: str) -> Done:
    return Done((Said(text),), Command(""))
