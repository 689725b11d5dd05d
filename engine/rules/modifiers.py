"""Modifiers: what a condition, property or trait does, as a selector, an effect and the facts it needs."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

Selector = Literal[
    "attack", "attacked", "save", "check", "checked", "initiative", "damage", "damaged", "dropped",
    "healing", "ac", "speed", "max-hp", "save-dc", "block", "reach", "cover", "action", "bonus-action",
    "reaction", "opportunity", "legendary", "turn-start", "turn-end",
]  # fmt: skip
Verb = Literal[
    "advantage", "disadvantage", "add", "fail", "critical", "critical-range", "die-step", "pierce-block",
    "resist", "immune", "vulnerable", "halve", "halve-up", "double", "set", "at-least", "base", "damage",
    "heal", "save", "remind", "warn",
]  # fmt: skip

_TEST = ("advantage", "disadvantage", "add", "fail", "remind", "warn")
_ATTACK = (*_TEST, "critical", "critical-range")
_NUMBER = ("add", "halve", "halve-up", "double", "set", "at-least")
_TURN = ("damage", "heal", "remind")

EFFECTS_OF: dict[Selector, tuple[str, ...]] = {
    "attack": _ATTACK,
    "attacked": _ATTACK,
    "save": _TEST,
    "check": _TEST,
    "checked": _TEST,
    "initiative": _TEST,
    "damage": ("add", "die-step", "pierce-block"),
    "damaged": ("add", "resist", "immune", "vulnerable"),
    "dropped": ("save",),
    "healing": _NUMBER,
    "ac": (*_NUMBER, "base"),
    "speed": _NUMBER,
    "max-hp": _NUMBER,
    "save-dc": _NUMBER,
    "block": _NUMBER,
    "reach": _NUMBER,
    "cover": ("at-least",),
    "action": _NUMBER,
    "bonus-action": _NUMBER,
    "reaction": _NUMBER,
    "opportunity": _NUMBER,
    "legendary": _NUMBER,
    "turn-start": _TURN,
    "turn-end": _TURN,
}
TAKES_DICE = frozenset(
    {
        (on, "add")
        for on in ("attack", "attacked", "save", "check", "checked", "initiative", "damage", "damaged")
    }
    | {(on, effect) for on in ("turn-start", "turn-end") for effect in ("damage", "heal")}
)

# Facts that the engine works out. Abilities, skills, damage types and circumstances are facts too.
FACTS = {
    "melee": "a melee attack",
    "ranged": "a ranged attack",
    "weapon": "a weapon attack",
    "spell": "a spell attack",
    "adjacent": "the two are adjacent",
    "critical": "a critical hit",
    "mapped": "both are on the map",
    "source": "the other is its source",
    "source-out-of-sight": "walls on the map hide its source",
    "sees": "it can see the other",
    "dim": "what it looks at is in dim light",
    "dark": "what it looks at is in darkness",
    "unseen": "darkness hides it from the other",
    "maneuver": "a grapple or a shove",
    "death-save": "a death save",
    "concentration": "a concentration save",
    "weak": "its Strength is below the number",
}
# Facts about a creature, written `self:NAME` or `other:NAME`. So are conditions, sizes, feats and traits.
TAGS = {
    "immobile": "has no speed",
    "mounted": "is mounted",
    "bareback": "rides without a saddle",
    "armored": "wears armour",
    "darkvision": "has darkvision",
    "blindsight": "has blindsight",
    "truesight": "has truesight",
    "tremorsense": "has tremorsense",
    "no-action": "can take no action",
    "no-reaction": "can take no reaction",
}


class Modifier(Struct, frozen=True, omit_defaults=True):
    """`value` is a number, in feet for a distance, or dice. `scaled` multiplies it by the condition's
    level or the property's number. Every fact in `when` must hold: `a|b` is either, and `not a|b` neither.
    """

    on: Selector | tuple[Selector, ...]
    effect: Verb
    value: Annotated[int, Meta(ge=-1000, le=1000)] | str = 0
    scaled: bool = False
    when: tuple[str, ...] = ()
    from_level: int = 1
    type: str = ""
    text: str = ""

    @property
    def selectors(self) -> tuple[Selector, ...]:
        return (self.on,) if isinstance(self.on, str) else self.on


class Clause(Struct, frozen=True):
    """One item of `when`, its alternatives sorted by whom they are about."""

    wanted: bool
    facts: frozenset[str]
    own: frozenset[str]
    other: frozenset[str]


@lru_cache(maxsize=1024)
def clauses(when: tuple[str, ...]) -> tuple[Clause, ...]:
    return tuple(_clause(text) for text in when)


def _clause(text: str) -> Clause:
    text = text.strip().casefold()
    names = [name.strip() for name in text.removeprefix("not ").split("|")]
    return Clause(
        wanted=not text.startswith("not "),
        facts=frozenset(name for name in names if not name.startswith(("self:", "other:"))),
        own=frozenset(name.removeprefix("self:") for name in names if name.startswith("self:")),
        other=frozenset(name.removeprefix("other:") for name in names if name.startswith("other:")),
    )
