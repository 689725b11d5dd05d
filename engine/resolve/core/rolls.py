"""A d20 test before it is rolled and after, and how it is judged."""

from collections.abc import Set as AbstractSet

from msgspec import Struct

from engine.dice import Dice
from engine.record.events import Outcome
from engine.resolve.core.prompts import Part


class Call(Struct, frozen=True):
    """An attack's total as a player called it, with everything in it. The GM may say whether it `hits`.

    Where the face decides it, that may be called in place of the total, which is then `natural`.
    """

    total: int
    critical: bool = False
    hits: bool | None = None
    natural: bool = False


class Risk(Struct, frozen=True):
    """What failing a save would bring, in a few words, and whether that is a `small` thing."""

    words: str
    small: bool = False


class Test(Struct):
    """Everything that decides a roll, gathered before it is made. `against` is like `AC 15+2 half cover`.

    `parts` stays a list of named sources until the roll, so that each can be shown and switched.
    `facts` are for triggers, and `source` is whoever forces a save, with the `cause` of that name.
    Nothing hangs on one that is `idle`. Its `risk` is told to whoever could turn a failure.
    """

    who: int
    kind: str
    what: str
    title: str
    parts: list[Part]
    dc: int | None = None
    against: str = ""
    target: int | None = None
    sides: int = 20
    naturals: bool = False
    critical_from: int = 21
    floor: int | None = None
    keep: int | None = None
    facts: AbstractSet[str] = frozenset()
    source: int | None = None
    called: Call | None = None
    cause: str = ""
    idle: bool = False
    risk: Risk | None = None

    def has(self, *effects: str) -> bool:
        """Every roll asks this of several effects that are rare, and a loop is quicker than `any`."""
        for part in self.parts:  # noqa: SIM110
            if part.effect in effects and part.on:
                return True
        return False

    def named(self, effect: str) -> list[str]:
        return [part.name for part in self.parts if part.on and part.effect == effect]

    def __post_init__(self) -> None:
        self.floor = self.floor or self.least("least-total") or None

    def least(self, effect: str) -> int:
        """The highest of the floors of one kind, or 0."""
        if not self.has(effect):
            return 0
        return max(part.value for part in self.parts if part.effect == effect and part.on)

    @property
    def flat(self) -> int:
        return sum([part.value for part in self.parts if part.on and part.effect == "add"])

    @property
    def bonus_dice(self) -> list[tuple[str, Dice]]:
        return [(part.name, part.dice) for part in self.parts if part.on and part.dice]

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        if self.kind in ("initiative", "roll-off"):
            return ()
        return ("hit", "miss", "crit") if self.kind == "attack" else ("success", "failure")


class Roll(Struct):
    """A test as rolled. `outcome` is None while there is nothing to compare the total with."""

    test: Test
    key: str
    working: str = ""
    natural: int | None = None
    total: int | None = None
    outcome: Outcome | None = None
    event: int | None = None
    faces: tuple[int, ...] = ()

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("hit", "crit", "success")

    def turns_with(self, bonus: int) -> bool:
        """Whether that much more on the total would make a success of a failure, or the other way round."""
        if self.total is None or self.outcome is None:
            return False
        outcome = judge(self.test, self.natural, self.total + bonus)
        return outcome is not None and (outcome not in ("miss", "failure")) != self.succeeded

    def __str__(self) -> str:
        against = f" vs {self.test.against}" if self.test.against and self.total is not None else ""
        return ": ".join(filter(None, [self.working + against, self.outcome]))


def judge(test: Test, natural: int | None, total: int) -> Outcome | None:
    """The rule for both the real roll and the odds."""
    if test.naturals and natural is not None and (natural == 1 or natural >= min(20, test.critical_from)):
        met = natural > 1
    elif test.dc is None:
        return None
    else:
        met = max(total, test.floor or total) >= test.dc
    return outcome_of(test, natural, met)


def outcome_of(test: Test, natural: int | None, met: bool) -> Outcome:
    if test.kind != "attack":
        return "success" if met else "failure"
    if not met:
        return "miss"
    return "crit" if (natural or 0) >= test.critical_from or test.has("critical") else "hit"
