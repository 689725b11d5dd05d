"""A character as its own sheet shows it: finished numbers, and things by the names that it gives them."""

from typing import Literal

from msgspec import Struct

from engine.record.action import Cost, Damage, Limit
from engine.record.sheet import Armor, KnownSpell
from engine.terms import Ability, Edition

Origin = Literal["class", "species", "feat", "item", ""]


class Taken(Struct, frozen=True):
    """Levels in a class."""

    name: str
    level: int
    subclass: str = ""
    hit_die: int | None = None


class Listed(Struct, frozen=True):
    """A feature, trait, feat or magic item. With a `cost` it is something to use.

    Its text is `worded` if it states an attack or a save as a stat block would.
    """

    name: str
    text: str = ""
    origin: Origin = ""
    cost: Cost | None = None
    limit: Limit | None = None
    worded: bool = False


class Arm(Struct, frozen=True, kw_only=True):
    """An attack, with its wielder's numbers in it. `kind` is the ordinary weapon that it is one of.

    `magic` is its own bonus. Where the sheet does not say that it is `ranged`, its kind does.
    One that is `unstyled` has nothing in its damage from a fighting style, whatever the character has.
    """

    name: str
    to_hit: int | None
    damage: tuple[Damage, ...]
    kind: str = ""
    magic: int = 0
    ranged: bool | None = None
    range: int | None = None
    long_range: int | None = None
    properties: tuple[str, ...] = ()
    unstyled: bool = False


class Incantation(Struct, frozen=True):
    spell: KnownSpell
    text: str = ""
    prepared: bool = True
    save: Ability | None = None


class Written(Struct, kw_only=True):
    """`None` is left to the classes and species. `bonuses` are the totals of saves and skills, by slug.

    A sheet that a person filled in is `by_hand`: its names may be misspelt, and its numbers are final.
    `hints` are names that may give away a pick, as does a resistance chosen for a species or a class.
    """

    name: str
    source: str
    by_hand: bool = False
    edition: Edition | None = None
    classes: list[Taken] = []
    level: int | None = None
    species: str = ""
    size: str = ""
    alignment: str = ""
    scores: dict[Ability, int] = {}
    bonuses: dict[str, int] = {}
    ac: int | None = None
    ac_note: str = ""
    armor: Armor | None = None
    hp: int | None = None
    initiative: int | None = None
    speeds: dict[str, int] = {}
    senses: dict[str, int] = {}
    resistances: str = ""
    immunities: str = ""
    vulnerabilities: str = ""
    languages: str = ""
    attacks: int = 1
    arms: list[Arm] = []
    masteries: list[str] = []
    features: list[Listed] = []
    hints: list[str] = []
    chosen_resistances: list[tuple[Origin, str]] = []
    attuned: list[str] = []
    casting: Ability | None = None
    spell_dc: int | None = None
    spell_attack: int | None = None
    slots: dict[int, int] | None = None
    pact_slots: dict[int, int] | None = None
    spells: list[Incantation] = []
    notes: list[str] = []
