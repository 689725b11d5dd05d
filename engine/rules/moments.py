"""The moments at which triggers fire, and the facts and numbers that each moment and selector supplies."""

from msgspec import Struct

from engine.record.action import Moment
from engine.record.modifier import Selector

# These stand for every fact of their kind that the ruleset has.
ABILITY, SKILL, TYPE, CIRCUMSTANCE, CONDITION = "ABILITY", "SKILL", "TYPE", "CIRCUMSTANCE", "CONDITION"

_ARMS = frozenset({"unarmed", "melee-weapon", "ranged-weapon", "with:", "named:"})
_AIM = frozenset(
    {
        *("attack", "melee", "ranged", "weapon", "spell", "cantrip", "unarmed", "off-hand", "opportunity"),
        *("adjacent", "mapped", "sees", "seen", "dim", "dark", "unseen", "source-out-of-sight", "source-far"),
        *("with:", "deals:", "unwieldy", "named:", "school:", "list:", ABILITY, CIRCUMSTANCE),
        *(
            "paired",
            "no-modifier",
            "stated",
            "stated-bonus",
            "described",
            "called",
            "captive",
            "own-turn",
            "by:",
            *_ARMS,
        ),
    }
)
_EDGE = frozenset({"advantage", "disadvantage"})
_HIT = _AIM | _EDGE | {"critical"}
_CAST = frozenset(
    {"spell", "cantrip", "named:", "school:", "list:", "granted", "slotted", "harmful", "area", CIRCUMSTANCE}
)
_SAVE = _CAST | {"save", "death-save", "concentration", "keeping:", "halves", ABILITY, TYPE, CONDITION}
_CHECK = frozenset(
    {
        "check",
        "initiative",
        "maneuver",
        "escape",
        "skill",
        "proficient",
        "expert",
        "sees",
        "dim",
        "dark",
        "source-out-of-sight",
        ABILITY,
        SKILL,
        CIRCUMSTANCE,
    }
)
_D20 = _AIM | _SAVE | _CHECK | _EDGE
_HARM = _HIT | _CAST | {"save", "success", "failure", "halves", "darts", "effect", "falling", TYPE}
_CASTING = _CAST | {
    "verbal",
    "somatic",
    "one-action",
    "touch",
    "healing",
    "one-target",
    "damaging",
    "save",
    "gains-targets",
    "concentration",
    TYPE,
}
_SPELL = ("spell_level", "base_level", "targets", "most_targets", "range", "rounds")
_NONE = frozenset[str]()
_ROLL = ("natural", "lowest", "total", "margin")
_DAMAGE = ("damage", "damage.TYPE")

GROUPS = {"attack": _AIM, "spell": _CAST, "save": _SAVE, "check": _CHECK}
"""What the manual calls the facts that many moments share."""

# Any modifier may use these, and any trigger or step those after.
OF_ANY_MODIFIER = frozenset({"source", "weak"})
OF_ANY_TRIGGER = frozenset(
    {
        "source",
        "sees",
        "seen",
        "adjacent",
        "mapped",
        "ally",
        "enemy",
        "own-turn",
        "in-combat",
        "involved",
        "another",
        "declared",
        "sees-third",
        "noted:",
        "did:",
        "used:",
        "shadowed",
        "out-of:",
        "suspended",
        "expiring",
        "holds-nobody",
        "first-round",
        "yet-to-act",
        "chose:",
        "spent:",
        "oneself",
        "rider",
        "source-side",
        "source-far",
        "source-out-of-sight",
        "concentrating",
        "immune:",
        "gave:",
        "got:",
        CIRCUMSTANCE,
    }
)


class Occasion(Struct, frozen=True):
    """`words` finish "when". Steps fall on the `other` creature unless they say, or else on the bearer."""

    words: str
    facts: frozenset[str] = _NONE
    numbers: tuple[str, ...] = ()
    falls_on_other: bool = False


MOMENTS: dict[Moment, Occasion] = {
    "rolling": Occasion("is about to roll a d20", _D20),
    "rolled": Occasion("has rolled a d20", _D20 | {"success", "failure"}, _ROLL),
    "check": Occasion("has made a check", _CHECK | {"success", "failure"}),
    "attacking": Occasion("begins an attack", _AIM | {"hindered"}),
    "targeted": Occasion("is the target of an attack", _AIM | _EDGE),
    "about-to-be-hit": Occasion("is about to be hit", _HIT, _ROLL),
    "hit": Occasion("hits", _HIT, (*_ROLL, *_DAMAGE, "attack_mod"), falls_on_other=True),
    "miss": Occasion("misses", _AIM | _EDGE, (*_ROLL, "attack_mod"), falls_on_other=True),
    "attack": Occasion("has attacked", _HIT | {"success", "failure"}),
    "attacked": Occasion("has been attacked", _HIT | {"success", "failure"}),
    "struck": Occasion("has been hit", _HIT, _DAMAGE),
    "using": Occasion("uses an action of its own that has no attack roll", frozenset({"named:"})),
    "casting": Occasion("begins a spell", _CASTING, _SPELL),
    "cast": Occasion("has cast a spell", _CASTING | {"used:"}, _SPELL),
    "affected": Occasion(
        "is about to be affected by a spell or action",
        _CAST | {"darts", "attack", "line", "damaging"},
        ("spell_level", "base_level"),
    ),
    "damage-rolled": Occasion("has rolled damage", _HIT | _CAST | {TYPE}, _DAMAGE),
    "about-to-take-damage": Occasion("is about to take damage", _HARM, _DAMAGE),
    "damaged": Occasion("has taken damage", _HARM, _DAMAGE),
    "dealt": Occasion("has dealt damage", _HARM, _DAMAGE, falls_on_other=True),
    "dropping": Occasion(
        "is dropping to 0 HP, or is hurt there", _HARM | {"outright"}, (*_DAMAGE, "overflow")
    ),
    "slain": Occasion("is about to be killed outright, and not by damage", _CAST),
    "kill": Occasion("has dropped another to 0 HP", _HARM),
    "death": Occasion("dies"),
    "disabled": Occasion("is incapacitated, drops or dies"),
    "healed": Occasion("has been healed", _CAST, ("healed", "spell_level")),
    "afflicted": Occasion("has been given a condition", frozenset({CONDITION})),
    "donned": Occasion("has changed its armour"),
    "initiative": Occasion("enters combat"),
    "turn-start": Occasion("starts its turn"),
    "turn-end": Occasion("ends its turn"),
    "entering": Occasion("enters the zone"),
    "falling": Occasion("falls", numbers=("feet",)),
    "moved": Occasion("has moved", frozenset({"aloft"}), numbers=("feet",)),
    "short-rest": Occasion("finishes a short rest"),
    "hit-dice": Occasion("has spent Hit Dice"),
    "long-rest": Occasion("finishes a long rest"),
    "ending": Occasion("loses the condition", frozenset({"expired", "teleport"})),
}

# What the steps of an action or a spell may use, and those under a save or a check besides.
OF_AN_ACTION = Occasion("is used", _CAST)
UNDER_A_ROLL = (*_ROLL, *_DAMAGE)

SELECTOR_FACTS: dict[Selector, frozenset[str]] = {
    "attack": _AIM,
    "attacked": _AIM | {"enemy"},
    "damage": _HIT,
    "damaged": _HARM,
    "dropped": _HARM,
    "save": _SAVE,
    "check": _CHECK,
    "checked": _CHECK,
    "initiative": _NONE,
    "weapon": _ARMS,
    "save-dc": frozenset({"spell"}),
    "healing-given": _CAST,
    "group": frozenset({"named:"}),
    "first-cost": frozenset({"named:"}),
    "spare-action": frozenset({"attack", "named:"}),
    "jump-feet": frozenset({"running", "long"}),
    "benefit": frozenset({"short-rest", "long-rest", "recovery", "teleport"}),
    "hindrance": frozenset({"climb", "swim", "difficult", "magical", "dragging", "named:"})
    | {"larger", "barring", "occupied", "entered", "wall", "burrow", "push"},
    "condition": _CAST | {CONDITION, "curse", "disease", "drain"},
}
