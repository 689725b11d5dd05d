"""What a creature does in answer to something."""

import re

from msgspec.structs import replace

from bestiary.mechanics import powers
from bestiary.mechanics.pieces import told
from bestiary.prose.deeds.reading import DEEDS, Deed
from bestiary.prose.phrases import Found, save_in
from bestiary.prose.wording import CONDITION, DAMAGE_TYPE
from engine.record.action import (
    Inflict,
    Step,
    Trigger,
)
from engine.terms import SIZES
from engine.text import quote


@DEEDS.reads(
    "splits",
    r"when an? WORDS that is (?P<size>SIZE) or larger is "
    r"subjected to (?P<types>TYPE(?: or TYPE)?) damage, it splits "
    r"into two new \w+ if it has at least (?P<hp>\d{1,3}) "
    r"hit points\. Each new \w+ has hit points equal to half "
    r"ANYTHING\. New \w+ are one size smaller than the original \w+",
)
def _splits(deed: Deed, found: Found) -> None:
    size = next(each for each in SIZES if each == found["size"].lower())
    trigger = powers.splits(re.findall(DAMAGE_TYPE, found["types"].lower()), size, int(found["hp"]))
    deed.does(Step(split=True), triggers=(trigger,))


@DEEDS.reads(
    "starts its turn",
    r"when a creature MONSTER can see starts its turn within FEET "
    r"of MONSTER, ANYTHING\. If the creature can see MONSTER, "
    rf"it must succeed on a SAVE or be (?P<state>{CONDITION}) until the end of its turn",
)
def _unnerves(deed: Deed, found: Found) -> None:
    save = replace(save_in(found), conditions=(Inflict(found["state"].lower(), until="turn-end"),))
    [trigger] = powers.aura(save, int(found["feet"]), "enemies", ("sees", "seen")).triggers
    deed.action = replace(
        deed.action, save=save, triggers=(replace(trigger, choice=True, cost=("reaction",)),)
    )


@DEEDS.reads(
    "catch",
    r"if a rock or similar object is hurled at MONSTER, "
    r"MONSTER can, with a successful SAVE, catch the missile and "
    r"take no bludgeoning damage from it",
)
def _catches(deed: Deed, found: Found) -> None:
    save = replace(save_in(found), saved=(Step(reduce="damage.bludgeoning"),))
    trigger = Trigger("about-to-take-damage", (Step(save=save),), ("ranged", "bludgeoning"))
    deed.action = replace(deed.action, triggers=(replace(trigger, choice=True, cost=("reaction",)),))


@DEEDS.reads(
    "grants",
    r"when a creature makes an attack against the wearer of "
    r"MONSTER's amulet, MONSTER grants a \+(?P<ac>\d) bonus to "
    r"the wearer's AC if MONSTER is within FEET of the wearer",
)
def _guards(deed: Deed, found: Found) -> None:
    when = (f"margin < {found['ac']}", "natural != 20", "not other:construct")
    trigger = Trigger(
        "about-to-be-hit", (Step(ac=found["ac"]),), when, whose="allies", within=int(found["feet"])
    )
    guard = replace(trigger, choice=True, cost=("reaction",), name="guard-wearer")
    deed.action = replace(deed.action, triggers=(guard,))


def alarm(deed: Deed, feet: int) -> Trigger:
    """Once a round, it tells of a foe that has come near on the map."""
    step = told(f"a creature is within {feet} feet of it: use {quote(deed.action.name)}")
    able = ("mapped", "not self:no-reaction", "not out-of:reaction")
    return Trigger("moved", (step,), able, whose="enemies", within=feet, once="round")


@DEEDS.reads("shriek", r"when bright light or a creature is within FEET of MONSTER, it emits ANYTHING")
def _shrieks(deed: Deed, found: Found) -> None:
    at_first = Trigger("initiative", (told(f"it has a reaction, {deed.action.name}. {found[0].strip()}"),))
    deed.action = replace(deed.action, triggers=(at_first, alarm(deed, int(found["feet"]))))
    deed.rest = lambda said: [found[0].strip(), *said]
