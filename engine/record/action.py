"""What can be done and what follows from it, as data: actions, features, triggers and their steps.

They nest in each other, so they share a module. Distances are in feet, and dice are formulas.
docs/features.md explains each key.
"""

from typing import Literal

from msgspec.structs import replace

from engine.record.base import Record
from engine.record.modifier import Modifier
from engine.terms import Ability, Shape, Size

Cost = Literal["action", "bonus-action", "reaction", "legendary", "lair", "free"]
Until = Literal["source-start", "source-end", "target-start", "target-end", "turn-end"]
Spared = Literal["nobody", "saved", "saved-from-all", "everyone"]
Moment = Literal[
    "rolling", "rolled", "check",
    "attacking", "targeted", "about-to-be-hit", "hit", "miss", "attack", "attacked", "struck",
    "casting", "cast", "affected",
    "damage-rolled", "hit-dice",
    "about-to-take-damage", "damaged", "dealt", "dropping", "slain", "kill", "death", "healed",
    "initiative", "turn-start", "turn-end", "entering", "moved", "short-rest", "long-rest", "ending",
    "using", "disabled", "falling", "afflicted", "donned",
]  # fmt: skip
Company = Literal["allies", "enemies", "others", "anyone"]
Keeps = Literal["hp", "mind", "features", "classes", "wounds", "type", "spells", "nature", "actions"]


class Damage(Record, frozen=True):
    """One part of some damage, such as `1d6+2` `slashing`. An empty type is untyped."""

    dice: str
    type: str = ""


class Inflict(Record, frozen=True):
    """A condition that is given. `until` names that edge of the creature's next turn, or this turn's end.

    `effect` is what it does besides whatever the rules say of a condition of that name. With `adds`, its
    level joins that of one already borne. It lasts only `during` another from the same source. One source
    keeps it on at `most` so many, and then gives no more, unless the newest `displaces` the others.
    One that is `chosen` has the effect of its namesake in `by_pick`.
    """

    condition: str
    rounds: int | str | None = None
    until: Until | None = None
    repeat_save: bool = False
    escape_dc: int | None = None
    max_size: Size | None = None
    level: int | str = 1
    effect: "Feature | None" = None
    adds: bool = False
    during: str = ""
    most: int | None = None
    displaces: bool = False
    outlasts: bool = False
    on_the_dead: bool = False
    by_pick: "tuple[Inflict, ...]" = ()


class Save(Record, frozen=True):
    """A saving throw and what failing it brings. With no DC it is the caster's.

    `spares` is who is immune to it from then on: those who saved, or everyone who has faced it.
    It is forced `only` on those of whom these facts hold, and has `advantage` or `disadvantage` if those do.
    With others it `fails` or `succeeds` unrolled. Whoever has better odds with `or_ability` uses that.
    """

    ability: Ability
    dc: int | str | None = None
    damage: tuple[Damage, ...] = ()
    half: bool = False
    conditions: tuple[Inflict, ...] = ()
    push: int = 0
    spares: Spared = "nobody"
    failed: "tuple[Step, ...]" = ()
    saved: "tuple[Step, ...]" = ()
    only: tuple[str, ...] = ()
    past_cover: bool = False
    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    maximised: tuple[str, ...] = ()
    leaves: int = 0
    fails: tuple[str, ...] = ()
    succeeds: tuple[str, ...] = ()
    or_ability: Ability | None = None


class Check(Record, frozen=True):
    """A check of a skill, an ability or `casting`, and what comes of it.

    With a skill or ability to be `against`, it is a contest with the other creature, and has no DC.
    """

    skill: str
    dc: int | str = 0
    passed: "tuple[Step, ...]" = ()
    failed: "tuple[Step, ...]" = ()
    against: str = ""


class Escape(Record, frozen=True):
    """How a condition is ended on purpose: `by` whom, at what cost, and by the best of which checks, if any.

    It may take a `save` instead. With no `dc` it is that of whatever gave the condition.
    """

    check: tuple[str, ...] = ()
    dc: int | str | None = None
    by: Literal["self", "others", "anyone"] = "self"
    cost: Cost = "action"
    then: "tuple[Step, ...]" = ()
    failed: "tuple[Step, ...]" = ()
    save: Ability | None = None


class Imbue(Record, frozen=True):
    """What becomes of some `weapons`, or with none of all: they are magical, and have that `bonus`.

    They may deal a `number` of some `die` or a `type` instead, and use the `casting` ability if it is better.
    One that `must` use it does so even if it is worse. What must be `held` ends when the last is put away.
    With `one`, it is on a single one of the `weapons`.
    """

    weapons: tuple[str, ...] = ()
    bonus: int | str = 0
    die: int | str = 0
    type: str = ""
    casting: bool = False
    number: str = "1"
    must: bool = False
    held: bool = False
    one: bool = False


class Variant(Record, frozen=True):
    """Other damage that an attack may deal, chosen by naming it as an option.

    It replaces the attack's damage, or is added to it if `extra`. The engine picks four names unasked:
    `two-handed` and `ranged` follow those options, `bloodied` applies at half HP or less, and `advantage`
    when the roll had it. Any other is picked `when` its facts hold, if it has some.
    """

    name: str
    damage: tuple[Damage, ...]
    extra: bool = False
    when: tuple[str, ...] = ()


class Attack(Record, frozen=True):
    """An attack roll. It is melee if it has a reach, ranged if it has a range, and may be both.

    With no `to_hit` it is the caster's spell attack. `conditions` come with any hit, then `save`, then the
    steps of `hit`. With `half`, a miss deals half its damage. A die on its highest face `explodes` into
    another, and the attack `leaps` to a new target when two dice match, each at most so many times.
    A feature's is wielded as a weapon is if it has `abilities`: the best adds to hit and to its damage.
    One that strikes from beside its target goes `past_cover` that lies between it and its maker.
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
    hit: "tuple[Step, ...]" = ()
    miss: "tuple[Step, ...]" = ()
    half: bool = False
    abilities: tuple[Ability, ...] = ()
    properties: tuple[str, ...] = ()
    explodes: str | None = None
    leaps: str | None = None
    leap_feet: int = 30
    past_cover: bool = False


class Area(Record, frozen=True):
    """`size` is a radius, a length or a side. `from_self` starts it at the actor and not at a point.

    It `widens` by so many feet for each slot level above its spell's. A `wall` runs between any squares.
    One use may aim `several` of them.
    """

    shape: Shape
    size: int
    width: int = 5
    from_self: bool = False
    widens: int = 0
    wall: bool = False
    several: bool = False


class Limit(Record, frozen=True):
    """How often an action can be used. Actions that name one `counter` share it.

    With `recharge`, a d6 of at least that number brings it back at the start of the creature's turn.
    If its `rest` is a `round`, it always comes back then.
    """

    counter: str
    uses: int = 1
    recharge: int | None = None
    rest: Literal["short", "long", "never", "round"] = "long"


class Cast(Record, frozen=True):
    """A spell that a stat block's action casts, with its own numbers, and perhaps only `on_itself`.

    What it leaves is not ended by the damage of the action that it lasts `despite`. Of an action's several
    castings, only one may be a `substitute`.
    """

    spell: str
    level: int | None = None
    dc: int | None = None
    on_itself: bool = False
    rounds: int | None = None
    despite: str = ""
    substitute: bool = False


class Counter(Record, frozen=True):
    """Something that a feature counts. With no name it has the feature's. It `adds` to a namesake.

    One that is `apart` is its own class's, whatever another class has by that name.
    """

    uses: int | str = 1
    name: str = ""
    rest: Literal["short", "long", "never"] = "long"
    adds: bool = False
    apart: bool = False


class Allowed(Record, frozen=True):
    """The monsters that a form or a summons may be. Any other brings a warning."""

    types: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()
    barred_speeds: tuple[Literal["fly", "swim", "climb", "burrow"], ...] = ()
    names: tuple[str, ...] = ()
    cr_eighths: str | None = None
    max_size: Size | None = None


class Summon(Record, frozen=True):
    """Creatures brought into the fight: a named `monster`, the `chosen` one, or a `copy` of the target.

    With an `ac`, `monster` is only a name, and its stat block is given here. `ends` is what it does when
    the spell does. A named one `lacks` those actions, and has any of the `scores` that are not 0.
    """

    monster: str = "chosen"
    number: str = "1"
    ends: Literal["leaves", "turns", "stays"] = "leaves"
    initiative: Literal["group", "each", "summoner"] = "group"
    neutral: bool = False
    hp: str | None = None
    size: str | None = None
    ac: int | str | None = None
    type: str = ""
    scores: tuple[int, ...] = ()
    actions: "tuple[Action, ...]" = ()
    attacks: str = "1"
    speed: int = 30
    traits: "Feature | None" = None
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()


class Row(Record, frozen=True):
    """Of a table: for a roll `up_to` that number. `rerolls` are further rolls, which pass over this row."""

    up_to: int
    do: "tuple[Step, ...]" = ()
    rerolls: int = 0


class Alter(Record, frozen=True):
    """A change to a spell for one casting. `feet` is its new range, and `longer` multiplies its duration.

    A `silent` one has no words or gestures, a `free` one takes no slot, and `half` is dealt on a save.
    A `bare` one has no material that is free and reusable. It counts as so many levels `higher`, lasts so
    many rounds `unheld` by concentration, or allows more `forms`.
    """

    cost: Literal["action", "bonus-action", "reaction"] | None = None
    more_targets: int = 0
    feet: str | None = None
    longer: int = 1
    silent: bool = False
    free: bool = False
    half: bool = False
    half_on_a_miss: bool = False
    bare: bool = False
    higher: int = 0
    unheld: int = 0
    forms: tuple[str, ...] = ()


class Step(Record, frozen=True, cache_hash=True):
    """One thing that happens. Exactly one of the keys before `type` is given, or else only `then`."""

    damage: str | None = None
    heal: str | None = None
    temp_hp: str | None = None
    stay: str | None = None
    die: bool = False
    stabilise: bool = False
    drop: bool = False
    note: str | None = None
    act: str | None = None
    face: str | None = None
    revive: str | None = None
    cure: tuple[str, ...] = ()
    dispel: str | None = None
    teleport: str | None = None
    dash: bool = False
    stride: str | None = None
    slip: str | None = None
    grapple: bool = False
    forgo: str | None = None
    resist: bool = False
    damage_twice: bool = False
    drift: str | None = None
    another_turn: bool = False
    disarm: bool = False
    swap: bool = False
    give: Inflict | None = None
    end: tuple[str, ...] = ()
    lower: bool = False
    count: str | None = None
    suspend: str | None = None
    save: Save | None = None
    check: Check | None = None
    roll: str | None = None
    attack: str | None = None
    cast: str | None = None
    spend: tuple[str, ...] = ()
    empty: tuple[str, ...] = ()
    regain: tuple[str, ...] = ()
    push: str | None = None
    pull: str | None = None
    form: str | None = None
    summon: Summon | None = None
    side: Literal["ours", "against", "own"] | None = None
    leave: bool = False
    split: bool = False
    reappear: bool = False
    add: str | None = None
    edge: Literal["advantage", "disadvantage"] | None = None
    reroll: Literal["lowest", "all", "best"] | None = None
    outcome: Literal["success", "failure", "crit"] | None = None
    ac: str | None = None
    decoy: str | None = None
    modify: tuple[Modifier, ...] = ()
    reduce: str | None = None
    share: Literal["full", "half", "none", "halve"] | None = None
    cancel: bool = False
    alter: Alter | None = None
    redirect: bool = False
    add_damage: str | None = None
    reroll_damage: str | None = None
    retype: tuple[str, ...] = ()
    remind: str | None = None
    warn: str | None = None

    type: str = ""
    one: bool = False
    unseen: bool = False
    brings: bool = False
    blocked: "tuple[Step, ...]" = ()
    keep: tuple[Keeps, ...] = ()
    allowed: Allowed | None = None
    imbues: Imbue | None = None
    table: tuple[Row, ...] = ()
    to: Literal["self", "other", "source", "third", "captives", "inside"] | Company | None = None
    within: int | None = None
    most: str | None = None
    in_sight: bool = False
    around: Literal["self", "other"] = "self"
    unstoppable: bool = False
    beyond: bool = False
    tops_up: bool = False
    lasting: bool | Literal["first-save"] = False
    out_of: str | None = None
    when: tuple[str, ...] = ()
    then: "tuple[Step, ...]" = ()
    otherwise: "tuple[Step, ...]" = ()


class Trigger(Record, frozen=True, cache_hash=True):
    """Steps to take `at` a moment of its bearer's, or of `whose` within so many feet.

    It never fires unless `when` holds. `needs` is what the rules ask, which the GM may overrule by naming it.
    A choice that is not `offered` is taken only when it is named, or is a habit by its own name.
    Of one `group`, only one is taken at a moment. An offer `says` that, in place of its steps in words.
    Its `hint` says when to name it, and is told where there is no map to know by and so no offer.
    It comes up `after` another has been taken or passed, and takes at `most` so many of its `picks`.
    A script passes on offers, except one that is `presumed`.
    One that goes `first` precedes its bearer's others.
    """

    at: Moment
    do: tuple[Step, ...] = ()
    when: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    whose: Literal["self", "source"] | Company = "self"
    within: int | None = None
    choice: bool = False
    cost: tuple[str, ...] = ()
    once: Literal["turn", "round", "target", "spell", "each-spell"] | None = None
    group: str = ""
    picks: tuple[str, ...] = ()
    name: str = ""
    offered: bool = True
    hint: str = ""
    says: str = ""
    after: str = ""
    most: str | None = None
    presumed: bool = False
    first: bool = False
    usual: tuple[str, ...] = ()


class Action(Record, frozen=True, cache_hash=True):
    """Something a creature can do. `name` has no "(Recharge 5-6)" or "(Costs 2 Actions)".

    `routines` are the choices of a Multiattack, or of a legendary action that borrows another action:
    each lists the names of the actions made, in order. `damage`, `healing`, `temp_hp`, `conditions` and
    the steps of `do` need no roll against the target. `shots` repeats an attack or its plain damage, as
    rays and darts do. A reaction has `triggers`. It lands `only` on those of whom these facts hold.
    Used `as_attack`, it takes the place of one attack of the Attack action.
    A target that lacks what it `needs` brings a warning. On the map its area takes those `whose` it is.
    `reminder` is the part of `text` that nothing here expresses, shown whenever the action is used.
    Its target must be `within` so many feet, and with `sees` in its actor's sight. A `pool` of HP is
    spent on the weakest first. A pick that is `usual` is not asked for.
    Its actor has `modifiers` for it alone. It `casts` one of those spells, as often as it has `shots`.
    With `rolls_count`, a die says how many attacks it makes, and there is a routine of each length.
    The parts named `after_hits` are made only if every attack before them hit, and at that target.
    It may lay a `zone` for so many `rounds`, as a spell does.
    Its `circumstances` hold as if they were on the line. It is the `nth` use of a limit that it shares.
    What it `allows` comes with it for nothing, by a command of its own: an attack, a `spell` or a `cantrip`.
    While its actor has the condition `for_each`, a routine is its first part once for each level of that.
    The routines that are `thrown` make ranged attacks with weapons that could make either kind.
    """

    name: str = ""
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
    magical: bool = False
    reminder: str = ""
    do: tuple[Step, ...] = ()
    harmful: bool = False
    only: tuple[str, ...] = ()
    spend: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    needs: tuple[str, ...] = ()
    whose: Company = "anyone"
    concentration: bool = False
    within: int | None = None
    sees: bool = False
    pool: str | None = None
    divided: bool = False
    as_attack: bool = False
    usual: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    casts: tuple[Cast, ...] = ()
    after_hits: tuple[str, ...] = ()
    rolls_count: bool = False
    zone: "Zone | None" = None
    rounds: int | None = None
    circumstances: tuple[str, ...] = ()
    allows: str = ""
    nth: int = 0
    for_each: str = ""
    thrown: tuple[tuple[str, ...], ...] = ()

    @property
    def needs_target(self) -> bool:
        return bool(self.attack or self.save or self.damage or self.harmful or self.pool)

    def with_dc(self, dc: int) -> "Action":
        """For one that is not its actor's own magic, and states no DC."""
        return replace(self, save=replace(self.save, dc=dc)) if self.save and self.save.dc is None else self


class Margin(Record, frozen=True):
    """What lies within so many `feet` of a wall, on both sides or on one, as a zone of its own."""

    name: str
    feet: int
    effect: "Feature | None" = None
    one_side: bool = False


class Zone(Record, frozen=True):
    """A lasting area. Whoever is inside bears `effect`, as a condition that comes and goes by itself.

    A spell's has the spell's area unless it gives one, and `strikes` with the spell's save at those moments.
    Those in it as it appears are struck only `at_once`. An aura's works while `when` holds of its bearer.
    One that `sweeps` is entered by whomever it moves onto, and strikes nobody twice in a turn.
    An aura with `kin` holds only its bearer and those with that word in their stat block's name.
    """

    area: Area | None = None
    whose: Company = "anyone"
    effect: "Feature | None" = None
    strikes: tuple[Moment, ...] = ()
    at_once: bool = False
    whole: bool = False
    here: Literal["stays", "follows"] | None = None
    fleeting: bool = False
    cover: Literal["half", "three-quarters", "total"] | None = None
    margin: Margin | None = None
    fixed: bool = False
    move: Cost | None = None
    move_feet: int | None = None
    difficult: bool = False
    slows: int = 1
    headwind: bool = False
    bright: int = 0
    dim: int = 0
    gas: bool = False
    ends: Literal["light", "darkness", "gas"] | None = None
    up_to: int = 9
    when: tuple[str, ...] = ()
    radius: int | str | None = None
    sweeps: bool = False
    kin: str = ""

    @property
    def feet(self) -> int:
        """An aura's reach. Once bound, its `radius` stands in for its area's size."""
        return self.radius if isinstance(self.radius, int) else self.area.size if self.area else 0


class Feature(Record, frozen=True, cache_hash=True):
    """Modifiers, triggers, counters and actions under one name: a trait, a feat, a condition, a property.

    With `while_down`, a trait's turns go on at 0 HP. A condition that is `away` takes it out of the fight.
    Of a condition's bearer and its source, the `carrier` takes the other along on the map.
    One that `encloses` its bearer in its source gives total cover from everything outside.
    A condition's that `supersedes` stands in for what the rules say of that name. One that `clings` is cured
    only after a save. `for_players` is for their page, where the `summary` tells the GM what to type.
    """

    summary: str = ""
    modifiers: tuple[Modifier, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    counters: tuple[Counter, ...] = ()
    actions: tuple[Action, ...] = ()
    aura: Zone | None = None
    implies: tuple[str, ...] = ()
    stacks: bool = False
    while_down: bool = False
    item: bool = False
    away: bool = False
    plane: str = ""
    carrier: Literal["source", "bearer"] | None = None
    encloses: bool = False
    escape: Escape | None = None
    suppresses: tuple[str, ...] = ()
    grows: int = 0
    resisted_as: tuple[str, ...] = ()
    unslowed: bool = False
    supersedes: bool = False
    clings: Ability | None = None
    imbues: Imbue | None = None
    for_players: str = ""
