"""Whole sentences that add to what a hit or a failed save has begun: how it ends, worsens or is limited."""

import re

from msgspec.structs import replace

from bestiary.mechanics import afflictions
from bestiary.mechanics.afflictions import BURNING, DRAINED, PETRIFYING
from bestiary.mechanics.pieces import at, at_its_sources, joined, saying, told
from bestiary.prose.clauses import TURNS, on_later_turns
from bestiary.prose.draft import Draft
from bestiary.prose.phrases import TO_THE_END, Found, Phrases, count_of, harm_in, phrase, save_in
from bestiary.prose.who import no_larger_than
from bestiary.prose.wording import ability_named, dice_in, rounds_in
from engine.record.action import Feature, Inflict, Moment, Row, Step
from engine.record.binding import steps_in
from engine.terms import SQUARE_FEET
from engine.text import slug

RIDERS = Phrases[Draft](TO_THE_END)
CHECK = r"DC (?P<dc>\d{1,2}) (?P<ability>ABILITY)(?: \((?P<skill>WORDS)\))?(?: check)?"
_SHAKEN = r"another creature (?:can use|takes|uses) an action to shake (?:it|the target) awake"


def adds_to(draft: Draft, effect: Feature, *names: str) -> bool:
    """To one of those conditions if any are named, or else to whatever the passage is about."""
    held = draft.find(*names or (draft.main,))
    if held or (draft.lasting.effect and not names):
        draft.attach(effect, held.condition if held else "")
        return True
    return False


# Damage on later turns


@RIDERS.reads(
    "douse", rf"until (?:a \w+|someone) takes an action to douse the fire, TARGET takes HARM {TURNS}"
)
def _burns(draft: Draft, found: Found) -> bool:
    harm = harm_in(found)
    if harm and adds_to(draft, afflictions.DOUSED, BURNING):
        on_later_turns(draft, found, afflictions.hurting(harm), BURNING)
    return bool(harm and draft.find(BURNING))


@RIDERS.reads(
    "each of",
    rf"(?:in addition, |instead, )?{TURNS}, (?:the target|each target grappled by it) (?:takes|loses) HARM"
    r"(?: due to blood loss)?",
)
def _hurts_while_held(draft: Draft, found: Found) -> bool:
    held, harm = draft.find("attached", "grappled"), harm_in(found)
    if held and harm:
        on_later_turns(draft, found, afflictions.hurting(harm), held.condition)
    return bool(held and harm)


@RIDERS.reads(
    "increases",
    r"each time MONSTER hits the wounded target with this "
    r"attack, the damage dealt by the wound increases by AMOUNT",
)
def _deepens(draft: Draft, found: Found) -> bool:
    if draft.lasting.effect:
        draft.lasting = afflictions.deepening(draft.lasting)
        draft.again = draft.lasting.condition or draft.name
    return bool(draft.lasting.effect)


@RIDERS.reads("magical healing", r"the wound (?:also )?closes if the target receives magical healing")
def _closes(draft: Draft, found: Found) -> bool:
    return adds_to(draft, afflictions.closed_by_magic())


# A lowered maximum or score


@RIDERS.reads(
    "reduction",
    r"(?:otherwise, )?(?:the|this) reduction lasts until the \w+ finishes a (?P<short>short or )?long rest",
)
def _until_rested(draft: Draft, found: Found) -> bool:
    rests: list[Moment] = ["short-rest", "long-rest"] if found["short"] else ["long-rest"]
    summary = f"until a {'rest' if found['short'] else 'long rest'}"
    return adds_to(draft, saying(summary, afflictions.ends_at(*rests)), DRAINED, "weakened")


@RIDERS.reads("to 0", r"the target dies if this(?: \w+)? reduces (?:its hit point maximum|its strength) to 0")
def _fatal(draft: Draft, found: Found) -> bool:
    """The engine does that of any lowered maximum."""
    return bool(draft.find(DRAINED, "weakened"))


@RIDERS.reads(
    "lasts until",
    r"the \w+ lasts until (?:it is |the creature is )?(?:removed|lifted|freed) by ANYTHING magic",
)
def _until_lifted(draft: Draft, found: Found) -> bool:
    return bool(draft.conditions)


@RIDERS.reads(
    "24 hours",
    r"every 24 hours that elapse, TARGET must repeat the saving throw, reducing its hit point maximum by "
    r"(?P<amount>AMOUNT) on a failure",
)
def _wastes_unless_it_saves(draft: Draft, found: Found) -> bool:
    dice = dice_in(found["amount"])
    return bool(dice and draft.main) and adds_to(
        draft, afflictions.wasting(dice or "", draft.main, draft.save)
    )


@RIDERS.reads("cured", r"the disease is cured on a success")
def _cured_by_a_save(draft: Draft, found: Found) -> bool:
    draft.change(draft.main, effect=afflictions.ended_by_its_saves(draft.effect_of(draft.main)))
    return bool(draft.main)


@RIDERS.reads("to 0", r"TARGET dies if the disease reduces its hit point maximum to 0")
@RIDERS.reads(
    "to 0",
    r"if the curse reduces the target's hit point maximum to 0, the target dies(?:, and its body ANYTHING)?",
)
@RIDERS.reads(
    "cured", r"this reduction (?:to the target's hit point maximum )?lasts until the disease is cured"
)
def _part_of_wasting(draft: Draft, found: Found) -> bool:
    return any(step.roll for step in steps_in(draft.effect_of(draft.main)))


# Worse results


@RIDERS.reads("next turn", r"TARGET must repeat the saving throw at the end of its next turn")
def _second_save_comes(draft: Draft, found: Found) -> bool:
    draft.change(PETRIFYING, until="target-end")
    return bool(draft.find(PETRIFYING))


@RIDERS.reads("on a success", r"on a success, the effect ends(?: on the target)?")
@RIDERS.reads("successful", r"if a creature's saving throw is successful, the effect ends on it")
def _success_ends_it(draft: Draft, found: Found) -> bool:
    held = draft.find(draft.main)
    return bool(held and (held.repeat_save or held.effect))


@RIDERS.reads(
    "failure", r"on a failure, TARGET is (?P<worse>STATE)(?: for (?P<time>TIME)| until freed by ANYTHING)?"
)
@RIDERS.reads(
    "becoming",
    r"TARGET must repeat the saving throw at the end of its next turn, "
    r"becoming (?P<worse>STATE) on a failure or ending the effect on a success(?P<time>)",
)
def _second_save(draft: Draft, found: Found) -> bool:
    if draft.save is None or not draft.find(PETRIFYING):
        return False
    draft.change(PETRIFYING, until="target-end")
    worse = Inflict(found["worse"].lower(), rounds_in(found["time"] or ""))
    return adds_to(draft, afflictions.second_save(draft.save, worse), PETRIFYING)


_BADLY = (
    r"if (?:(?:the sav(?:e|ing throw) fails|the target fails the saving throw) by (?P<by>\d{1,2}) or more"
    r"|its saving throw result is (?P<result>\d{1,2}) or lower), TARGET "
)


def _badly(found: Found) -> tuple[str, ...]:
    return (f"margin <= -{int(found['by'])}" if found["by"] else f"total <= {int(found['result'])}",)


@RIDERS.reads(
    "if ",
    rf"{_BADLY}(?:is also|falls) (?P<state>STATE) (?:for the same duration|while STATE in this way)"
    rf"(?P<wakes>, or until it takes damage or {_SHAKEN})?",
)
def _fails_badly(draft: Draft, found: Found) -> bool:
    if cause := draft.main:
        draft.add_while(cause, "sleeping" if found["wakes"] else found["state"].lower(), _badly(found))
    return bool(cause)


@RIDERS.reads(
    "instead",
    rf"{_BADLY}is instead (?P<cause>STATE) for (?P<amount>AMOUNT) (?P<unit>minute|hour)s "
    r"and (?P<state>STATE) while STATE in this way",
)
def _fails_badly_for_longer(draft: Draft, found: Found) -> bool:
    cause, dice = draft.find(found["cause"].lower()), dice_in(found["amount"])
    longer = cause and dice and afflictions.for_rolled_time(cause, dice, rounds_in(f"1 {found['unit']}") or 1)
    if cause and longer:
        worse = Step(give=Inflict(found["state"].lower(), during=cause.condition))
        draft.steps.append(Step(then=(longer, worse), when=_badly(found)))
    return bool(longer)


@RIDERS.reads("instantly", rf"{_BADLY}is instantly (?P<state>STATE)")
def _fails_outright(draft: Draft, found: Found) -> None:
    draft.add(Inflict(found["state"].lower()), _badly(found))


@RIDERS.reads(
    "otherwise", r"otherwise, a creature that fails the save begins to turn to stone and is restrained"
)
def _fails_less_badly(draft: Draft, found: Found) -> bool:
    if outright := "petrified" in draft.gates:
        stiff = Inflict(PETRIFYING, effect=afflictions.STIFFENING)
        draft.add(stiff, ("not other:petrified",))
    return outright


@RIDERS.reads(
    "stable",
    r"(?:if the (?P<type>TYPE) damage reduces the target to 0 hit points, the target"
    r"|a creature reduced to 0 hit points by WORDS) is stable but (?P<cause>STATE) for (?P<time>TIME), "
    r"even after regaining hit points, and (?:is )?(?P<state>STATE) while STATE in this way",
)
def _spared(draft: Draft, found: Found) -> None:
    cause = Inflict(found["cause"].lower(), rounds_in(found["time"]))
    given = (cause, Inflict(found["state"].lower(), during=cause.condition))
    when = (f"named:{draft.name}", *([found["type"].lower()] if found["type"] else []))
    draft.triggers.append(afflictions.spares_the_fallen(given, when))


@RIDERS.reads("target dies", r"if the target dies, MONSTER regains (?P<amount>AMOUNT) hit points")
def _feeds_on_death(draft: Draft, found: Found) -> bool:
    if dice := dice_in(found["amount"]):
        draft.steps.append(Step(heal=dice, to="self", when=("other:dead",)))
    return bool(dice)


@RIDERS.reads("on a ", r"on an? \d{1,2}(?: (?:to|or) \d{1,2})?, [^.]{1,200}")
def _a_row(draft: Draft, found: Found) -> bool:
    """Of the table for a die that the last step rolls."""
    if not (draft.steps and draft.steps[-1].roll):
        return False
    row = Row(int(re.findall(r"\d+", found[0].partition(",")[0])[-1]), (told(found[0]),))
    draft.steps[-1] = replace(draft.steps[-1], table=(*draft.steps[-1].table, row))
    return True


# Ways out


@RIDERS.reads("wake", rf"(?:the target wakes up if it takes damage or if {_SHAKEN})")
@RIDERS.reads(
    "wake",
    r"this effect ends for a creature if the creature takes damage or someone uses an action to wake it",
)
def _sleeps(draft: Draft, found: Found) -> bool:
    if "unconscious" in draft.gates:
        draft.gates["sleeping"] = draft.gates.pop("unconscious")
    draft.change("unconscious", condition="sleeping")
    return bool(draft.find("sleeping"))


@RIDERS.reads("shake", _SHAKEN)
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


def way_out_in(found: Found, anyone: bool) -> Feature:
    if not found["dc"]:
        return afflictions.way_out()
    check = slug(found["skill"]) if found["skill"] else ability_named(found["ability"])
    return afflictions.way_out(check, int(found["dc"]), anyone)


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


# Holds


@RIDERS.reads(
    "each of which", r"MONSTER has (?P<count>COUNT) \w+, each of which can grapple (?:only )?one target"
)
def _so_many_limbs(draft: Draft, found: Found) -> bool:
    draft.change("grappled", most=count_of(found["count"]))
    return bool(draft.find("grappled"))


@RIDERS.reads(
    "at a time",
    r"(?:MONSTER|an? WORDS) can have only (?P<count>COUNT) (?:creature|target)s? (?P<state>STATE) at a time",
)
def _so_many_at_once(draft: Draft, found: Found) -> bool:
    draft.change(found["state"].lower(), most=count_of(found["count"]))
    return bool(draft.find(found["state"].lower()))


@RIDERS.reads("another", r"if it \w+ another, the effect on the previous target ends")
def _displaces(draft: Draft, found: Found) -> bool:
    held = draft.find(draft.main)
    if held and held.most:
        draft.change(held.condition, displaces=True)
    return bool(held and held.most)


@RIDERS.reads(
    "swallowed",
    r"if the target is a (?P<size>SIZE) or smaller creature grappled "
    r"by MONSTER, that creature is swallowed, and the grapple ends",
)
def _swallows_the_held(draft: Draft, found: Found) -> None:
    draft.add(Inflict("swallowed"), ("gave:grappled", no_larger_than(found["size"])))
    draft.steps.append(Step(end=("gave:grappled",), when=("gave:swallowed",)))


@RIDERS.reads(
    "regurgitate",
    r"if MONSTER takes (?P<damage>\d{1,3}) damage or more on a single "
    r"turn from (?:a creature inside it|the swallowed creature), "
    r"MONSTER must succeed on a SAVE at the end of that turn "
    r"or regurgitate (?:the creature|all swallowed creatures), "
    r"(?:each of )?which falls? (?:prone )?in a space within "
    r"DISTANCE of MONSTER(?: (?:and has|with) the prone condition)?",
)
def _regurgitates(draft: Draft, found: Found) -> bool:
    return adds_to(draft, afflictions.spat_out(int(found["damage"]), save_in(found)), "swallowed")


@RIDERS.reads(
    "corpse",
    r"if MONSTER dies, (?:an?y?|the) swallowed (?:creature|target) (?:is no longer "
    r"restrained(?: by it)?|no longer has the restrained condition) "
    r"and can escape from the corpse (?:by )?using FEET of movement, "
    r"exiting (?:prone|with the prone condition)",
)
def _climbs_out(draft: Draft, found: Found) -> bool:
    words = Step(remind=f"climbing out of the corpse takes {found['feet']} ft of its movement.")
    if swallowed := draft.find("swallowed"):
        # First, or the condition would have ended before it could tell.
        effect = joined(at_its_sources("death", words), swallowed.effect, afflictions.COMES_OUT_PRONE)
        draft.change("swallowed", effect=effect)
    return bool(swallowed)


@RIDERS.reads("moves with it", r"(?:when|if) MONSTER moves, the engulfed \w+ moves with it")
def _carried(draft: Draft, found: Found) -> bool:
    return bool(draft.find("engulfed"))


@RIDERS.reads(
    "detach itself",
    r"(?:on its turn, )?MONSTER can detach itself (?:from the target )?by \w+ DISTANCE of (?:its )?movement",
)
@RIDERS.reads(
    "moves with",
    r"MONSTER's speed also becomes 0, it can't benefit from "
    r"any bonus to its speed, and it moves with the target",
)
def _rides_along(draft: Draft, found: Found) -> bool:
    """`release` detaches it, and it has no square but its victim's."""
    return bool(draft.find("attached"))


@RIDERS.reads(
    "drains",
    r"it does so after it drains (?P<hp>\d{1,3}) hit points of blood from the target or the target dies",
)
def _sated(draft: Draft, found: Found) -> bool:
    draft.change("attached", effect=afflictions.sated_after(draft.effect_of("attached"), int(found["hp"])))
    return bool(draft.find("attached"))


@RIDERS.reads(
    "head",
    r"if (?:the target is (?P<size>SIZE) or smaller and )?MONSTER "
    r"has advantage (?:against the target|on the attack roll), "
    r"ANYTHING head, and the target is (?:also )?blinded and "
    r"unable to breathe while MONSTER is attached(?: in this way)?",
)
def _over_its_head(draft: Draft, found: Found) -> bool:
    small = (no_larger_than(found["size"]),) if found["size"] else ()
    if attached := draft.find("attached"):
        draft.triggers.append(afflictions.over_its_head(draft.name, small))
    return bool(attached)


@RIDERS.reads(
    "instead of", r"instead of dealing damage, MONSTER can grapple the target \(escape DC (?P<dc>\d{1,2})\)"
)
def _grabs_instead(draft: Draft, found: Found) -> None:
    draft.triggers += afflictions.grabs_instead(draft.name, Inflict("grappled", escape_dc=int(found["dc"])))


@RIDERS.reads(
    "contest",
    r"if the target is a (?P<size>SIZE) or smaller creature, "
    r"it must succeed on a (?P<ability>ABILITY) contest "
    r"against MONSTER or be pulled up to FEET toward MONSTER",
)
def _hauled(draft: Draft, found: Found) -> None:
    step = afflictions.hauls(ability_named(found["ability"]), found["feet"])
    draft.steps.append(replace(step, when=(no_larger_than(found["size"]),)))


@RIDERS.reads("pushed out", r"if the saving throw is successful, the target is pushed out of MONSTER's space")
def _pushed_out(draft: Draft, found: Found) -> None:
    draft.saved.append(Step(push=str(SQUARE_FEET)))


@RIDERS.reads(
    "one time",
    (
        r"MONSTER can grapple one Large creature or up to "
        r"(?P<count>COUNT) Medium or smaller creatures at one time"
    ),
)
def _holds_so_many(draft: Draft, found: Found) -> bool:
    """Whether a large one has filled it is left to the GM."""
    draft.change("grappled", most=count_of(found["count"]))
    return False


@RIDERS.reads(
    "three times",
    (
        r"if MONSTER scores a critical hit, it rolls "
        r"damage dice three times, instead of twice"
    ),
)
def _brutal(draft: Draft, found: Found) -> None:
    draft.steps += map(afflictions.once_more_on_a_critical, draft.damage)


# Gear


@RIDERS.reads(
    "armor",
    r"in addition, nonmagical armor worn by the target ANYTHING cumulative -1 penalty to the AC it offers",
)
def _eats_armor(draft: Draft, found: Found) -> None:
    draft.triggers.append(afflictions.eats_armor(draft.name))


@RIDERS.reads("destroyed", r"the armor is destroyed if the penalty reduces its AC to 10")
def _armor_gives_way(draft: Draft, found: Found) -> bool:
    return afflictions.eats_armor(draft.name) in draft.triggers


_LATER = (
    r"\bat the (?P<edge>start|end) of (?:each of )?(?:its|"
    r"the target's) (?:next )?turns?|(?P<day>\bevery 24 hours)"
)


def tell_when_it_matters(draft: Draft, sentence: str) -> None:
    """A sentence that is not played comes up again at the moment that it names."""
    if (
        (found := phrase(_LATER).search(sentence))
        and draft.main
        and "repeat the saving throw at" not in sentence
    ):
        moment: Moment = (
            "long-rest" if found["day"] else "turn-start" if found["edge"] == "start" else "turn-end"
        )
        draft.attach(at(moment, told(sentence)), draft.main)
