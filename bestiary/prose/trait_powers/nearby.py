"""Traits that fall on others: auras, gazes, bursts and striking back."""

from msgspec.structs import replace

from bestiary.mechanics import afflictions, powers
from bestiary.mechanics.pieces import at, told
from bestiary.prose.phrases import Found, harm_in, phrase, save_in
from bestiary.prose.saves import SAVE, has_caveat, read_save
from bestiary.prose.trait_powers.reading import POWERS, Reading
from bestiary.prose.who import read_who
from bestiary.prose.wording import dice_in, rounds_in, sentences
from engine.record.action import Feature, Inflict, Step, Trigger
from engine.record.modifier import Modifier

_REST = r"(?P<rest>.{1,2000})"


_IN_MELEE = (
    r"a creature that touches MONSTER or (?:that )?hits it with a melee attack while within FEET of it"
)


def _when_touched(words: str) -> Feature:
    return Feature(modifiers=(Modifier("checked", "remind", when=("maneuver", "not escape"), text=words),))


def _forced(reading: Reading, said: list[str]) -> Step | None:
    """The save in the first of these, whose own lead has been read."""
    found = SAVE.search(said[0])
    if not found:
        return None
    forced = read_save(reading.name, said, found.start())
    reading.unread += forced.unread
    left = tuple(told(each) for each in forced.unread if "reflect" not in each)
    return Step(save=replace(forced.save, failed=(*forced.save.failed, *left)))


_AVERTS = (
    r"(?:unless ANYTHING, |a creature that isn't surprised )(?:a "
    r"creature |the target )?can avert its eyes [^.]{1,100}\. "
    r"(?:(?P<unseen>if (?:it|the creature) does so, it can't "
    r"see [^.]{1,120}\.)(?: If [^.]{1,120} make the save\.)?"
    r"|until the start of its next turn, a creature that averts "
    r"its eyes has disadvantage on attack rolls [^.]{1,40}\.)"
)


@POWERS.reads(
    "starts its turn",
    r"(?:any|each|if a|when a) (?P<who>[\w' -]{1,70}?) starts its turn within FEET of (?P<lead>[^.]{1,140}?)"
    rf"(?:must succeed on|must make|to make) a (?=DC){_REST}",
)
def _aura(reading: Reading, found: Found) -> bool:
    rest, averts = found["rest"], phrase(_AVERTS).search(found["rest"])
    rest = rest.replace(averts[0], "") if averts else rest
    able = phrase(
        r",? (?:unless MONSTER is|if MONSTER isn't) incapacitated(?P<sees> and can see the creature)?"
    )
    awake, lead = able.search(rest), f"any {found['who']} {found['lead']}"
    eyes = phrase(
        r"and the two of them can see each other|(?:and|that) can see MONSTER's (?:eyes|true form)"
    ).search(lead)
    who = read_who(lead.replace(eyes[0], "") if eyes else lead)
    step = None if has_caveat(who.rest) else _forced(reading, sentences(" ".join(able.sub("", rest).split())))
    if step is None or step.save is None:
        return False
    when = [
        *who.only,
        *(["seen"] if eyes else []),
        *(["not self:incapacitated"] if awake or reading.while_able else []),
    ]
    if (eyes and "each other" in eyes[0]) or (awake and awake["sees"]):
        when.append("sees")
    if "stone" in rest:
        when.append("not other:petrified|other:petrifying")
    whose = "enemies" if "can force" in lead or who.whose == "enemies" else "others"
    effect = powers.aura(step.save, int(found["feet"]), whose, tuple(when))  # type: ignore[arg-type]
    return reading.adds(powers.avertable(effect, bool(averts["unseen"])) if averts else effect)


@POWERS.reads(
    "babbles",
    (
        r"MONSTER babbles incoherently while it can "
        r"see any creature and isn't incapacitated"
    ),
)
def _while_awake(reading: Reading, found: Found) -> None:
    reading.while_able = True


@POWERS.reads(
    "starts its turn",
    r"the ground in a FEET radius around MONSTER is (?P<ground>WORDS difficult terrain)\. "
    rf"Each creature that starts its turn in that area must succeed on a {_REST}",
)
def _bad_ground(reading: Reading, found: Found) -> bool:
    step, feet = _forced(reading, sentences(found["rest"])), int(found["feet"])
    aura = powers.aura(step.save, feet, "others", ()) if step and step.save else None
    return reading.adds(aura, powers.bad_ground(feet) if aura else None)


@POWERS.reads(
    "dies",
    r"when MONSTER dies, it explodes(?: in a \w+ of WORDS\.|"
    rf", and) each creature within FEET of MONSTER must {_REST}",
)
def _death_burst(reading: Reading, found: Found) -> bool:
    step = _forced(reading, sentences(found["rest"]))
    return reading.adds(powers.bursts("death", step, int(found["feet"])) if step else None)


@POWERS.reads("touches", rf"{_IN_MELEE} takes HARM")
def _strikes_back(reading: Reading, found: Found) -> bool:
    harm = harm_in(found)
    return harm is not None and reading.adds(
        powers.strikes_back(afflictions.hurting(harm), int(found["feet"])),
        _when_touched(f"whoever touches it is hurt: damage WHO {harm.dice} {harm.type}"),
    )


@POWERS.reads(
    "each creature",
    r"at the (?P<edge>start|end) of each of (?:its|MONSTER's) "
    r"turns, each creature within FEET of (?:it|MONSTER) takes HARM"
    r"(?:, and flammable objects ANYTHING ignite)?",
)
def _burns_its_neighbours(reading: Reading, found: Found) -> bool:
    harm, starts = harm_in(found), found["edge"].lower() == "start"
    step = afflictions.hurting(harm) if harm else None
    return reading.adds(
        powers.when_used(reading.title, step, "free") if step else None,
        powers.bursts("turn-start" if starts else "turn-end", step, int(found["feet"])) if step else None,
    )


@POWERS.reads(
    "grappling", r"at the start of each of its turns, MONSTER deals HARM to any creature grappling it"
)
def _barbed(reading: Reading, found: Found) -> bool:
    harm = harm_in(found)
    step = replace(afflictions.hurting(harm), to="others", when=("got:grappled",)) if harm else None
    return reading.adds(at("turn-start", step) if step else None)


@POWERS.reads(
    "first time",
    r"the first time it enters a creature's space on a turn, "
    r"that creature takes HARM and catches fire; until someone "
    r"takes an action to douse the fire, the creature takes "
    r"(?P<later>AMOUNT) fire damage at the start of each of its turns",
)
def _sets_alight(reading: Reading, found: Found) -> bool:
    harm, later = harm_in(found), dice_in(found["later"])
    return reading.adds(powers.sets_alight(reading.title, harm, later) if harm and later else None)


@POWERS.reads(
    "corrodes",
    r"any nonmagical weapon made of WORDS that hits MONSTER "
    r"corrodes\. After dealing damage, the weapon takes a permanent "
    r"and cumulative -1 penalty to damage rolls\. If its penalty drops to -5, the weapon is destroyed",
)
def _corrodes(reading: Reading, found: Found) -> None:
    step = replace(afflictions.corroded_weapon(), to="other")
    trigger = Trigger(
        "struck", (step,), ("melee", "weapon", "not magical|unarmed"), choice=True, name="corrode-weapon"
    )
    reading.adds(Feature(triggers=(trigger,)))


@POWERS.reads(
    "underwater",
    rf"while underwater, ANYTHING\. {_IN_MELEE} must make "
    r"a SAVE\. On a failure, the creature is diseased for "
    r"(?P<dice>DICE) hours\. The diseased creature can breathe only underwater",
)
def _infects(reading: Reading, found: Found) -> bool:
    sick = Inflict("diseased", effect=Feature("it can breathe only underwater"))
    timed = afflictions.for_rolled_time(sick, dice_in(found["dice"]) or "0", rounds_in("1 hour") or 1)
    step = Step(save=replace(save_in(found), failed=(timed,)), to="other") if timed else None
    if step is None:
        return False
    sure = Trigger("struck", (step,), ("melee", "adjacent", "self:submerged"))
    offered = replace(sure, when=("melee", "adjacent", "not self:submerged"), choice=True)
    save = save_in(found)
    words = f"underwater, whoever touches it saves: save WHO {save.ability} {save.dc} diseased"
    return reading.adds(Feature(triggers=(sure, offered)), _when_touched(words))


@POWERS.reads(
    "pull a creature",
    r"creatures inside MONSTER can be seen but have total cover\. A creature within DISTANCE of MONSTER can "
    r"take an action to pull a creature or object out of MONSTER\. Doing so requires a successful "
    r"DC (?P<dc>\d{1,2}) Strength check, and the creature making the attempt takes HARM\. "
    r"(?P<room>MONSTER can hold [^.]{1,160})",
)
def _can_be_pulled_out(reading: Reading, found: Found) -> bool:
    harm = harm_in(found)
    dc, room = int(found["dc"]), found["room"]
    return reading.adds(afflictions.enveloped("str", dc, harm, room, even_failing=True) if harm else None)
