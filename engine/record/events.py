"""Outcomes. Each says what is now so, never how it was worked out. `who` is a creature's id."""

from typing import Any, Literal

from engine.record.action import Feature
from engine.record.base import Record
from engine.record.board import Board, Square
from engine.record.creature import Concentration, Condition, Creature, Form, Health, Label, Readout, TurnUse
from engine.record.sheet import Sheet
from engine.record.spell import Spell
from engine.record.state import Phase, Unit
from engine.terms import Light

Outcome = Literal["hit", "crit", "miss", "success", "failure"]
Tone = Literal["action", "result", "turn", "warning", "reminder", "note"]
Stress = Literal["dice", "good", "crit", "bad"]
# Where a stretch of a line starts and ends, and what it is.
Span = tuple[int, int, Stress]


class _Event(Record, frozen=True, tag=True, tag_field="is"):
    """A class's name is its tag in a save."""


class Said(_Event, frozen=True):
    """A line of the GM's log. It may hold secrets, so it is never shown to players.

    A reminder's `offer` is a command that would settle it, for the app to put on one key.
    A line that `sums_up` holds the totals of its entry's rolls, which the log then folds away.
    A `fleeting` one is of use only until the next entry, and the log then leaves it out.
    """

    text: str
    tone: Tone = "result"
    about: tuple[int, ...] = ()
    spans: tuple[Span, ...] = ()
    offer: str = ""
    sums_up: bool = False
    fleeting: bool = False


class Rolled(_Event, frozen=True):
    """A d20 test. `faces` is empty if only a total or an outcome was given. `what` is like `Longsword`.

    `kind` is `attack`, `save`, `check`, `contest`, `initiative`, `roll-off`, `concentration`, `death-save`,
    `dodge` or `luck`.
    """

    who: int
    kind: str
    what: str = ""
    faces: tuple[int, ...] = ()
    sides: int = 20
    natural: int | None = None
    total: int | None = None
    dc: int | None = None
    outcome: Outcome | None = None
    target: int | None = None


class Offered(_Event, frozen=True):
    who: int
    reaction: str
    taken: bool = False


class Used(_Event, frozen=True):
    """A spell is cast, an action of its own is used, or a `general` one such as Dash. Attacks are rolls."""

    who: int
    what: str
    kind: Literal["spell", "action", "general"] = "action"
    targets: tuple[int, ...] = ()


class Joined(_Event, frozen=True):
    """`stem` and `number` are the parts of its label: `goblin` and 3."""

    creature: Creature
    stem: str = ""
    number: int = 1


class Left(_Event, frozen=True):
    """One that is `overcome` counts as defeated, though it was still up."""

    who: int
    overcome: bool = False


class Labelled(_Event, frozen=True):
    who: int
    label: Label


class SheetSet(_Event, frozen=True):
    who: int
    sheet: Sheet


class HealthSet(_Event, frozen=True):
    """`amount` is the damage after defences, or the HP regained, and `source` is who did it."""

    who: int
    health: Health
    cause: Literal["damage", "healing", "other"] = "other"
    amount: int = 0
    source: int | None = None


class ConditionsSet(_Event, frozen=True):
    who: int
    conditions: tuple[Condition, ...]


class ConcentrationSet(_Event, frozen=True):
    who: int
    concentration: Concentration | None


class SpentSet(_Event, frozen=True):
    who: int
    spent: dict[str, int]


class FormSet(_Event, frozen=True):
    who: int
    form: Form | None


class Recorded(_Event, frozen=True):
    """Features and spells that the fight keeps a copy of from now on, by slug."""

    features: dict[str, Feature] = {}
    spells: dict[str, Spell] = {}


class InuredSet(_Event, frozen=True):
    who: int
    inured: tuple[tuple[int, str], ...]


class TurnUseSet(_Event, frozen=True):
    who: int
    turn: TurnUse


class ReadoutSet(_Event, frozen=True):
    who: int
    readout: Readout


class Placed(_Event, frozen=True):
    who: int
    position: Square | None


class Mounted(_Event, frozen=True):
    who: int
    mount: int | None


class InitiativeSet(_Event, frozen=True):
    who: int
    initiative: int | None
    group: int | None = None


class OrderSet(_Event, frozen=True):
    order: tuple[int, ...]


class PhaseSet(_Event, frozen=True):
    """Nobody is active after it."""

    phase: Phase


class RoundBegan(_Event, frozen=True):
    round: int


class TurnBegan(_Event, frozen=True):
    who: int
    count: int | None = None


class TurnPassed(_Event, frozen=True):
    """No turn this round: the creature is dead, or arrived after its count."""

    who: int


class LightSet(_Event, frozen=True):
    light: Light


class BoardSet(_Event, frozen=True):
    board: Board | None


class Painted(_Event, frozen=True):
    """The rows of the board that changed, by number."""

    terrain: dict[int, str] = {}
    lighting: dict[int, str] = {}


class StreakSet(_Event, frozen=True):
    streak: tuple[int, ...]


class RulesSet(_Event, frozen=True):
    name: str
    rules: dict[str, Any]
    unit: Unit


Event = (
    Said
    | Rolled
    | Offered
    | Used
    | Joined
    | Left
    | Labelled
    | SheetSet
    | HealthSet
    | ConditionsSet
    | ConcentrationSet
    | SpentSet
    | InuredSet
    | FormSet
    | Recorded
    | TurnUseSet
    | ReadoutSet
    | Placed
    | Mounted
    | InitiativeSet
    | OrderSet
    | PhaseSet
    | RoundBegan
    | TurnBegan
    | TurnPassed
    | LightSet
    | BoardSet
    | Painted
    | StreakSet
    | RulesSet
)
