"""Stat block actions and spells, as data. Distances are in feet and dice are expressions."""

from typing import Literal

from engine.record.base import Record
from engine.terms import Ability, Shape, Size

Cost = Literal["action", "bonus-action", "reaction", "legendary", "lair", "free"]
Until = Literal["source-start", "source-end", "target-start", "target-end"]
Spared = Literal["nobody", "saved", "everyone"]


class Damage(Record, frozen=True):
    """One part of some damage, such as `1d6+2` `slashing`. An empty type is untyped."""

    dice: str
    type: str = ""


class Inflict(Record, frozen=True):
    """A condition that an action gives. `until` names that edge of the creature's next turn."""

    condition: str
    rounds: int | None = None
    until: Until | None = None
    repeat_save: bool = False
    escape_dc: int | None = None
    max_size: Size | None = None


class Save(Record, frozen=True):
    """A saving throw and what failing it brings. With no DC it is the caster's.

    `spares` is who is immune to it from then on: those who saved, or everyone who has faced it.
    """

    ability: Ability
    dc: int | None = None
    damage: tuple[Damage, ...] = ()
    half: bool = False
    conditions: tuple[Inflict, ...] = ()
    push: int = 0
    spares: Spared = "nobody"


class Variant(Record, frozen=True):
    """Other damage that an attack may deal, chosen by naming it as an option.

    It replaces the attack's damage, or is added to it if `extra`. The engine picks four names unasked:
    `two-handed` and `ranged` follow those options, `bloodied` applies at half HP or less, and `advantage`
    when the roll had it.
    """

    name: str
    damage: tuple[Damage, ...]
    extra: bool = False


class Attack(Record, frozen=True):
    """An attack roll. It is melee if it has a reach, ranged if it has a range, and may be both.

    With no `to_hit` it is the caster's spell attack. `conditions` come with any hit, and `save` follows it.
    """

    to_hit: int | None = None
    reach: int | None = None
    range: int | None = None
    long_range: int | None = None
    spell: bool = False
    magical: bool = False
    damage: tuple[Damage, ...] = ()
    variants: tuple[Variant, ...] = ()
    conditions: tuple[Inflict, ...] = ()
    save: Save | None = None


class Area(Record, frozen=True):
    """`size` is a radius, a length or a side. `from_self` starts it at the actor and not at a point."""

    shape: Shape
    size: int
    width: int = 5
    from_self: bool = False


class Limit(Record, frozen=True):
    """How often an action can be used. Actions that name one `counter` share it.

    With `recharge`, a d6 of at least that number brings it back at the start of the creature's turn.
    """

    counter: str
    uses: int = 1
    recharge: int | None = None
    rest: Literal["short", "long"] = "long"


class Action(Record, frozen=True):
    """Something a creature can do. `name` has no "(Recharge 5-6)" or "(Costs 2 Actions)".

    `routines` are the choices of a Multiattack, or of a legendary action that borrows another action:
    each lists the names of the actions made, in order. `damage`, `healing`, `temp_hp` and `conditions`
    need no roll against the target. `shots` repeats an attack or its plain damage, as rays and darts do.
    `parry` is what a reaction adds to AC against a melee hit.
    `reminder` is the part of `text` that nothing here expresses, shown whenever the action is used.
    """

    name: str
    text: str = ""
    cost: Cost = "action"
    legendary_cost: int = 1
    limit: Limit | None = None
    attack: Attack | None = None
    save: Save | None = None
    area: Area | None = None
    routines: tuple[tuple[str, ...], ...] = ()
    damage: tuple[Damage, ...] = ()
    healing: str | None = None
    temp_hp: str | None = None
    stabilises: bool = False
    conditions: tuple[Inflict, ...] = ()
    shots: int = 1
    adds_casting_modifier: bool = False
    magical: bool = False
    reminder: str = ""
    parry: int = 0


class Spell(Record, frozen=True):
    """A spell. `effects` is keyed by slot level, or by caster level for a cantrip.

    The highest key not above the level in use applies. A spell with no effects is logged with its text.
    `again` is what its effect costs on later turns, and one that `moves` then leaves its last target.
    It takes as many `targets`, and one more for each higher slot, and affects `only` one type of creature.
    """

    name: str
    level: int
    school: str = ""
    casting_time: str = "1 action"
    range: str = ""
    components: str = ""
    duration: str = ""
    concentration: bool = False
    rounds: int | None = None
    classes: tuple[str, ...] = ()
    text: str = ""
    effects: dict[int, Action] = {}
    again: Cost | None = None
    moves: bool = False
    targets: int | None = None
    only: str = ""

    def effect_at(self, level: int) -> Action | None:
        if not self.effects:
            return None
        return self.effects[max((key for key in self.effects if key <= level), default=min(self.effects))]
