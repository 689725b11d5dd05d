"""What the map's tools share. A tool turns the cursor into a command line, and shows what it would do."""

from collections.abc import Sequence
from copy import copy
from typing import ClassVar, NamedTuple

from engine.record.board import Square, square_name
from engine.record.creature import Creature
from engine.text import quote
from saves.playing import Fight
from screens.widgets.spans import Line
from screens.widgets.tabletop import Overlay


class Proposal(NamedTuple):
    """What Enter would do. With no `line` it would do nothing, and `says` is what to do first.

    An `unfinished` line goes into the command bar for the GM to complete.
    """

    says: Line
    line: str | None = None
    overlay: Overlay = Overlay()
    details: Sequence[Line] = ()
    unfinished: bool = False


class Tool:
    """`choice` is which of its `options` is in use, and `marks` are the squares marked with Space."""

    NAME: ClassVar[str]
    KEYS: ClassVar[Sequence[tuple[str, str]]] = ()
    ACTS: ClassVar[bool] = True
    """Whether it is the selected creature that does it."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.choice = 0
        self.marks: list[Square] = []

    @property
    def creature(self) -> Creature | None:
        """The selected creature, unless it is a lair."""
        found = self.fight.state.creatures.get(self.fight.selected or 0)
        return None if found is None or found.lair else found

    def options(self) -> Sequence[tuple[str, str]]:
        """Each one's name, and a few words beside it."""
        return ()

    def propose(self, cursor: Square) -> Proposal:
        raise NotImplementedError

    def choose(self, number: int) -> None:
        self.choice = number

    def mark(self, cursor: Square) -> None:
        """What Space does."""

    def reset(self) -> None:
        """Another creature is selected."""
        self.marks = []

    def settings(self) -> dict[str, object]:
        """A copy of all that keys can change in it, for `restore`."""
        return {name: copy(value) for name, value in vars(self).items() if value is not self.fight}

    def restore(self, settings: dict[str, object]) -> None:
        vars(self).update(settings)

    def by(self, actor: Creature, command: str) -> str:
        return command if actor.id == self.fight.state.active else f"{quote(actor.name)}: {command}"


def at(square: Square) -> str:
    return f"@{square_name(square)}"


def advice(text: str) -> Proposal:
    return Proposal([(text, "muted")])
