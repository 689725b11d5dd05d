"""Creatures that are called, raised or woken."""

from bestiary.mechanics import powers
from bestiary.prose.deeds.reading import DEEDS, Deed
from bestiary.prose.phrases import Found, count_of
from bestiary.prose.wording import dice_in
from engine.record.action import (
    Step,
    Summon,
)


@DEEDS.reads(
    "rises as",
    r"MONSTER targets a humanoid within FEET of it that has "
    r"been dead ANYTHING\. The target's spirit rises as an? "
    r"(?P<monster>\w+) in the space of its corpse ANYTHING\. The \w+ is under MONSTER's control",
)
@DEEDS.reads(
    "corpse",
    r"MONSTER targets a humanoid corpse within FEET of itself ANYTHING\. The target's spirit rises as an? "
    r"(?P<monster>\w+) in the space of its corpse ANYTHING\. The \w+ is under MONSTER's control",
)
def _raises(deed: Deed, found: Found) -> None:
    step = Step(summon=Summon(found["monster"], ends="stays"))
    deed.does(step, harmful=True, within=int(found["feet"]), needs=("other:humanoid", "other:dead"))


@DEEDS.reads(
    "animates",
    r"MONSTER magically animates one or (?P<count>COUNT) \w+ it can see within FEET of it"
    r"(?=\. These \w+ have the same statistics as an? (?P<monster>\w+),)",
)
def _wakes_its_like(deed: Deed, found: Found) -> None:
    picks = (found["count"].lower(), "one")
    comes = {each: Summon(found["monster"], str(count_of(each)), "stays") for each in picks}
    deed.does(*(Step(summon=comes[each], when=(f"chose:{each}",)) for each in picks), picks=picks)


@DEEDS.reads(
    "calls",
    r"MONSTER magically calls (?P<swarms>DICE) swarms of bats or "
    r"rats, provided ANYTHING\. While outdoors, MONSTER can call "
    r"(?P<wolves>DICE) wolves instead\. The called creatures arrive in (?P<delay>DICE) rounds, ANYTHING",
)
def _calls(deed: Deed, found: Found) -> bool:
    swarms, wolves, delay = (dice_in(found[each]) or "0" for each in ("swarms", "wolves", "delay"))
    groups = {
        "bats": ("Swarm of Bats", swarms),
        "rats": ("Swarm of Rats", swarms),
        "wolves": ("Wolf", wolves),
    }
    if step := powers.calls(groups, delay):
        deed.does(step, picks=tuple(groups))
    return bool(step)
