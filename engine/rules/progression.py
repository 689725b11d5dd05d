"""Classes, subclasses and species, as files write them: what each level brings."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from engine.record.sheet import KnownSpell
from engine.rules.feature_checks import known
from engine.rules.schema import Rules
from engine.rules.shape import BadKey
from engine.rules.spell_slots import Slots
from engine.terms import Ability, Size

Kind = Literal["classes", "subclasses", "species"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Gains(Struct, frozen=True):
    """What comes at one level, to a character who has whatever feat it `needs`.

    `choose` names lists of `options`, once for each feature that is to be picked from one.
    `remind` is what the GM is to do by hand as the level is gained.
    """

    level: Annotated[int, Meta(ge=1, le=40)] = 1
    needs: str = ""
    features: tuple[str, ...] = ()
    choose: tuple[str, ...] = ()
    spells: tuple[KnownSpell, ...] = ()
    attacks: Annotated[int, Meta(ge=1, le=20)] = 1
    masteries: Annotated[int, Meta(ge=0, le=20)] = 0
    saves: tuple[Ability, ...] = ()
    skills: tuple[str, ...] = ()
    senses: dict[str, Annotated[int, Meta(ge=1, le=1000)]] = {}
    remind: str = ""


class Progression(Struct, frozen=True):
    """A class, a subclass `of` one, or a species, which may be a kind `of` another.

    `saves` are only for a character whose first class it is. `hp` is added at each of its levels.
    `staples` are the weapons and spells that a forecast assumes of a character who lists none.
    `best_scores` are the abilities, the highest first, in which it assumes good scores if none are given.
    `improvements` are the levels that bring higher scores or a feat.
    """

    summary: str = ""
    aliases: tuple[str, ...] = ()
    of: str = ""
    levels: tuple[Gains, ...] = ()
    options: dict[str, tuple[str, ...]] = {}
    hit_die: Annotated[int, Meta(ge=1, le=100)] | None = None
    hp: int = 0
    saves: tuple[Ability, ...] = ()
    casting: Ability | None = None
    slots: Slots | None = None
    size: Size | None = None
    speed: Annotated[int, Meta(ge=0, le=1000)] | None = None
    type: str = ""
    staples: tuple[str, ...] = ()
    best_scores: tuple[Ability, ...] = ()
    improvements: tuple[int, ...] = ()


def check_progression(key: str, kind: Kind, each: Progression, rules: Rules, names: Iterable[str]) -> None:
    """`names` are the features that it may give."""
    features = {*names, *rules.traits, *rules.features}
    if kind == "subclasses" and not each.of:
        raise BadKey(key, 'needs its class, such as of = "fighter".')
    if kind == "classes" and each.of:
        raise BadKey(f"{key}.of", "goes with a subclass or a species.")
    for name, options in each.options.items():
        known(f"{key}.options.{name}", options, features, "feature")
    for number, gains in enumerate(each.levels, 1):
        at = f"{key}.levels[{number}]"
        known(f"{at}.features", gains.features, features, "feature")
        known(f"{at}.needs", [gains.needs], features, "feature")
        known(f"{at}.skills", gains.skills, {*rules.skills, *rules.tools}, "skill")
        if not each.of:
            known(f"{at}.choose", gains.choose, each.options, "list of options")
