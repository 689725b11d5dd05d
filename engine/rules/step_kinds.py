"""The kinds of step: how each is put in words, and where it makes sense."""

from functools import lru_cache

from msgspec import Struct

from engine.record.action import Moment, Step

_BEFORE_AN_ATTACK: tuple[Moment, ...] = ("attacking", "targeted")
_HURTING: tuple[Moment, ...] = ("about-to-take-damage",)


class StepKind(Struct, frozen=True):
    """`words` have `{}` for its value, and `manual` explains it.

    It works `at` these moments, or with none anywhere.
    `takes` are the keys that may stand beside it, and `rolls` is whether its formula may have dice.
    """

    words: str
    manual: str
    at: tuple[Moment, ...] = ()
    takes: tuple[str, ...] = ()
    rolls: bool = False


STEP_KINDS = {
    "damage": StepKind(
        "{} damage",
        (
            "Deals a formula of a `type`. "
            "On a hit it joins the hit's dice, and with no type has the weapon's."
            " Its `then` knows the `damage` dealt. Nothing lessens it if it is `unstoppable`"
        ),
        takes=("type", "then", "unstoppable"),
        rolls=True,
    ),
    "heal": StepKind(
        "regains {} HP",
        "Restores HP. An action may share it `out_of` one sum, and a typed number then limits each",
        takes=("out_of",),
        rolls=True,
    ),
    "temp_hp": StepKind("{} temporary HP", "Gives temporary HP", rolls=True),
    "stay": StepKind(
        "stays alive at {} HP",
        "It has that many HP instead. At 0 it is down, and fails no death save",
        ("dropping",),
    ),
    "die": StepKind("dies", "`true`: it dies, unless a trigger at `slain` cancels that"),
    "drop": StepKind("drops to 0 HP", "`true`: it drops to 0 HP, with no damage"),
    "note": StepKind(
        "", "Makes `noted:NAME` hold of the owner, until its turn next ends. With `to`, also `did:NAME`"
    ),
    "act": StepKind(
        "takes the {} action",
        "A general action such as `dash`, for nothing. Of `a|b`, the first in the rules, or `nothing`",
    ),
    "face": StepKind("the d20 counts as {}", "The d20 counts as that face", ("rolled",)),
    "stabilise": StepKind("is stable", "`true`: if it is dying, it is stable"),
    "revive": StepKind(
        "lives again with {} HP",
        "If it is dead, it lives with that many HP, and takes `then`",
        takes=("then",),
    ),
    "cure": StepKind(
        "is cured of {}",
        "Ends those conditions, whatever implies them, or any `curse`, `disease` or `drain`. "
        "With `one`, only one",
        takes=("one",),
    ),
    "dispel": StepKind(
        "spells on it end, surely up to level {}",
        "Ends the spells on it up to that level, and each higher one on a check. `spell=NAME` picks one. "
        "With `one`, only one",
        takes=("one",),
    ),
    "teleport": StepKind(
        "teleports {} ft",
        "Up to so many feet, to the `@SQUARE` on the line. With `unseen`, through walls too. "
        "It `brings` the other along, and takes the steps of `blocked` instead if the square is occupied",
        takes=("unseen",),
    ),
    "dash": StepKind("Dashes", "`true`: it gains its speed again in movement this turn"),
    "disarm": StepKind("drops what it holds", "`true`: it drops what it holds"),
    "swap": StepKind("changes places", "`true`: it and the owner change places on the map"),
    "stride": StepKind("spends {} ft of movement", "Uses up that many feet of its movement"),
    "slip": StepKind(
        "may move {} ft, provoking nobody",
        "Its next move this turn has that many feet more, and provokes nobody",
    ),
    "grapple": StepKind("a grapple", "`true`: the owner tries to grapple it, for nothing"),
    "forgo": StepKind(
        "costs {} of the dice",
        "Takes that many dice off what the trigger that it comes `after` adds",
        ("hit",),
    ),
    "resist": StepKind(
        "resists it", "`true`: it resists the types of this damage until the turn ends", _HURTING
    ),
    "damage_twice": StepKind(
        "rolls the weapon's dice again",
        "`true`: the weapon's dice are thrown again, and the better throw counts",
        ("damage-rolled",),
    ),
    "drift": StepKind("its area drifts {} ft", "The spell's zone moves that far from its caster"),
    "another_turn": StepKind("takes another turn", "`true`: it takes another turn at once", ("turn-end",)),
    "give": StepKind("{}", "Gives a [condition](features.md#giving-a-condition)"),
    "end": StepKind(
        "{} ends",
        "Ends conditions by name, those that the owner gave (`gave:NAME`), `this` one, "
        "this one on `everyone` who has it from its source, "
        "the whole `spell` that gave it, that spell if it is now on `nobody`, the `temp-hp` that it gave, "
        "or `concentration`",
    ),
    "lower": StepKind("it falls by a level", "`true`: this condition loses a level, and ends at none"),
    "count": StepKind("its count becomes {}", "Sets the number that this condition keeps"),
    "suspend": StepKind("{} stops for a turn", "That feature does nothing as the next turn starts"),
    "save": StepKind("{}", "A [saving throw](features.md#saves-and-checks)"),
    "check": StepKind("{}", "An [ability check](features.md#saves-and-checks) by the owner"),
    "roll": StepKind(
        "rolls {}",
        "Rolls dice, for the steps of `then` to read as `rolled`, or on a [`table`](features.md#tables)",
        takes=("then", "table"),
        rolls=True,
    ),
    "attack": StepKind(
        "one {} attack",
        "The owner attacks with the attack of that name, `unarmed`, "
        "or its first `weapon`, `melee` or `ranged` one. "
        "A hit takes the steps of `then`, whose damage joins its own. "
        "It `imbues` the weapon as a condition may",
        takes=("then", "imbues"),
    ),
    "cast": StepKind(
        "casts {}", "Casts a spell for nothing. With `then`, those steps are its effect", takes=("then",)
    ),
    "spend": StepKind("spends {}", "Uses up counters, such as `2 ki`"),
    "empty": StepKind("loses what is left of {}", "Uses up all that is left of counters"),
    "regain": StepKind(
        "regains {}",
        "Gives counters back: with `beyond` past their full number, or with `tops_up` until it has so many. "
        "`pact-slot` gives back only a warlock's own",
        takes=("beyond", "tops_up"),
    ),
    "push": StepKind("pushed {} ft", "Feet away from the owner"),
    "pull": StepKind("pulled {} ft", "Feet toward the owner"),
    "form": StepKind(
        "takes the form: {}",
        (
            "Takes a monster's shape: its name, the `chosen` one, or `none`. "
            "Its `then` knows the shape's `form_hp`. `keep` lists `hp`, `mind`, `features` "
            "or else `classes` (the same less its species'), "
            "`spells`, `type`, its `nature` (defences, traits and all scores but Strength and Dexterity), "
            "with `features` its `actions`, and the last form's `wounds`, "
            "and [`allowed`](features.md#summoning) limits it"
        ),
        takes=("keep", "allowed", "then"),
    ),
    "summon": StepKind(
        "summons {}",
        "[Brings creatures](features.md#summoning) into the fight. The steps of `then` fall on each",
        takes=("allowed", "then"),
    ),
    "side": StepKind(
        "changes side ({})",
        "`ours`: it serves the source, until it goes back to its `own`. `against`: it turns on the source",
    ),
    "reappear": StepKind(
        "comes back",
        "`true`: if its square is taken it goes to the nearest free one, and `then` knows the `feet`",
        ("ending",),
        ("then",),
    ),
    "split": StepKind("splits in two", "`true`: it becomes two, each one size smaller and with half its HP"),
    "leave": StepKind("leaves the fight", "`true`: it leaves the fight"),
    "add": StepKind("adds {} to the roll", "Adds a formula to the d20", ("rolling", "rolled"), rolls=True),
    "edge": StepKind(
        "{}",
        "`advantage` or `disadvantage`. At `rolled` it is for a `reroll` after it",
        ("rolling", "rolled"),
    ),
    "reroll": StepKind(
        "{}",
        "Throws the `lowest` die again, or `all`, or one more die and keeps the `best`",
        ("rolled",),
    ),
    "outcome": StepKind(
        "it is a {}", "Makes it a `success`, a `failure` or a `crit`", ("rolled", "about-to-be-hit")
    ),
    "ac": StepKind("adds {} to AC", "Adds to AC against this attack", ("about-to-be-hit",), rolls=True),
    "decoy": StepKind(
        "the attack is at a decoy of AC {}",
        "The attack is rolled against this AC and hurts nobody. A hit takes the steps of `then`",
        ("targeted",),
        ("then",),
    ),
    "modify": StepKind(
        "for this alone, {}",
        "Modifiers for this one attack, spell, damage or start of a turn. If `lasting`, for the whole spell, "
        "or until the `first-save` against it",
        (*_BEFORE_AN_ATTACK, *_HURTING, "turn-start", "casting"),
        ("lasting",),
    ),
    "reduce": StepKind("takes {} off the damage", "Takes a formula off the damage", _HURTING, rolls=True),
    "share": StepKind(
        "damage: {}", "The damage is `full`, `half` or `none`, or `halve` what it was", _HURTING
    ),
    "cancel": StepKind(
        "it is stopped",
        "`true`: the attack or spell is lost, or does not affect it. A hit that is lost is no miss",
        (*_BEFORE_AN_ATTACK, "about-to-be-hit", "casting", "affected", "falling", "slain"),
    ),
    "alter": StepKind("the spell {}", "[Changes the spell](features.md#altering-a-spell)", ("casting",)),
    "redirect": StepKind(
        "takes the attack instead",
        "`true`: the attack is at whomever the step falls on, with any roll that has been made. "
        "At `attacked` it is made again",
        ("targeted", "about-to-be-hit", "attacked"),
    ),
    "add_damage": StepKind(
        "adds {} to the damage",
        "Adds a formula to the roll, or to its part of one `type`, for all whom it strikes",
        ("damage-rolled",),
        ("type",),
        rolls=True,
    ),
    "retype": StepKind(
        "{}", "Damage of those types is of the step's `type` instead", ("casting", "damage-rolled"), ("type",)
    ),
    "reroll_damage": StepKind(
        "rerolls up to {} low dice", "Throws again that many of the dice below their mean", ("damage-rolled",)
    ),
    "remind": StepKind(
        "{}", "Tells the GM. `{a formula}` is worked out, and `{text}` alone is a trait's own text"
    ),
    "warn": StepKind("{}", "Warns the GM that the rules forbid what is being done"),
    "then": StepKind("{}", "Only groups steps, under one `when` or `to`"),
}


def kinds_of(step: Step) -> list[str]:
    """A step that makes sense has one."""
    given = [name for name in STEP_KINDS if getattr(step, name) not in (None, False, ())]
    return given[:-1] if given[1:] and given[-1] == "then" else given


@lru_cache(maxsize=4096)
def kind_of(step: Step) -> str:
    return next(iter(kinds_of(step)), "then")
