"""A creature as it stands in a fight."""

from typing import Literal

from msgspec.structs import replace

from engine.record.action import Cost, Feature, Zone
from engine.record.base import Record
from engine.record.board import Square
from engine.record.sheet import Sheet
from engine.terms import SIZES, Ability, Size

Side = Literal["party", "foes", "neutral"]
Status = Literal["up", "down", "stable", "dead"]
Habit = Literal["ask", "always", "never", "big"]
EVERY_REACTION = "*"


class Health(Record, frozen=True):
    """With unknown HP, `taken` counts damage upward. `max_hp` is before conditions; see `Readout`.

    `temp_from` names the spell or feature that gave the temporary HP.
    With unknown HP, one that was healed from 0 has no more than `at_most` left.
    """

    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int = 0
    taken: int = 0
    status: Status = "up"
    successes: int = 0
    failures: int = 0
    temp_from: str = ""
    at_most: int | None = None


class Expiry(Record, frozen=True):
    """The start or end of `anchor`'s turn in `round`. With no anchor, the top of that round.

    One that is `distant` was set more than an hour ahead, so rests count it down and fights hardly do.
    """

    round: int
    anchor: int | None = None
    edge: Literal["start", "end"] = "start"
    distant: bool = False


class Casting(Record, frozen=True):
    """A spell that can be used `again` at that cost while it lasts, with any numbers that the GM gave.

    Its `zone` is aimed `at` a square if it is on the map, or goes with whoever it lies `on`. It does
    nothing to those `spared`. `pick` is what was chosen as it was cast.
    """

    spell: str
    level: int
    again: Cost = "free"
    dc: int | None = None
    to_hit: int | None = None
    zone: Zone | None = None
    at: Square | None = None
    spared: tuple[int, ...] = ()
    pick: str = ""
    on: int | None = None
    path: tuple[Square, ...] = ()


class Condition(Record, frozen=True, cache_hash=True):
    """One instance of a condition. A creature may bear several of one name, each with its own ending.

    `tied` ends it with its source's concentration, and `held` when its source lets go or is incapacitated.
    `against` narrows it to one opponent. `value` is a number kept with it, such as a Stealth total.
    `effect` is what this instance does besides what the rules say of its name. `spell`, `slot` and `dc` are
    those of whatever gave it. One that is `inside` a zone of its source's lasts as long as the bearer is.
    One that lasts `during` another from the same source ends with that.
    """

    name: str
    level: int = 1
    source: int | None = None
    tied: bool = False
    held: bool = False
    expiry: Expiry | None = None
    save: tuple[Ability, int] | None = None
    magical: bool = False
    escape_dc: int | None = None
    against: int | None = None
    value: int | None = None
    note: str = ""
    casting: Casting | None = None
    effect: Feature | None = None
    spell: str = ""
    slot: int | None = None
    dc: int | None = None
    inside: bool = False
    during: str = ""


def resized(size: Size, conditions: tuple[Condition, ...]) -> Size:
    """Each name counts once."""
    steps = sum({each.name: each.effect.grows for each in conditions if each.effect}.values())
    return SIZES[max(0, min(len(SIZES) - 1, SIZES.index(size) + steps))] if steps else size


class Concentration(Record, frozen=True):
    """One that is `only_tied` does nothing but through the conditions that are tied to it."""

    spell: str
    expiry: Expiry | None = None
    casting: Casting | None = None
    only_tied: bool = False


class TurnUse(Record, frozen=True):
    """What a creature has done since its turn began. `marks` are one-off facts, such as `fired:crossbow`."""

    moved_feet: int = 0
    dashes: int = 0
    attacks_made: int = 0
    attacks_left: int = 0
    marks: tuple[str, ...] = ()


class Readout(Record, frozen=True):
    """The numbers that the rules derived, recorded so that showing a fight never runs them.

    `speed` and `movement` are in the state's unit. `conditions` maps each name, implied ones too, to its
    level. `counters` holds what is left of each, and `capacity` the full amount of those not full.
    `features` are the slugs of its feats, traits and class features, and `choices` of what it is offered.
    `speeds` are its other ways of moving, in feet, if they are not as its sheet has them.
    """

    ac: int | None = None
    max_hp: int | None = None
    speed: int = 0
    movement: int = 0
    conditions: dict[str, int] = {}
    counters: dict[str, int] = {}
    capacity: dict[str, int] = {}
    features: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    speeds: dict[str, int] | None = None


class Form(Record, frozen=True):
    """The shape that a creature has taken, and the `sheet` and `health` that it will go back to.

    With no `health` its wounds go with it from shape to shape. `condition` is what the shape lasts with.
    """

    name: str
    sheet: Sheet
    health: Health | None = None
    condition: str = ""


class Label(Record, frozen=True):
    """How the GM treats a creature. `hidden` keeps it from the players, and `habits` answers reactions.

    `party` is the saved party that it came from, which its wounds go home to.
    `arrives` is the round that it waits for, as a reinforcement. One that is `summoned` is worth no XP.
    `turned_from` is the side of one that is made to serve another for now.
    """

    name: str
    side: Side = "foes"
    hidden: bool = False
    death_saves: bool = False
    habits: dict[str, Habit] = {}
    party: str = ""
    arrives: int | None = None
    summoned: bool = False
    turned_from: Side | None = None

    @property
    def own_side(self) -> Side:
        return self.turned_from or self.side


class Creature(Record, frozen=True):
    """A row of the initiative order. A lair is one too, with `lair_of` its owner if it has one.

    Creatures of one `group` share their initiative count and do not roll off against each other.
    `spent` holds how much of each counter is used. `inured` are the actions that it has become immune to,
    each with the creature whose it is. `member` is who it is in the saved party that it joined with.
    """

    id: int
    label: Label
    sheet: Sheet
    health: Health = Health()
    initiative: int | None = None
    group: int | None = None
    conditions: tuple[Condition, ...] = ()
    concentration: Concentration | None = None
    spent: dict[str, int] = {}
    turn: TurnUse = TurnUse()
    position: Square | None = None
    mount: int | None = None
    lair: bool = False
    lair_of: int | None = None
    readout: Readout = Readout()
    inured: tuple[tuple[int, str], ...] = ()
    member: str = ""
    form: Form | None = None

    @property
    def name(self) -> str:
        return self.label.name

    @property
    def dead(self) -> bool:
        return self.health.status == "dead"

    @property
    def size(self) -> Size:
        return resized(self.sheet.size, self.conditions) if self.conditions else self.sheet.size

    @property
    def awaited(self) -> bool:
        return self.label.arrives is not None

    @property
    def away(self) -> bool:
        """Whether a condition has taken it out of the fight for now. It keeps its turns and its square."""
        return bool(self.conditions) and any(each.effect and each.effect.away for each in self.conditions)

    @property
    def out_of_play(self) -> bool:
        return self.dead or self.awaited or self.away

    @property
    def secret(self) -> bool:
        return self.label.hidden or self.awaited

    @property
    def earns_xp(self) -> bool:
        return self.label.own_side == "foes" and not (self.sheet.player or self.label.summoned)

    @property
    def defeated(self) -> bool:
        """Whether it is a foe that the party has earned XP for."""
        return self.earns_xp and self.health.status != "up"

    @property
    def in_own_shape(self) -> "Creature":
        """As it would be if its form ended now."""
        form = self.form
        if form is None:
            return self
        health = replace(form.health, temp_hp=self.health.temp_hp) if form.health else self.health
        conditions = tuple(each for each in self.conditions if each.name != form.condition)
        return replace(self, sheet=form.sheet, health=health, conditions=conditions, form=None)

    @property
    def castings(self) -> list[Casting]:
        held = [
            self.concentration and self.concentration.casting,
            *(each.casting for each in self.conditions),
        ]
        return [casting for casting in held if casting]

    def is_held_by(self, holder: int) -> bool:
        for each in self.conditions:  # noqa: SIM110  (asked of everyone whenever anyone falls)
            if each.held and each.source == holder:
                return True
        return False

    def habit(self, reaction: str) -> Habit:
        habits = self.label.habits
        return habits.get(reaction) or habits.get(EVERY_REACTION, "ask")

    def is_among(self, company: str, of: "Creature") -> bool:
        """Whether it is one of that creature's `allies`, `enemies` or `others`. It is its own ally."""
        if company == "allies":
            return self.label.side == of.label.side
        return self.opposes(of) if company == "enemies" else company == "anyone" or self.id != of.id

    def opposes(self, other: "Creature") -> bool:
        sides = (self.label.side, other.label.side)
        return sides[0] != sides[1] and "neutral" not in sides and not (self.awaited or other.awaited)
