"""Every key of a ruleset. Distances are in feet, whatever unit is shown. docs/house-rules.md explains each.

Saves embed these, so a key added later needs a default.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.record.action import Feature
from engine.terms import Ability, Edition, Light

Count = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Number = Annotated[int, Meta(ge=-1000, le=1000)]
Numbers = Annotated[tuple[Count, ...], Meta(min_length=1, max_length=100)]
Names = Annotated[tuple[str, ...], Meta(min_length=1)]
Provocation = Literal["leaving-reach", "leaving-adjacent", "changing-distance", "strafing", "ranged-attack"]


class Table(Struct, frozen=True, omit_defaults=True):
    pass


class Words(Table, frozen=True):
    spell: str
    unit: str
    unit_feet: Literal[1, 5]


class Books(Table, frozen=True):
    edition: Edition = 2014


class Advantage(Table, frozen=True):
    mode: Literal["cancel", "majority", "stack"]
    choose: bool
    reroll: Literal["all", "lowest"] = "all"
    whole_pool: bool = False


class Naturals(Table, frozen=True):
    attacks: bool
    checks: bool
    saves: Literal["never", "dialogue", "always"]


class Initiative(Table, frozen=True):
    die: Annotated[int, Meta(ge=2, le=100)]
    ability: Ability
    ties: Literal["dexterity", "roll-off", "added"]
    is_check: bool
    lair_count: Number


class Turns(Table, frozen=True):
    skip_dead: bool
    newcomers_wait: bool
    rounds_end: Literal["start", "end"]
    reaction_returns: Literal["own-turn", "round"]
    legendary_after: bool = False


class Proficiency(Table, frozen=True):
    by_level: Numbers
    ranks: Numbers
    expertise: Positive


class Checks(Table, frozen=True):
    passive_base: Count
    passive_advantage: Count
    unhurried: bool
    contest_ties: Literal["nothing", "actor", "other"]


class SaveDCs(Table, frozen=True):
    base: Count
    weapon_bonus: Number


class Attacks(Table, frozen=True):
    critical_from: Annotated[int, Meta(ge=2, le=21)]
    critical_dice: Annotated[int, Meta(ge=1, le=10)]
    ranged_damage: Literal["dex", "str-if-positive", "none"]
    unarmed: str
    die_steps: Annotated[tuple[Positive, ...], Meta(min_length=1)]
    deadly_strike_level: Count
    deadly_strike_stat_blocks: bool
    multi_attack_penalty: Count
    two_weapons: Literal["bonus-action", "halved"]
    light_ranged: bool = False
    modifier_on_flat_damage: bool = True


class Dying(Table, frozen=True):
    foes_die: bool
    condition: str
    dc: Count
    successes: Positive
    failures: Positive
    natural_20: Literal["revive", "stable", "success"]
    natural_1_failures: Positive
    damage: Literal["failure", "save", "nothing"]
    critical_failures: Positive
    massive_damage: bool
    healing_clears: bool
    save_at: Literal["start", "end"]


class Hurt(Table, frozen=True):
    types: Names
    temp_hp_stacks: bool
    round_up: bool
    reductions_first: bool


class Concentrating(Table, frozen=True):
    ability: Ability
    minimum_dc: Count
    damage_divisor: Positive
    through_temp_hp: bool
    maximum_dc: Count = 0


class Movement(Table, frozen=True):
    difficult: Positive
    climb_or_swim: Positive
    difficult_climb_or_swim: Positive
    crawl_extra: Count
    split: bool
    stand_divisor: Positive
    high_jump_base: Count
    standing_jump_divisor: Positive
    run_up: Count
    diagonals: Literal["one", "alternating"] = "one"
    crowded_by: Literal["anyone", "others"] = "anyone"
    ignores_tiny: bool = False
    past_incapacitated: bool = False


class Opportunity(Table, frozen=True):
    provoked_by: tuple[Provocation, ...]
    returns: Literal["own-turn", "round"]
    needs_action: bool
    once_a_move: bool = True


class Block(Table, frozen=True):
    enabled: bool
    ability: Ability
    doubles_at: Count
    needs_weapon: bool
    missiles: Literal["shield", "always", "never"]
    costs_reaction: bool


class Dodge(Table, frozen=True):
    enabled: bool
    ability: Ability
    wins_ties: bool
    replaces_ac: bool
    naturals: bool
    costs_reaction: bool
    distance: Count
    failure: str


class Grapple(Table, frozen=True):
    style: Literal["hold", "wrestle", "save"]
    attacker: Names
    defender: Names
    size_gap: Count
    shove: Literal["prone", "push"]
    push: Count
    saves: Annotated[tuple[Ability, ...], Meta(min_length=1)] = ("str", "dex")


class Sight(Table, frozen=True):
    darkvision_sees_dark_as: Light
    darkvision_range: Count


class Falling(Table, frozen=True):
    every: Positive
    damage: str
    type: str
    max_steps: Positive
    lands: str
    condition: str
    condition_every: Positive
    condition_max: Count
    grounds: tuple[str, ...] = ("prone",)


class Poise(Table, frozen=True):
    enabled: bool
    base: Count
    abilities: tuple[Ability, ...]
    broken: str
    refills: bool


class Luck(Table, frozen=True):
    enabled: bool
    plain: bool


class Mounts(Table, frozen=True):
    cost: Literal["half-speed", "bonus-action", "free"]
    size_gap: Count
    larger_too: bool
    unseat: Literal["save", "always"]
    save_dc: Count


class Rests(Table, frozen=True):
    hit_dice_back: Literal["half", "all", "none"]
    least_per_die: Count = 0
    restores_maximum: bool = False
    restores_scores: bool = False


class Levels(Table, frozen=True):
    default_hit_die: Annotated[int, Meta(ge=1, le=100)]
    first_hp: Count
    hp: Literal["roll", "roll-or-fixed", "fixed", "typed"]
    hit_die_every: Positive
    rank_on_other_levels: bool
    budgets: Literal["multiplied", "plain"] = "multiplied"


class Magic(Table, frozen=True):
    attunement_limit: Count
    scroll_dc: Count
    scroll_save_dc: Numbers
    scroll_attack: Numbers
    reaction_spells: Literal["all", "listed"] = "all"
    spells_a_turn: Literal["any", "bonus-action", "one-slot"] = "any"


class WildMagic(Table, frozen=True):
    enabled: bool
    die: Positive
    surge_from: Positive


class KarmicDice(Table, frozen=True):
    enabled: bool
    streak: Annotated[int, Meta(ge=1, le=10)]
    margin: Annotated[int, Meta(ge=1, le=10)]


class ConditionRule(Feature, frozen=True):
    """`ends_on` and `afterwards` are short ways to write triggers: see `shorthands`."""

    aliases: tuple[str, ...] = ()
    inflicts: tuple[str, ...] = ()
    caused_by: tuple[tuple[str, ...], ...] = ()
    afterwards: str = ""
    immune_to: tuple[str, ...] = ()
    suspends: tuple[str, ...] = ()
    ends_on: tuple[Literal["attack", "attacked", "check", "damage", "long-rest"], ...] = ()
    ends_when: tuple[str, ...] = ()
    rounds: Count = 0
    levels: Positive = 1
    dies_at: Count = 0
    costs_hp: Count = 0
    incapacitates: bool = False
    blinds: bool = False
    deafens: bool = False
    conceals: bool = False
    by_stealth: bool = False
    unaware: bool = False
    topples: bool = False
    revival_lowers: bool = False
    drops_held: bool = False
    passing: bool = False


class PropertyRule(Feature, frozen=True):
    numbered: bool = False
    stacks: bool = True
    finesse: bool = False
    off_hand: bool = False
    once_per_turn: bool = False
    reloads: bool = False
    slow_to_draw: bool = False
    no_damage_modifier: bool = False
    blocks_missiles: bool = False
    two_handed_bonus: Count = 0
    least_score: Count = 0
    when_named: bool = False
    cleaves: bool = False
    spares_bonus_action: bool = False


class ActionRule(Table, frozen=True):
    """Something for `do`. `does` names a built-in mechanic; `gives` is a condition for the actor."""

    summary: str = ""
    cost: Literal["action", "bonus-action", "reaction", "free"] = "action"
    does: Literal[
        "dash", "help", "assist", "hide", "ready", "search", "shift", "check", "heal", "nothing"
    ] = "nothing"
    gives: str = ""
    until: Literal["start", "end"] = "start"
    refused: str = ""
    skills: tuple[str, ...] = ()
    dc: Count = 0
    dc_score: Ability | None = None
    healing: str = ""


class WeaponRule(Table, frozen=True):
    damage: str = ""
    type: str = ""
    ranged: bool = False
    range: Count = 0
    long_range: Count = 0
    properties: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    mastery: str = ""


class ArmorKind(Table, frozen=True):
    dex: bool = True
    dex_cap: Count = 100
    plus: tuple[Ability, ...] = ()
    shield: bool = True
    worn: bool = True


class ArmorRule(Table, frozen=True):
    base: Count
    kind: str
    properties: tuple[str, ...] = ()


class Rules(Table, frozen=True):
    """A whole ruleset. It has no name, so that the engine cannot test one."""

    summary: str
    words: Words
    advantage: Advantage
    naturals: Naturals
    initiative: Initiative
    turns: Turns
    proficiency: Proficiency
    checks: Checks
    save_dcs: SaveDCs
    attacks: Attacks
    damage: Hurt
    dying: Dying
    concentration: Concentrating
    movement: Movement
    opportunity: Opportunity
    block: Block
    dodge: Dodge
    grapple: Grapple
    sight: Sight
    falling: Falling
    poise: Poise
    luck: Luck
    mounts: Mounts
    rests: Rests
    levels: Levels
    magic: Magic
    wild_magic: WildMagic
    karmic_dice: KarmicDice
    cover: dict[str, Count]
    difficulty: dict[str, Count]
    skills: dict[str, Ability]
    tools: dict[str, Ability]
    circumstances: dict[str, str]
    situations: dict[str, Feature]
    conditions: dict[str, ConditionRule]
    traits: dict[str, Feature]
    properties: dict[str, PropertyRule]
    actions: dict[str, ActionRule]
    weapons: dict[str, WeaponRule]
    armor_kinds: dict[str, ArmorKind]
    armor: dict[str, ArmorRule]
    notes: dict[str, str]
    books: Books = Books()
    features: dict[str, Feature] = {}
    reactions: dict[str, Literal["own", "anyone"]] = {}

    def feature(self, name: str) -> Feature | None:
        return self.features.get(name) or self.traits.get(name)

    def condition(self, name: str) -> ConditionRule:
        """Any text may be a condition; one that the rules do not know does nothing."""
        return self.conditions.get(name, _PLAIN_CONDITION)

    def item_property(self, name: str) -> PropertyRule:
        return self.properties.get(name, _PLAIN_PROPERTY)


_PLAIN_CONDITION = ConditionRule()
_PLAIN_PROPERTY = PropertyRule()
