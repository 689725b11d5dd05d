"""What a creature does to those that it touches, holds, sees or runs over."""

import re

from msgspec.structs import replace

from bestiary.mechanics import afflictions
from bestiary.mechanics.pieces import as_it_is_used, changing, told
from bestiary.prose.deeds.reading import DEEDS, NEXT_TURN, Deed
from bestiary.prose.outcome import Outcome
from bestiary.prose.phrases import Found, harm_in
from bestiary.prose.saves import read_save
from bestiary.prose.who import no_larger_than
from bestiary.prose.wording import dice_in
from engine.record.action import (
    Inflict,
    Step,
)

_CURES = {"blindness": "blinded", "deafness": "deafened", "poison": "poisoned"}


@DEEDS.reads(
    "touches",
    r"MONSTER touches another creature(?: with its \w+)?\. "
    r"The target magically regains (?P<amount>AMOUNT) hit points"
    r"(?P<cures> and is freed from any [\w ,]{1,80}|\. In addition, the touch removes all [\w ]{1,80})",
)
def _heals_and_cures(deed: Deed, found: Found) -> None:
    named = re.findall("curse|disease|poison|blindness|deafness", found["cures"].lower())
    cures = Step(cure=tuple(_CURES.get(each, each) for each in named))
    deed.does(*([cures] if named else []), healing=dice_in(found["amount"]))


@DEEDS.reads(
    "equal to",
    r"one creature charmed by MONSTER takes HARM, and MONSTER regains hit points equal to the damage WORDS",
)
def _drains(deed: Deed, found: Found) -> bool:
    if harm := harm_in(found):
        step = replace(afflictions.hurting(harm), then=(Step(heal="damage", to="self"),))
        deed.does(step, harmful=True, needs=("gave:charmed",))
    return bool(harm)


@DEEDS.reads("pulls", r"MONSTER pulls each creature grappled by it up to FEET straight toward it")
def _reels(deed: Deed, found: Found) -> None:
    deed.does(Step(pull=found["feet"], to="captives"))


@DEEDS.reads("engulfs", r"MONSTER engulfs a (?P<size>SIZE) or smaller creature grappled by it")
def _engulfs(deed: Deed, found: Found) -> None:
    def rest(said: list[str]) -> list[str]:
        outcome = Outcome(deed.action.name)
        outcome.add(Inflict("engulfed", during="grappled"))
        for sentence in said:
            outcome.follow(sentence)
        needs = ("gave:grappled", no_larger_than(found["size"]))
        deed.does(*(Step(give=each) for each in outcome.given), harmful=True, needs=needs)
        return outcome.unread

    deed.rest = rest


@DEEDS.reads(
    "thrown",
    r"one (?P<size>SIZE) or smaller object held or creature "
    r"grappled by MONSTER is thrown up to FEET in a random "
    r"direction and knocked prone",
)
def _flings(deed: Deed, found: Found) -> None:
    told = Step(remind=f"it is thrown up to {found['feet']} ft in a random direction.")
    steps = (Step(end=("gave:grappled",)), Step(give=Inflict("prone")), told)
    deed.does(*steps, harmful=True, needs=("gave:grappled", no_larger_than(found["size"])))


@DEEDS.reads(
    "bonus to",
    r"MONSTER creates ANYTHING around itself or another creature it can see within FEET of it\. "
    rf"The target gains a \+(?P<ac>\d) bonus to AC {NEXT_TURN}",
)
def _shields(deed: Deed, found: Found) -> None:
    given = Inflict(deed.name, until="source-end", effect=changing("ac", "add", int(found["ac"])))
    deed.gives(given, within=int(found["feet"]))


@DEEDS.reads(
    "thoughts",
    r"MONSTER magically reads the surface thoughts of one creature "
    r"within FEET of it\. .{1,500} While reading the target's "
    r"mind, MONSTER has advantage on Wisdom \(Insight\) "
    r"and Charisma \([\w ,]{1,60}\) checks against the target",
)
def _reads_thoughts(deed: Deed, found: Found) -> None:
    easier = changing("checked", "advantage", when=("source", "insight|deception|intimidation|persuasion"))
    step = Step(give=Inflict("mind-read", effect=easier))
    deed.does(step, harmful=True, concentration=True, within=int(found["feet"]))


@DEEDS.reads(
    "enters",
    r"MONSTER moves up to its speed\. While doing so, it can "
    r"enter (?P<size>SIZE) or smaller creatures' spaces\. Whenever "
    r"MONSTER enters a creature's space, the creature must make "
    r"a SAVE\. On a successful save, (?P<saved>[^.]{1,120})\. "
    r"A creature that chooses not to be pushed suffers the consequences of a failed saving throw",
)
def _rolls_over(deed: Deed, found: Found) -> None:
    def rest(said: list[str]) -> list[str]:
        forced = read_save(
            deed.action.name, [(f"It must make a DC {found['dc']} {found['ability']} saving throw."), *said]
        )
        save = replace(forced.save, saved=(told(f"{found['saved']}, or else fails."),))
        deed.action = replace(deed.action, save=save, only=(no_larger_than(found["size"]),))
        deed.action = as_it_is_used(deed.action, Step(dash=True, when=("own-turn",)))
        return forced.unread

    deed.rest = rest
