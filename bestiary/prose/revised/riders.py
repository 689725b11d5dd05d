"""Whole sentences that add to a hit or a failed save, in the later wording."""

from msgspec.structs import replace

from bestiary.mechanics import afflictions, hindrances, powers
from bestiary.mechanics.pieces import END, at, changing, saying, told
from bestiary.prose.clauses import TURNS, on_later_turns
from bestiary.prose.draft import Draft
from bestiary.prose.outcome import Outcome
from bestiary.prose.phrases import Found, count_of, harm_in
from bestiary.prose.revised.clauses import WOKEN
from bestiary.prose.riders import CHECK, RIDERS, adds_to, way_out_in
from bestiary.prose.who import no_larger_than
from bestiary.prose.wording import rounds_in
from engine.record.action import Feature, Inflict, Step, Trigger
from engine.text import slug


@RIDERS.reads(
    "immediately before",
    r"if (?:the )?target is (?:an? )?(?P<size>SIZE) or smaller(?: creature)? and MONSTER moved "
    r"(?P<feet>\d{1,3})\+ feet straight toward it immediately before the hit, (?P<then>[^.]{1,200}?)"
    r"(?:, and MONSTER can make one (?P<attack>WORDS) attack against it)?",
)
def _charges(draft: Draft, found: Found) -> bool:
    then = Outcome(draft.name)
    then.begin(found["then"])
    steps = (*map(afflictions.hurting, then.damage), *(Step(give=each) for each in then.given))
    if then.unread or then.all_steps or not steps:
        return False
    more = [Step(attack=found["attack"])] if found["attack"] else []
    when = (f"named:{draft.name}", no_larger_than(found["size"]))
    draft.triggers += powers.after_a_run("charge", int(found["feet"]), when, (*steps, *more)).triggers
    return True


@RIDERS.reads("flammable", r"if the target is a flammable object ANYTHING, it starts burning")
@RIDERS.reads("hit or miss", r"hit or miss: the \w+ magically returns to ANYTHING after a ranged attack")
@RIDERS.reads(
    "telepathically", r"in addition, MONSTER and the target can communicate telepathically ANYTHING"
)
@RIDERS.reads("mending", r"the penalty can be removed by casting the Mending spell on the \w+")
def _changes_nothing(draft: Draft, found: Found) -> None:
    pass


# Wounds, curses and deaths


@RIDERS.reads("wounded", rf"while wounded, the target loses HARM {TURNS}")
def _bleeds(draft: Draft, found: Found) -> bool:
    harm = harm_in(found)
    if harm and draft.main:
        on_later_turns(draft, found, replace(afflictions.hurting(harm), unstoppable=True), draft.main)
    return bool(harm and draft.main)


@RIDERS.reads(
    "wound closes",
    r"the wound closes after (?P<time>TIME), after a spell restores hit points to the target, or after "
    rf"ANYTHING takes an action to stanch the wound, doing so by succeeding on a {CHECK}",
)
def _closes(draft: Draft, found: Found) -> bool:
    if draft.main:
        draft.change(draft.main, rounds=rounds_in(found["time"]))
        adds_to(draft, saying("a healing spell ends it", at("healed", END, when=("spell",))))
    return adds_to(draft, way_out_in(found, anyone=True))


@RIDERS.reads("each of its", rf"{TURNS}, the (?P<state>STATE) target takes HARM")
def _hurts_while(draft: Draft, found: Found) -> bool:
    held, harm = draft.find(found["state"].lower()), harm_in(found)
    if held and harm:
        on_later_turns(draft, found, afflictions.hurting(harm), held.condition)
    return bool(held and harm)


@RIDERS.reads(
    "this attack", r"TARGET dies(?: and turns to dust)? if (?:it is )?reduced to 0 hit points by this attack"
)
def _fatal(draft: Draft, found: Found) -> None:
    draft.triggers.append(Trigger("kill", (Step(die=True, to="other"),), (f"named:{draft.name}",)))


@RIDERS.reads(
    "rises",
    r"(?:if )?a humanoid (?:is )?(?:slain|reduced to 0 hit points) by this [^.]{1,80} rises [^.]{1,200}",
)
@RIDERS.reads("absorbed", r"its body is then absorbed ANYTHING")
@RIDERS.reads(
    "memories", r"MONSTER gains the target's memories if ANYTHING reduced to 0 hit points by this action"
)
def _told_at_a_kill(draft: Draft, found: Found) -> None:
    draft.triggers.append(Trigger("kill", (told(found[0]),), (f"named:{draft.name}",)))


@RIDERS.reads("no more than", r"MONSTER can have no more than \w+ \w+ under its control at a time")
def _so_many_servants(draft: Draft, found: Found) -> bool:
    if follows := bool(draft.triggers):
        _told_at_a_kill(draft, found)
    return follows


@RIDERS.reads("score", r"the target dies if this reduces that score to 0")
def _fatal_weakness(draft: Draft, found: Found) -> bool:
    return bool(draft.find("weakened"))


@RIDERS.reads(
    "instead becomes",
    r"if the cursed target drops to 0 hit points, it instead becomes an? (?P<monster>WORDS) "
    r"under the GM's control and has (?P<hp>\d{1,3}) hit points",
)
def _transforms(draft: Draft, found: Found) -> bool:
    return adds_to(draft, hindrances.turns_into(found["monster"], int(found["hp"])), "cursed")


@RIDERS.reads(
    "acts as an ally",
    r"while charmed, the target acts as an ally to MONSTER and is "
    r"under its control while within DISTANCE of it",
)
def _enthralled(draft: Draft, found: Found) -> bool:
    if charmed := adds_to(draft, afflictions.under_control(), "charmed"):
        draft.steps.append(Step(side="ours", when=("gave:charmed",)))
    return charmed


@RIDERS.reads("direct route", r"if the target is more than DISTANCE from MONSTER, the target moves ANYTHING")
def _drawn(draft: Draft, found: Found) -> bool:
    return adds_to(draft, at("turn-start", told(found[0])), "charmed")


# Ways out


@RIDERS.reads("wake", rf"this effect ends for the target if it takes damage or {WOKEN}")
def _sleeps(draft: Draft, found: Found) -> bool:
    draft.change("unconscious", condition="sleeping")
    return bool(draft.find("sleeping"))


@RIDERS.reads(
    "repeats the save",
    r"at the end of each of its turns, the target repeats the save, ending the effect on itself on a success",
)
def _repeats(draft: Draft, found: Found) -> None:
    draft.time(range(len(draft.conditions)), repeat_save=True)


@RIDERS.reads(
    "as well as",
    r"the target repeats the save whenever it takes damage as well as (?P<later>ANYTHING), "
    r"ending the effect on itself on a success",
)
@RIDERS.reads(
    "other than",
    r"it doesn't avoid opportunity attacks; however, (?P<soon>before moving ANYTHING) and whenever it "
    r"takes damage from a source other than MONSTER, the target repeats the save",
)
def _repeats_when_hurt(draft: Draft, found: Found) -> bool:
    caught = found.groupdict()
    also = told(f"it also repeats the save {caught.get('later') or caught['soon']}.")
    when = ("not source",) if "soon" in caught else ()
    return (
        draft.save is not None
        and adds_to(draft, afflictions.saves_again(draft.save, "damaged", when))
        and adds_to(draft, at("turn-start" if when else "long-rest", also))
    )


@RIDERS.reads("holy water", r"emptying a flask of holy water on the target ends the effect early")
@RIDERS.reads("detach", r"the target or a creature within DISTANCE of it can detach MONSTER as an action")
def _an_action_ends_it(draft: Draft, found: Found) -> bool:
    return adds_to(draft, afflictions.way_out())


@RIDERS.reads(
    "detach",
    r"(?P<anyone>the target or )?a creature (?:within DISTANCE of it )?can take an action to try to detach "
    rf"MONSTER(?: from itself)?, doing so (?:by succeeding on|with) a (?:successful )?{CHECK}",
)
def _pulled_off(draft: Draft, found: Found) -> bool:
    return adds_to(draft, way_out_in(found, bool(found["anyone"])), "attached")


@RIDERS.reads(
    "pull a creature",
    rf"as an action, a creature within DISTANCE of MONSTER can pull a "
    rf"creature out of it by succeeding on a {CHECK}",
)
def _pulled_out(draft: Draft, found: Found) -> bool:
    way = way_out_in(found, anyone=True)
    return way.escape is not None and adds_to(draft, replace(way, escape=replace(way.escape, by="others")))


@RIDERS.reads("escapes", r"on a successful check, the target escapes and enters the nearest unoccupied space")
def _comes_out(draft: Draft, found: Found) -> bool:
    return bool(draft.effect_of("engulfed").escape)


# Holds


@RIDERS.reads("escape this", r"ability checks made to escape this grapple have disadvantage")
def _sticky(draft: Draft, found: Found) -> bool:
    effect = changing("check", "disadvantage", when=("escape",))
    return adds_to(draft, saying("disadvantage to escape", effect), "grappled")


@RIDERS.reads(
    "at a time", r"MONSTER can have only (?P<count>COUNT) creature grappled by this action at a time"
)
@RIDERS.reads("at a time", r"MONSTER can smother only (?P<count>COUNT) creature at a time")
def _holds_so_many(draft: Draft, found: Found) -> bool:
    draft.change("grappled", most=count_of(found["count"]))
    return bool(draft.find("grappled"))


@RIDERS.reads(
    "at a time",
    r"MONSTER can grapple one Large creature or up to (?P<count>COUNT) Medium or smaller creatures at a time "
    r"with \w+",
)
def _holds_so_many_by_size(draft: Draft, found: Found) -> bool:
    """Whether a large one has filled it is left to the GM."""
    draft.change("grappled", most=count_of(found["count"]))
    return False


@RIDERS.reads(
    "moves with it", r"when MONSTER moves, the grappled target moves with it, costing it no extra movement"
)
def _carried(draft: Draft, found: Found) -> bool:
    return adds_to(draft, Feature(carrier="source"), "grappled")


@RIDERS.reads(
    "moves with the", r"while in the \w+, the target has the restrained condition and moves with the \w+"
)
def _swept_up(draft: Draft, found: Found) -> bool:
    """Moving it is left to the GM."""
    draft.add(Inflict("restrained"))
    return False


@RIDERS.reads("halves", r"in addition, (?P<rest>MONSTER halves the damage [^.]{1,100})")
@RIDERS.reads("halves", r"while grappling the target, MONSTER can't take this action, (?P<rest>[^.]{1,160})")
def _shares_damage(draft: Draft, found: Found) -> bool:
    if found[0].startswith("While"):
        draft.needs.append("holds-nobody")
    return isinstance(draft, Outcome) and draft.reads_whole(found["rest"])


@RIDERS.reads(
    "covers",
    r"if the target is a (?P<size>SIZE) or smaller creature and MONSTER had advantage on the attack roll, it "
    r"covers the target, which has the blinded condition and is "
    r"suffocating while MONSTER is attached in this way",
)
def _over_its_head(draft: Draft, found: Found) -> bool:
    if attached := draft.find("attached"):
        draft.triggers.append(afflictions.over_its_head(draft.name, (no_larger_than(found["size"]),)))
    return bool(attached)


@RIDERS.reads(
    "attack only",
    r"while attached to a target, MONSTER can attack only the target but has advantage on its attack rolls",
)
def _clings(draft: Draft, found: Found) -> bool:
    draft.needs.append("gave:attached|holds-nobody")
    return adds_to(draft, afflictions.easier_for_its_source(), "attached")


@RIDERS.reads(
    "can't use",
    r"while swallowing the target, MONSTER can't use (?P<attack>\w+), "
    r"and (?P<rest>if MONSTER dies, [^.]{1,200})",
)
@RIDERS.reads(
    "can't use",
    r"(?P<rest>MONSTER can have only one target swallowed at a time), and it can't use (?P<attack>\w+) "
    r"while it has a swallowed target",
)
def _mouth_full(draft: Draft, found: Found) -> bool:
    barred = hindrances.bars_its_source(slug(found["attack"]))
    return RIDERS.read(draft, found["rest"]) is not None and adds_to(draft, barred, "swallowed")


@RIDERS.reads("in addition", rf"in addition, the target takes HARM {TURNS}")
def _digested(draft: Draft, found: Found) -> bool:
    held, harm = draft.find("swallowed"), harm_in(found)
    if held and harm:
        on_later_turns(draft, found, afflictions.hurting(harm), held.condition)
    return bool(held and harm)


@RIDERS.reads("next turn", r"at the end of MONSTER's next turn, the swallowed target takes HARM")
def _digested_once(draft: Draft, found: Found) -> bool:
    harm = harm_in(found)
    effect = at("ending", afflictions.hurting(harm), when=("expired",)) if harm else None
    draft.change("swallowed", until="source-end")
    return effect is not None and adds_to(draft, effect, "swallowed")


@RIDERS.reads("disgorges", r"if that damage doesn't kill it, MONSTER disgorges it, causing it to exit prone")
def _disgorged(draft: Draft, found: Found) -> bool:
    swallowed = draft.find("swallowed")
    return bool(swallowed and swallowed.until)


@RIDERS.reads(
    "nonmagical armor", r"nonmagical armor worn by the target takes a -1 penalty to the AC it offers"
)
def _eats_armor(draft: Draft, found: Found) -> None:
    draft.triggers.append(afflictions.eats_armor(draft.name))
