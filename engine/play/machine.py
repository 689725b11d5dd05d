"""Where a step of the state machine may end. `resolving.py` takes the step."""

from typing import TYPE_CHECKING

from msgspec import Struct

from engine.errors import Refusal
from engine.language.table import Kind
from engine.record.events import Event
from engine.record.history import Command
from engine.resolve.core.prompts import Prompt

if TYPE_CHECKING:
    from engine.resolve.core.run import Odds, Stake


class Done(Struct, frozen=True):
    """`command` holds the answers that were used. A `query` has only its log, a `value` or `odds`.

    `earlier` is the number of the entry that was amended, if others follow it in the log.
    `said_before` is what its log said until now.
    `late` is a creature and a feature that may belong to an earlier action, and `reacted` those that played.
    `first_weapon` is a creature whose earlier attack this one halves, and the words that amend that attack.
    `singling_out` are the features that the line tells whom to fall on.
    """

    events: tuple[Event, ...]
    command: Command
    kind: Kind = "history"
    value: int | None = None
    odds: "Odds | None" = None
    stakes: tuple["Stake", ...] = ()
    earlier: int | None = None
    late: tuple[int, str] | None = None
    reacted: frozenset[tuple[int, str]] = frozenset()
    said_before: frozenset[str] = frozenset()
    first_weapon: tuple[int, str] | None = None
    singling_out: frozenset[str] = frozenset()


class Paused(Struct, frozen=True):
    """A die or a choice is needed. `events` and `stakes` are how far it got; none of that is kept yet."""

    prompt: Prompt
    events: tuple[Event, ...]
    stakes: tuple["Stake", ...]
    command: Command


class Refused(Struct, frozen=True):
    """Nothing has changed. The fields after `reason` are those of a `Refusal`."""

    reason: str
    brief: str = ""
    field: str = ""
    suggestion: str = ""

    @classmethod
    def of(cls, refusal: Refusal) -> "Refused":
        return cls(str(refusal), refusal.brief, refusal.field, refusal.suggestion)

    @property
    def refusal(self) -> Refusal:
        """To raise, with nothing lost."""
        return Refusal(self.reason, brief=self.brief, field=self.field, suggestion=self.suggestion)


Result = Done | Paused | Refused
