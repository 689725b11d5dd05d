"""The form that begins combat: initiative typed in any order, and the rest rolled."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.widgets import Static

from engine.language import values
from engine.record.creature import Creature
from engine.record.state import State
from engine.text import quote
from screens.dialogs import Dialog
from screens.widgets.fields import ON, Field, Fields

_SURPRISE = {"nobody": "", "the party": "party", "the foes": "foes"}


class Opening(NamedTuple):
    """The commands that set the scene, and the one that starts the fight."""

    preparations: list[str]
    start: str


class RollCall(Dialog[Opening]):
    DEFAULT_CSS = """
    RollCall > VerticalGroup { width: 64; padding: 0 1; }
    RollCall Fields { margin: 1 0; }
    """

    def __init__(self, state: State) -> None:
        super().__init__(
            "Initiative", accept="Start", keys="↑↓ move · Enter: next player, then start · Esc cancels"
        )
        self._creatures = sorted(state.fighters, key=lambda creature: not creature.sheet.player)
        self._counts = [_count(creature) for creature in self._creatures]
        self._grouped = Field("group", "Foes of one kind share a roll", "switch", ON)
        self._surprised = Field("surprise", "Surprised", "choice", "nobody", list(_SURPRISE))
        self._form = Fields()
        self._form.items = [*self._counts, self._grouped, self._surprised]
        self._form.remove_class("panel")

    def body(self) -> ComposeResult:
        self._form.styles.height = max(3, min(len(self._form.items), self.app.size.height - 8))
        yield Static("Type the totals that are called out. Blanks are rolled.", classes="hint")
        yield self._form

    def accept(self) -> None:
        """Enter goes down the players first, so that it cannot start the fight with their counts unread."""
        following = self._creatures[self._form.index + 1 :]
        if self._form.has_focus and following and following[0].sheet.player:
            self._form.action_move(1)
        else:
            super().accept()

    def answer(self) -> Opening:
        typed = [
            f"{quote(creature.name)} {values.number(field.value.strip(), creature.name, -100, 1000)}"
            for creature, field in zip(self._creatures, self._counts, strict=True)
            if field.value.strip() not in ("", str(creature.initiative))
        ]
        surprised = _SURPRISE[self._surprised.value]
        preparations = [f"init {' '.join(typed[n : n + 20])}" for n in range(0, len(typed), 20)]
        preparations += [f"surprise {surprised}"] if surprised else []
        return Opening(preparations, "start group" if self._grouped.value else "start")


def _count(creature: Creature) -> Field:
    value = "" if creature.initiative is None else str(creature.initiative)
    return Field(str(creature.id), creature.name, value=value, hint="roll", note=creature.label.side)
