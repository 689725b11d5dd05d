"""How a condition lasts and ends: waking, escaping, saving again, or with its source."""

from msgspec.structs import replace

from bestiary.mechanics import afflictions
from bestiary.mechanics.pieces import at, at_its_sources, told
from bestiary.prose.draft import Draft
from bestiary.prose.phrases import Found
from bestiary.prose.riders.reading import CHECK, RIDERS, SHAKEN, adds_to, way_out_in
from bestiary.prose.wording import rounds_in
from engine.record.action import Step


@RIDERS.reads("wake", rf"(?:the target wakes up if it takes damage or if {SHAKEN})")
@RIDERS.reads(
    "wake",
    r"this effect ends for a creature if the creature takes damage or someone uses an action to wake it",
)
def _sleeps(draft: Draft, found: Found) -> bool:
    if "unconscious" in draft.gates:
        draft.gates["sleeping"] = draft.gates.pop("unconscious")
    draft.change("unconscious", condition="sleeping")
    return bool(draft.find("sleeping"))


@RIDERS.reads("shake", SHAKEN)
def _can_be_shaken(draft: Draft, found: Found) -> bool:
    return adds_to(draft, afflictions.way_out(), "unconscious")


@RIDERS.reads("holy water", r"emptying a vial of holy water on the target also ends the effect on it")
def _washed_off(draft: Draft, found: Found) -> bool:
    return adds_to(draft, afflictions.way_out())


@RIDERS.reads("stanch", rf"any creature can take an action to stanch the wound with a successful {CHECK}")
@RIDERS.reads("detach", rf"a creature can detach MONSTER by making a successful {CHECK} as an action")
@RIDERS.reads(
    "including",
    r"a creature(?:, including the target,)? can (?:take|use) "
    r"its action to (?:detach MONSTER|free a creature ANYTHING)"
    rf"(?: by succeeding on a {CHECK})?",
)
@RIDERS.reads(
    "pull a creature",
    r"a creature within DISTANCE of MONSTER can pull a creature or object "
    rf"out of it by taking an action to make a {CHECK} and succeeding",
)
def _anyone_can_end_it(draft: Draft, found: Found) -> bool:
    way = way_out_in(found, anyone=True)
    if way.escape and draft.main == "grappled":
        way = replace(way, escape=replace(way.escape, by="others"))
    return adds_to(draft, way)


@RIDERS.reads("as an action", rf"as an action, TARGET can make a {CHECK}, ANYTHING on a success")
@RIDERS.reads("escape", rf"TARGET can try to escape by taking an action to make a {CHECK}")
def _it_can_end_it(draft: Draft, found: Found) -> bool:
    if draft.main:
        draft.change(draft.main, escape_dc=int(found["dc"]))
    return adds_to(draft, way_out_in(found, anyone=False))


@RIDERS.reads(
    "escapes",
    r"on a success, the creature escapes and enters a space of its choice within DISTANCE of MONSTER",
)
def _comes_out(draft: Draft, found: Found) -> bool:
    return bool(draft.effect_of("engulfed").escape)


@RIDERS.reads(
    "line of sight",
    r"TARGET can repeat the saving throw at the end of each "
    r"of its turns, with disadvantage if MONSTER is within "
    r"line of sight, ending the effect on itself on a success",
)
def _repeats_in_sight(draft: Draft, found: Found) -> bool:
    if draft.main:
        draft.change(draft.main, repeat_save=True)
    return bool(draft.main) and adds_to(draft, afflictions.harder_in_sight(draft.main))


_REPEAT = r"TARGET can repeat the saving throw(?:, ending the effect(?: on itself)? on a success)?"


@RIDERS.reads("takes damage", rf"(?:whenever|each time) TARGET takes damage, {_REPEAT}")
@RIDERS.reads("any harm", rf"if the target suffers any harm or receives a suicidal command, {_REPEAT}")
@RIDERS.reads(
    "harmful", rf"each time MONSTER (?P<side>or WORDS) do anything harmful to the target, {_REPEAT}"
)
@RIDERS.reads(
    "other than",
    rf"it doesn't avoid opportunity attacks, but before moving into damaging terrain, ANYTHING "
    rf"whenever it takes damage from a source (?P<other>other than) MONSTER, {_REPEAT}",
)
def _repeats_when_hurt(draft: Draft, found: Found) -> bool:
    caught = found.groupdict()
    when = ("source-side",) if "side" in caught else ("not source",) if "other" in caught else ()
    if "other" in caught and "damaging terrain" in found[0]:
        adds_to(
            draft, at("turn-start", told("it also repeats the save before moving into damaging terrain."))
        )
    return draft.save is not None and adds_to(draft, afflictions.saves_again(draft.save, "damaged", when))


@RIDERS.reads(
    "lasts",
    r"otherwise, the effect lasts (?P<time>TIME) or until MONSTER (?:dies|is destroyed), "
    r"is on a different plane of existence \w+ the target, or ANYTHING bonus action(?: to end the effect)?",
)
def _lasts_while_it_lives(draft: Draft, found: Found) -> bool:
    if draft.main:
        draft.change(draft.main, rounds=rounds_in(found["time"]))
    adds_to(draft, afflictions.ends_on_another_plane())
    return adds_to(draft, afflictions.ends_with_its_source())


@RIDERS.reads("incapacitated", r"(?:the \w+|this effect) ends if MONSTER is incapacitated")
def _while_it_can_act(draft: Draft, found: Found) -> bool:
    return adds_to(draft, afflictions.ends_with_its_source("disabled"))


@RIDERS.reads("continue", r"MONSTER must take a bonus action on its subsequent turns to continue \w+")
def _kept_up(draft: Draft, found: Found) -> bool:
    words = Step(remind=f"its source takes a bonus action to keep this up, or else: uncond WHO {draft.main}")
    return adds_to(draft, at_its_sources("turn-start", words))


@RIDERS.reads(
    "charmed by", r"while charmed by MONSTER, a target is incapacitated and ignores the songs of other \w+"
)
def _entranced(draft: Draft, found: Found) -> bool:
    effect = replace(
        afflictions.deaf_to_others(draft.name), summary="incapacitated", implies=("incapacitated",)
    )
    return adds_to(draft, effect, "charmed")


@RIDERS.reads(
    "must move", r"if the charmed target is more than DISTANCE away from MONSTER, ANYTHING must move ANYTHING"
)
def _drawn(draft: Draft, found: Found) -> bool:
    return adds_to(draft, at("turn-start", told(found[0])), "charmed")


@RIDERS.reads(
    "possession lasts",
    r"the possession lasts until the body drops to 0 hit points, MONSTER ends it as a bonus action, "
    r"or MONSTER is turned or forced out by ANYTHING",
)
def _possesses(draft: Draft, found: Found) -> bool:
    if held := draft.find("possessed"):
        draft.conditions = [each for each in draft.conditions if each.condition != "incapacitated"]
        draft.attach(afflictions.POSSESSION, held.condition)
    return bool(held)
