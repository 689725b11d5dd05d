"""What a creature is, apart from any fight: a monster's stat block or a character's sheet."""

from engine.record.action import Action, Damage, Feature, Limit
from engine.record.base import Record
from engine.terms import ABILITIES, Ability, Edition, Size, modifier


class Defense(Record, frozen=True):
    """Resistance, immunity or vulnerability to one damage type, or to `all`.

    An attack that is any of `unless` (`magical`, `silvered`, `adamantine`) gets past it. One with a `note`
    depends on something that only the GM can judge, so it is shown as a reminder and not applied.
    """

    type: str
    unless: tuple[str, ...] = ()
    note: str = ""


class Trait(Record, frozen=True):
    """A named passage of a stat block. It does what `effect` says, and what the rules say of its slug.

    `value` is its number, such as Regeneration's HP. One that `differs` takes nothing from its name.
    """

    name: str
    text: str = ""
    value: int = 0
    effect: Feature | None = None
    differs: bool = False


class KnownSpell(Record, frozen=True):
    """A spell on a stat block. It costs a slot unless it is `at_will` or has a limit of its own.

    One that is `granted` comes with a class or a species, and goes with it. It may have its own `ability`,
    or be that `of` one class among several.
    While any of its `free` counter is left, that is spent in place of a slot.
    One that no list has is cast `by` the action of that name. Its `note` is told as it is cast.
    For one that the app lacks, `save` is the ability that an imported sheet names.
    """

    name: str
    at_will: bool = False
    limit: Limit | None = None
    level: int | None = None
    granted: bool = False
    ability: Ability | None = None
    free: str = ""
    by: str = ""
    note: str = ""
    of: str = ""
    save: Ability | None = None


class Lair(Record, frozen=True):
    """A stat block's numbers while it is in its lair. It is then worth the XP of that `cr`."""

    legendary: int = 0
    legendary_resistance: int = 0
    cr: str | None = None


class ClassLevel(Record, frozen=True):
    """A class that a character has, by its slug. `hit_die` and `casting` are that class's own."""

    name: str
    level: int = 1
    subclass: str = ""
    hit_die: int | None = None
    casting: Ability | None = None


class Granted(Record, frozen=True):
    """A feature that comes `by` a class, or else with the species. One that was `chosen` is a feat too."""

    name: str
    by: str = ""
    chosen: bool = False


class Weapon(Record, frozen=True):
    """A wielded weapon or shield. `properties` maps each to its number, 1 if it has none."""

    name: str
    damage: tuple[Damage, ...] = ()
    ranged: bool = False
    range: int | None = None
    long_range: int | None = None
    properties: dict[str, int] = {}
    rank: int = 1
    bonus: int = 0


class Armor(Record, frozen=True):
    """What AC is derived from. `kind` is a key of the ruleset's `armor_kinds`."""

    name: str
    base: int
    kind: str
    properties: dict[str, int] = {}


class Sheet(Record, frozen=True):
    """A creature's numbers. Distances are in feet. `None` is unknown, or left for the rules to derive.

    Skills, tools and saves are keyed by slug: `stealth`, `thieves-tools`, `dex-save`. `bonuses` holds a
    stat block's finished totals, which win over `ranks` and `expertise`. `cr` is `1/4` or `17`, and a
    sheet with a `cr` and no `level` is a stat block. `init_bonus` replaces the Dexterity modifier.
    `pact_slots` are those of `slots` that a short rest brings back. Its classes, features and spells are
    those of its `edition`, or with none of the fight's. With `borrowed`, its AC and initiative are another
    shape's, and so have none of its features in them.
    """

    name: str
    player: bool = False
    size: Size = "medium"
    type: str = ""
    alignment: str = ""
    source: str = ""
    edition: Edition | None = None
    cr: str | None = None
    level: int | None = None
    ac: int | None = None
    ac_note: str = ""
    hp: int | None = None
    hp_dice: str | None = None
    hit_die: int | None = None
    init_bonus: int | None = None
    speed: int = 30
    speeds: dict[str, int] = {}
    scores: dict[Ability, int] = {}
    bonuses: dict[str, int] = {}
    ranks: dict[str, int] = {}
    expertise: tuple[str, ...] = ()
    resist: tuple[Defense, ...] = ()
    immune: tuple[Defense, ...] = ()
    vuln: tuple[Defense, ...] = ()
    condition_immune: tuple[str, ...] = ()
    senses: dict[str, int] = {}
    languages: str = ""
    traits: tuple[Trait, ...] = ()
    feats: tuple[str, ...] = ()
    only_kept: tuple[str, ...] = ()  # Feats that were known not to play when they were typed.
    actions: tuple[Action, ...] = ()
    attacks: int = 1
    masteries: tuple[str, ...] = ()
    legendary: int = 0
    legendary_resistance: int = 0
    regional: tuple[str, ...] = ()
    casting: Ability | None = None
    caster_level: int | None = None
    spell_dc: int | None = None
    spell_attack: int | None = None
    slots: dict[int, int] = {}
    spells: tuple[KnownSpell, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armor: Armor | None = None
    ac_bonus: int = 0
    dc_bonus: int = 0
    dex_cap: int | None = None
    crit_range: int = 0
    luck: int = 0
    poise: int | None = None
    saddle: bool = False
    attuned: tuple[str, ...] = ()
    notes: str = ""
    classes: tuple[ClassLevel, ...] = ()
    species: str = ""
    granted: tuple[Granted, ...] = ()
    pact_slots: dict[int, int] = {}
    speed_stated: bool = False
    lair: Lair | None = None
    in_lair: bool = False
    borrowed: bool = False

    @property
    def xp_rating(self) -> str | None:
        """The challenge rating whose XP it is worth."""
        return (self.in_lair and self.lair and self.lair.cr) or self.cr

    @property
    def features(self) -> tuple[str, ...]:
        """The slugs of what its classes and species give, and then of its feats."""
        return tuple(dict.fromkeys((*(each.name for each in self.granted), *self.feats)))

    @property
    def has_a_lair(self) -> bool:
        return bool(self.lair) or any(action.cost == "lair" for action in self.actions)

    @property
    def casting_abilities(self) -> list[Ability]:
        """Its main one comes first. One that was typed, and is none of its classes', stands for them all."""
        main, found = [self.casting] if self.casting else [], [e.casting for e in self.classes if e.casting]
        return list(dict.fromkeys(main + found)) if self.casting in found else main

    @property
    def unknown_scores(self) -> tuple[Ability, ...]:
        """Those of a player character that were never given. They count as 10, and are not to be shown so."""
        return tuple(each for each in ABILITIES if each not in self.scores) if self.player else ()

    def score(self, ability: Ability) -> int:
        return self.scores.get(ability, 10)

    def mod(self, ability: Ability) -> int:
        return modifier(self.scores.get(ability, 10))

    @property
    def challenge(self) -> float | None:
        """`cr` as a number."""
        top, _, bottom = (self.cr or "").partition("/")
        try:
            return int(top) / int(bottom or 1)
        except (ValueError, ArithmeticError):
            return None
