"""Harm that comes later, or is worse: damage each turn, a lowered maximum, a save that fails badly."""

import re

from msgspec.structs import replace

from bestiary.mechanics import afflictions
from bestiary.mechanics.afflictions import BURNING, DRAINED, PETRIFYING
from bestiary.mechanics.pieces import saying, told
from bestiary.prose.clauses import TURNS, on_later_turns
from bestiary.prose.draft import Draft
from bestiary.prose.phrases import Found, harm_in
from bestiary.prose.riders.reading import RIDERS, SHAKEN, adds_to
from bestiary.prose.wording import dice_in, rounds_in
from engine.record.action import Inflict, Moment, Row, Step
from engine.record.binding import steps_in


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
    rf"(?P<wakes>, or until it takes damage or {SHAKEN})?",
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
