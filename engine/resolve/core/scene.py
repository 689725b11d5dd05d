"""A moment as triggers see it, and where a list of steps stands in it."""

from collections.abc import Callable, Collection
from collections.abc import Set as AbstractSet
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.record.action import Damage, Feature, Moment, Step, Trigger
from engine.record.creature import Condition
from engine.record.spell import Spell
from engine.record.state import State
from engine.resolve.core.holdings import Held, HeldTrigger
from engine.resolve.core.options import Share
from engine.resolve.core.profile import NO_FACTS
from engine.resolve.core.rolls import Roll, Test
from engine.text import slug


class Origin(Struct, frozen=True):
    """Where an effect comes from. A spell's `rounds` is the duration of conditions that state none.

    `slot` is a spell's level as cast. `facts` say what it is, and `values` are numbers for its formulas.
    """

    source: int | None
    name: str = ""
    dc: int | None = None
    magical: bool = False
    tied: bool = False
    rounds: int | None = None
    slot: int | None = None
    facts: frozenset[str] = NO_FACTS
    values: dict[str, int] = {}

    @property
    def damage_facts(self) -> frozenset[str]:
        return self.facts | {"magical"} if self.magical else self.facts

    @property
    def levels(self) -> dict[str, int]:
        return {"spell_level": self.slot or 0, "base_level": self.values.get("base_level", self.slot or 0)}

    def condition(self, name: str) -> Condition:
        """One that comes from here."""
        spell = "" if self.slot is None else self.name
        return Condition(
            name, 1, self.source, self.tied, magical=self.magical, spell=spell, slot=self.slot, dc=self.dc
        )


class Face(Struct, frozen=True):
    """One die of some damage, as it counts. It may be a weapon's `own`, and has a `least` face."""

    type: str
    sides: int
    face: int
    own: bool = False
    least: int = 0


class Loan(Struct, frozen=True):
    """Modifiers that `who` keeps after a casting, perhaps only for its `first_save` against the spell."""

    who: int
    condition: Condition
    first_save: bool


class Scene(Struct):
    """A moment of `who`'s. `key` begins the keys of its prompts, and `about` the text of its offers.

    A hit is `fatal` if the damage that was called with it, or in a forecast its least, is sure to kill.
    Of coming damage, `foresee` gives what gets past defences, after a reduction, a share and types resisted.
    The fields from `settled` are its result.

    Once it is `settled`, no more triggers fire. `after_each` lets the mechanic take in what one has done.
    `extra` is damage that joins a hit's, and `afterwards` the steps that wait until the hit's is dealt.
    `bursts` are damage that has been rolled once for all on whom it falls.
    `ridden` are the choices made in another's offer, each a feature and the answer, or none if it was passed.
    `shared_out` are the HP that each target of one action has had from its sum.
    A `spell` is being cast at `targets`, and may be `free` of its slot, or `hidden` from others' triggers.
    It may be `raised` by some levels, and leave `lasting` conditions on some for as long as it lasts.
    Damage just rolled has `amounts` and `faces`, and the `workings` of whatever has changed it.
    """

    moment: Moment | None
    who: int
    other: int | None = None
    facts: AbstractSet[str] = NO_FACTS
    key: str = ""
    values: dict[str, int] = {}
    about: str = ""
    damage_type: str = ""
    fatal: bool = False
    foresee: Callable[[int, Share, Collection[str]], int | None] | None = None
    test: Test | None = None
    roll: Roll | None = None
    after_each: "Callable[[Cue], None] | None" = None
    settled: bool = False
    stopped_by: str = ""
    fired: list[str] = []
    ac: int = 0
    decoy: "tuple[int, Cue, tuple[Step, ...]] | None" = None
    share: Share = "full"
    reduced: int = 0
    extra: "list[tuple[Cue, Damage]]" = []
    afterwards: "list[tuple[Cue, Step]]" = []
    groups: list[str] = []
    ridden: tuple[tuple[str, str], ...] = ()
    shared_out: list[int] = []
    spell: Spell | None = None
    targets: tuple[int, ...] = ()
    free: bool = False
    hidden: bool = False
    raised: int = 0
    lasting: list[Loan] = []
    redirected: int | None = None
    amounts: dict[str, int] = {}
    faces: list[Face] = []
    workings: list[str] = []
    bursts: dict[object, tuple[dict[str, int], str]] = {}


class Bill(Struct, frozen=True):
    """How much of each counter a trigger takes in that `state`. It may be `cheapened` as a turn's first."""

    state: State
    amounts: dict[str, int]
    cheapened: bool


class Cue(Struct):
    """Steps to be taken for `owner`, who has the feature or acts. They fall on `target` unless they say.

    To a trigger on another's moment, `other` is the one whose moment it is. `roll` is the save or check
    that the steps are under, and `several` is whether they fall on several creatures at once.
    Under a table, `saves` keeps each save, since one does for all its rows.
    `trigger` and `name` are its source's, which are read too often to be properties.
    `when` has the trigger's items that the moment's own facts leave open, and `bill` its last price.
    """

    scene: Scene
    source: HeldTrigger
    trigger: Trigger
    name: str
    owner: int
    other: int | None
    target: int | None
    origin: Origin
    conditions: tuple[Condition, ...] = ()
    when: tuple[str, ...] = ()
    bill: Bill | None = None
    values: dict[str, int] = {}
    roll: Roll | None = None
    several: bool = False
    saves: dict[tuple[int, str], Roll] | None = None

    @property
    def title(self) -> str:
        return self.source.title

    @property
    def called(self) -> str:
        return self.source.called

    def with_trigger(self, trigger: Trigger) -> "Cue":
        """With other steps or picks, under the same name."""
        return replace(
            self, source=replace(self.source, trigger=trigger), trigger=trigger, when=trigger.when, bill=None
        )

    def key(self, start: str) -> str:
        """It names the feature and its owner, so that a prompt keeps its answer as others come and go."""
        return f"{start}@{self.name}:{self.owner}"

    def at(self, who: int, values: dict[str, int] | None = None, roll: Roll | None = None) -> "Cue":
        """For steps that fall on one creature, such as whoever has just failed a save."""
        other = self.other if who == self.owner else who
        return replace(
            self, other=other, target=who, values=self.values | (values or {}), roll=roll or self.roll
        )


_USED = Trigger("cast")
_NO_FEATURE = Feature()


def cue_of(origin: Origin, target: int, scene: Scene | None = None) -> Cue:
    """For the steps of an action or a spell."""
    owner = target if origin.source is None else origin.source
    source = _as_a_trigger(origin.name)
    return Cue(scene or Scene(None, owner, target), source, _USED, source.name, owner, target, target, origin)


@lru_cache(maxsize=1024)
def _as_a_trigger(name: str) -> HeldTrigger:
    return HeldTrigger(Held(slug(name), _NO_FEATURE, title=name), _USED)


def damage_values(amounts: dict[str, int]) -> dict[str, int]:
    values = {"damage": sum(amounts.values())}
    for kind, amount in amounts.items():
        values[f"damage.{kind}"] = amount
    return values
