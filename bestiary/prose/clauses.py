"""Clauses of a hit or a failed save that do more than deal damage or name a condition."""

from msgspec.structs import replace

from bestiary.mechanics import afflictions
from bestiary.mechanics.pieces import changing, saying
from bestiary.prose.draft import Draft
from bestiary.prose.phrases import Found, Phrases, count_of, harm_in, save_in
from bestiary.prose.rolls import edge_on
from bestiary.prose.wording import dice_in
from engine.record.action import Feature, Inflict, Moment, Step
from engine.terms import SIZES
from engine.text import slug

# Anything else that follows, such as "unless", may change what the clause means.
CLAUSES = Phrases[Draft](r"(?=[,.;]| and | for \d| until |$)")
TURNS = r"at the (?P<edge>start|end) of each of (?P<whose>ITS|the target's|MONSTER's) turns"


def on_later_turns(draft: Draft, found: Found, step: Step, name: str | None = None) -> None:
    """`found` has caught `TURNS`."""
    moment: Moment = "turn-start" if found["edge"].lower() == "start" else "turn-end"
    of_its_source = found["whose"].lower() not in ("its", "their", "his", "her", "the target's")
    held = (draft.cause if name is None else name) in ("grappled", *afflictions.MARKS)
    called = "" if held else draft.lasting.condition or draft.name
    draft.attach(afflictions.each_turn(step, moment, of_its_source, called), name)


# What lasts


@CLAUSES.reads("each of", rf"(?:takes?|loses?) HARM {TURNS}(?: due to an? (?P<wound>WORDS))?")
def _damage_later(draft: Draft, found: Found) -> bool:
    if harm := harm_in(found):
        if found["wound"] and not draft.cause:
            draft.change("", condition=slug(found["wound"]))
        on_later_turns(draft, found, afflictions.hurting(harm))
    return bool(harm)


@CLAUSES.reads("each of", rf"must succeed on a SAVE {TURNS} or take HARM")
def _save_later(draft: Draft, found: Found) -> bool:
    if harm := harm_in(found):
        on_later_turns(draft, found, Step(save=replace(save_in(found), damage=(harm,))))
    return bool(harm)


@CLAUSES.reads("regain", r"can't regain hit points")
def _no_healing(draft: Draft, found: Found) -> None:
    draft.attach(afflictions.NO_HEALING)


@CLAUSES.reads("reactions", r"can't (?:take|use) reactions")
def _no_reactions(draft: Draft, found: Found) -> None:
    draft.attach(afflictions.NO_REACTIONS)


@CLAUSES.reads(
    "speed",
    r"(?:have )?(?:its|the target's) speed (?:is )?(?:(?P<half>halved)|"
    r"(?:reduced to )?0|(?:reduced|decreases) by FEET)",
)
def _slower(draft: Draft, found: Found) -> None:
    if found["feet"]:
        draft.attach(saying(f"{found['feet']} ft slower", changing("speed", "add", -int(found["feet"]))))
    else:
        summary = "half speed" if found["half"] else "no speed"
        draft.attach(saying(summary, changing("speed", "halve" if found["half"] else "set")))


@CLAUSES.reads("one attack", r"can't make more than one attack on its turn")
def _one_attack(draft: Draft, found: Found) -> None:
    draft.attach(afflictions.ONE_ATTACK)


@CLAUSES.reads(
    "either", r"can (?:use|take) either an action or a bonus action on its turn, (?:but )?not both"
)
def _one_action(draft: Draft, found: Found) -> None:
    draft.attach(afflictions.ACTION_OR_BONUS_ACTION)


@CLAUSES.reads("disadvantage", r"ha(?:s|ve) disadvantage on (?P<rolls>[^.]{1,160}(?:rolls|checks|throws))")
@CLAUSES.reads("d20 tests", r"has disadvantage on (?P<rolls>(?:ABILITY-based )?D20 Tests)")
def _hampered(draft: Draft, found: Found) -> bool:
    if effect := edge_on(found["rolls"], "disadvantage"):
        draft.attach(saying(f"disadvantage on {found['rolls']}", effect))
    return bool(effect)


@CLAUSES.reads("breathe", r"(?:can't|(?:is )?unable to) breathe(?: unless it can breathe water)?")
@CLAUSES.reads("suffocating", r"(?:is|(?:is )?at risk of) suffocating")
def _breathless(draft: Draft, found: Found) -> bool:
    if draft.cause:
        draft.attach(afflictions.BREATHLESS)
    return bool(draft.cause)


@CLAUSES.reads("total cover", r"has total cover against attacks and other effects outside MONSTER")
def _enclosed(draft: Draft, found: Found) -> bool:
    if draft.cause:
        draft.attach(Feature("total cover", encloses=True))
    return bool(draft.cause)


@CLAUSES.reads("control", r"is under MONSTER's control")
def _controlled(draft: Draft, found: Found) -> bool:
    if draft.cause:
        draft.attach(afflictions.under_control())
        draft.steps.append(Step(side="ours", when=(f"gave:{draft.cause}",)))
    return bool(draft.cause)


@CLAUSES.reads("cursed with", r"(?:be|is) cursed with (?P<curse>WORDS)")
def _cursed_with(draft: Draft, found: Found) -> None:
    draft.add(Inflict("cursed", effect=Feature(found["curse"], implies=(slug(found["curse"]),))))


@CLAUSES.reads("disease", r"contracts? a disease")
def _diseased(draft: Draft, found: Found) -> None:
    draft.add(Inflict("diseased"))


@CLAUSES.reads("until", r"until the disease is cured")
def _until_cured(draft: Draft, found: Found) -> bool:
    if draft.main:
        draft.attach(Feature("a disease", implies=("diseased",)), draft.main)
    return bool(draft.main)


@CLAUSES.reads(
    "until",
    r"until (?:magic such as the WORDS spell removes the \w+|freed by the WORDS spell or other magic)",
)
def _until_removed(draft: Draft, found: Found) -> bool:
    return bool(draft.main)


@CLAUSES.reads(
    "dies", r"until MONSTER dies(?: or until it is on a different plane of existence from the target)?"
)
def _while_it_lives(draft: Draft, found: Found) -> bool:
    if draft.main:
        draft.attach(afflictions.ends_with_its_source(), draft.main)
        if "plane" in found[0]:
            draft.attach(afflictions.ends_on_another_plane(), draft.main)
    return bool(draft.main)


@CLAUSES.reads("song", r"until the song ends")
def _while_it_sings(draft: Draft, found: Found) -> bool:
    return bool(draft.main)


@CLAUSES.reads("stone", r"(?:magically )?begins to turn to stone and is restrained")
def _turning_to_stone(draft: Draft, found: Found) -> None:
    draft.add(Inflict(afflictions.PETRIFYING, effect=afflictions.STIFFENING))


@CLAUSES.reads("ignites", r"ignites")
def _ignites(draft: Draft, found: Found) -> None:
    draft.add(Inflict(afflictions.BURNING))


@CLAUSES.reads(
    "24 hours",
    r"its hit point maximum decreases by (?P<amount>AMOUNT) (?:for )?every 24 hours(?: that elapse)?",
)
def _wasting(draft: Draft, found: Found) -> bool:
    if dice := draft.cause and dice_in(found["amount"]):
        draft.attach(afflictions.wasting(dice, draft.cause))
    return bool(dice)


# What happens at once


@CLAUSES.reads("rolls a d", r"rolls a d(?P<sides>[2-9]|[12]\d) to determine what it does during its turn")
def _rolls_on_a_table(draft: Draft, found: Found) -> None:
    draft.steps.append(Step(roll=f"1d{found['sides']}"))


@CLAUSES.reads("enters", r"MONSTER enters the creature's space")
@CLAUSES.reads("communicate", r"MONSTER and the target can communicate telepathically [\w ]{1,60}")
def _changes_nothing(draft: Draft, found: Found) -> None:
    pass


@CLAUSES.reads("pulled", r"(?:(?:is|be) )?pulled (?:up to )?FEET (?:straight )?toward MONSTER")
def _pulled(draft: Draft, found: Found) -> None:
    draft.steps.append(Step(pull=found["feet"]))


@CLAUSES.reads(
    "maximum",
    r"(?:have )?(?:its|the target's) hit point maximum (?:(?:is )?reduced|decreases) by "
    r"(?:an amount equal to the (?:(?P<type>TYPE) )?damage taken|(?P<amount>AMOUNT))",
)
def _drained(draft: Draft, found: Found) -> bool:
    if found["amount"] is None:
        amount = f"damage.{found['type'].lower()}" if found["type"] else "damage"
        draft.add(afflictions.drained(amount), (f"{amount} > 0",))
    elif dice := dice_in(found["amount"]):
        draft.add(afflictions.drained("rolled"))
        draft.rolled[afflictions.DRAINED] = dice
    return bool(draft.find(afflictions.DRAINED))


@CLAUSES.reads("equal to", r"MONSTER regains hit points equal to that amount")
def _feeds(draft: Draft, found: Found) -> bool:
    drained = draft.find(afflictions.DRAINED)
    if fed := drained is not None and not draft.rolled:
        draft.steps.append(Step(heal=str(drained and drained.level), to="self"))
    return fed


@CLAUSES.reads("score", r"(?:its|the target's) Strength score (?:is reduced|decreases) by (?P<dice>DICE)")
def _weakened(draft: Draft, found: Found) -> bool:
    if dice := dice_in(found["dice"]):
        draft.add(afflictions.weakened())
        draft.rolled["weakened"] = dice
    return bool(dice)


@CLAUSES.reads("die", r"(?<=or )die")
def _dies(draft: Draft, found: Found) -> None:
    draft.steps.append(Step(die=True))


@CLAUSES.reads("drop", r"drops? to 0 hit points")
def _drops(draft: Draft, found: Found) -> None:
    draft.steps.append(Step(damage="other.hp + other.temp_hp"))


# Holds


@CLAUSES.reads(
    "attaches", r"(?:if the target is (?P<size>SIZE) or smaller, )?MONSTER attaches to (?:it|the target)"
)
def _attaches(draft: Draft, found: Found) -> None:
    size = next((each for each in SIZES if each == (found["size"] or "").lower()), draft.clause_size)
    draft.add(Inflict("attached", max_size=size, most=1, displaces=True))


@CLAUSES.reads("grapple ends", r"the grapple ends")
def _grapple_ends(draft: Draft, found: Found) -> bool:
    if inside := draft.find("swallowed", "engulfed"):
        draft.steps.append(Step(end=("gave:grappled",), when=(f"gave:{inside.condition}",)))
    return bool(inside)


@CLAUSES.reads("already", r"if MONSTER isn't already \w+ (?:a|another) creature")
@CLAUSES.reads("other creatures", r"MONSTER doesn't have (?P<count>COUNT) other creatures grappled")
def _a_free_limb(draft: Draft, found: Found) -> bool:
    draft.change("grappled", most=count_of(found.groupdict().get("count") or "one"))
    return bool(draft.find("grappled"))


@CLAUSES.reads("same", r"MONSTER can't use the same \w+ on another target")
def _one_limb_each(draft: Draft, found: Found) -> bool:
    return draft.cause == "grappled"


@CLAUSES.reads(
    "other target", r"MONSTER can't (?:\w+|use its \w+ on|make \w+ attacks against) (?:an)?other targets?"
)
@CLAUSES.reads(
    "only",
    r"MONSTER can (?:\w+ only the grappled creature|make this attack only against the target)"
    r"(?P<edge> and has advantage on (?:attack rolls to do so|the attack roll))?",
)
@CLAUSES.reads(
    "no other",
    r"MONSTER can attack no other creature except the "
    r"target(?P<edge> but has advantage on its attack rolls)?",
)
def _busy(draft: Draft, found: Found) -> bool:
    """What holds one creature is not free for another."""
    if draft.cause not in ("grappled", "attached"):
        return False
    draft.change(draft.cause, most=1)
    draft.needs.append(f"gave:{draft.cause}|holds-nobody")
    if found.groupdict().get("edge"):
        draft.attach(afflictions.easier_for_its_source(draft.name))
    return True


@CLAUSES.reads("doesn't attack", r"MONSTER doesn't attack")
def _feeding(draft: Draft, found: Found) -> bool:
    if draft.cause == "attached":
        draft.needs.append("holds-nobody")
    return draft.cause == "attached"


@CLAUSES.reads("automatically", r"MONSTER can automatically hit the target with its \w+")
def _never_misses(draft: Draft, found: Found) -> bool:
    if draft.cause == "grappled":
        draft.triggers.append(afflictions.never_missed_by(draft.name))
    return draft.cause == "grappled"


@CLAUSES.reads(
    "armor",
    r"if the target is wearing nonmagical metal armor, ANYTHING cumulative -1 penalty to the AC it offers",
)
def _eats_armor(draft: Draft, found: Found) -> None:
    draft.triggers.append(afflictions.eats_armor(draft.name))
