"""Clauses of a hit or a failed save, in the later wording."""

from msgspec.structs import replace

from bestiary import content
from bestiary.mechanics import afflictions, hindrances
from bestiary.mechanics.pieces import END, at, changing, joined, saying, told
from bestiary.prose.clauses import CLAUSES, TURNS, on_later_turns
from bestiary.prose.draft import Draft
from bestiary.prose.phrases import Found, harm_in
from bestiary.prose.who import no_larger_than
from bestiary.prose.wording import dice_in
from engine.record.action import Feature, Inflict, Step
from engine.text import slug

WOKEN = r"a creature within DISTANCE of it takes an action to wake it"


def _if_small_enough(draft: Draft) -> tuple[str, ...]:
    return (no_larger_than(draft.clause_size),) if draft.clause_size else ()


def burning() -> Inflict:
    return Inflict(afflictions.BURNING, effect=content.conditions(2024)[afflictions.BURNING])


# Rolls


@CLAUSES.reads("maintain", r"has disadvantage on saving throws to maintain concentration")
def _distracted(draft: Draft, found: Found) -> None:
    effect = changing("save", "disadvantage", when=("concentration",))
    draft.attach(saying("disadvantage on saves to keep concentrating", effect))


@CLAUSES.reads("penalty to ac", r"takes an? -(?P<by>\d{1,2}) penalty to AC")
def _exposed(draft: Draft, found: Found) -> None:
    draft.attach(saying(f"-{found['by']} AC", changing("ac", "add", -int(found["by"]))))


@CLAUSES.reads("subtracts", r"subtracts (?P<amount>AMOUNT) from its damage rolls")
def _enfeebled(draft: Draft, found: Found) -> bool:
    if dice := dice_in(found["amount"]):
        draft.attach(saying(f"{dice} less damage", at("damage-rolled", Step(add_damage=f"-({dice})"))))
    return bool(dice)


@CLAUSES.reads(
    "subtracts",
    r"rolls (?P<dice>DICE) whenever it makes an ability check or attack roll and subtracts the number rolled "
    r"from the D20 Test",
)
def _rattled(draft: Draft, found: Found) -> bool:
    if dice := dice_in(found["dice"]):
        less = (changing("attack", "add", f"-({dice})"), changing("check", "add", f"-({dice})"))
        draft.attach(saying(f"-{dice} on its attacks and checks", *less))
    return bool(dice)


@CLAUSES.reads(
    "next attack", r"has disadvantage on the next attack roll it makes before the end of its next turn"
)
def _off_balance(draft: Draft, found: Found) -> None:
    effect = saying("disadvantage on its next attack", changing("attack", "disadvantage"), at("attack", END))
    draft.add(Inflict("off-balance", until="target-end", effect=effect))


@CLAUSES.reads(
    "next attack", r"MONSTER has advantage on the next attack roll it makes before the end of this turn"
)
def _presses_on(draft: Draft, found: Found) -> None:
    effect = saying("advantage on its next attack", changing("attack", "advantage"), at("attack", END))
    draft.steps.append(Step(give=Inflict("pressing", until="turn-end", effect=effect), to="self"))


@CLAUSES.reads(
    "next attack",
    r"the next attack roll made against the target before the start of MONSTER's next turn has advantage",
)
def _laid_open(draft: Draft, found: Found) -> None:
    easier = changing("attacked", "advantage")
    effect = saying("the next attack on it has advantage", easier, at("attacked", END))
    draft.add(Inflict("laid-open", until="source-start", effect=effect))


@CLAUSES.reads("exhaustion", r"gains (?P<levels>[1-6]) Exhaustion levels?")
def _exhausted(draft: Draft, found: Found) -> None:
    draft.add(Inflict("exhaustion", level=int(found["levels"])))


# What it cannot do


@CLAUSES.reads("bonus action or", r"can't take a bonus action or reaction")
def _sluggish(draft: Draft, found: Found) -> None:
    draft.attach(saying("no bonus action", changing("bonus-action", "set", 0)))
    draft.attach(afflictions.NO_REACTIONS)


@CLAUSES.reads("can move or", r"can move or take one action on its turn, not both")
def _moves_or_acts(draft: Draft, found: Found) -> None:
    draft.attach(hindrances.MOVES_OR_ACTS)


@CLAUSES.reads("verbal", r"can't cast spells with a verbal component")
def _speechless(draft: Draft, found: Found) -> None:
    draft.attach(hindrances.SPEECHLESS)


@CLAUSES.reads("teleport", r"can't teleport")
def _anchored(draft: Draft, found: Found) -> None:
    draft.attach(saying("it cannot teleport", changing("benefit", "fail", when=("teleport",))))


@CLAUSES.reads(
    "no benefit", r"gains no benefit from finishing (?:a )?(?P<rests>short or long|short|long) rests?"
)
def _restless(draft: Draft, found: Found) -> None:
    rests = "|".join(f"{each}-rest" for each in found["rests"].lower().split(" or "))
    effect = changing("benefit", "fail", when=(rests,))
    draft.attach(saying(f"a {found['rests'].lower()} rest does it no good", effect))


@CLAUSES.reads(
    "return to normal",
    r"(?:its|the target's) hit point maximum doesn't return to normal when finishing a long rest",
)
def _never_recovers(draft: Draft, found: Found) -> None:
    draft.attach(hindrances.NO_RECOVERY)


@CLAUSES.reads("breathe water", r"is suffocating unless it can breathe water")
def _drowning(draft: Draft, found: Found) -> bool:
    if draft.cause:
        draft.attach(replace(afflictions.BREATHLESS, summary="it can breathe only water"))
    return bool(draft.cause)


@CLAUSES.reads("targeted by", r"can't be targeted by MONSTER's (?P<attack>\w+)")
def _out_of_reach(draft: Draft, found: Found) -> None:
    warning = Step(warn=f"its source's {found['attack']} cannot target it")
    draft.attach(at("targeted", warning, when=("source", f"named:{slug(found['attack'])}")))


# What lasts


@CLAUSES.reads("starts burning", r"starts burning")
def _burns(draft: Draft, found: Found) -> None:
    draft.add(burning())


@CLAUSES.reads("wound", r"receives an? (?P<wound>\w+ wound)(?: if it doesn't have one)?")
def _wounded(draft: Draft, found: Found) -> None:
    name = slug(found["wound"])
    draft.add(Inflict(name), (f"not other:{name}",))


@CLAUSES.reads(" plus ", rf"takes HARM plus (?P<more>AMOUNT) (?P<kind>TYPE) damage {TURNS}")
def _twice_hurt_later(draft: Draft, found: Found) -> bool:
    harm, more = harm_in(found), dice_in(found["more"])
    if harm and more and draft.cause:
        on_later_turns(draft, found, afflictions.hurting(harm))
        on_later_turns(draft, found, Step(damage=more, type=found["kind"].lower()))
    return bool(harm and more and draft.cause)


@CLAUSES.reads("demiplane", r"is transported to a harmless demiplane")
def _banished(draft: Draft, found: Found) -> bool:
    if draft.main:
        draft.attach(Feature("in a demiplane", away=True), draft.main)
    return bool(draft.main)


@CLAUSES.reads(
    "at which point", r"at which point it re ?appears (?P<where>in an unoccupied space [^.]{1,80})"
)
def _comes_back(draft: Draft, found: Found) -> bool:
    if draft.main:
        draft.attach(at("ending", told(f"it reappears {found['where']}.")), draft.main)
    return bool(draft.main)


@CLAUSES.reads("at which point", r"at which point the \w+ disappears")
@CLAUSES.reads("pulled into", r"is pulled into MONSTER's space")
def _changes_nothing(draft: Draft, found: Found) -> None:
    pass


@CLAUSES.reads("other ", r"ignores the (?P<action>WORDS) of other \w+")
def _ignores_the_others(draft: Draft, found: Found) -> bool:
    if draft.main:
        draft.attach(afflictions.deaf_to_others(slug(found["action"])), draft.main)
    return bool(draft.main)


# How it ends


@CLAUSES.reads("dies", r"or until MONSTER dies")
@CLAUSES.reads("dies", r"until MONSTER dies or is on a different plane of existence from the target")
def _while_it_lives(draft: Draft, found: Found) -> bool:
    if draft.main:
        draft.attach(afflictions.ends_with_its_source(), draft.main)
    return bool(draft.main)


@CLAUSES.reads("wake", rf"(?:which ends early if the target|until it) takes damage(?:, or until| or) {WOKEN}")
def _sleeps(draft: Draft, found: Found) -> bool:
    draft.change("unconscious", condition="sleeping")
    return bool(draft.find("sleeping"))


@CLAUSES.reads("takes", r"(?:which ends early if the target|until it) takes (?:any )?damage")
def _until_hurt(draft: Draft, found: Found) -> bool:
    if draft.conditions:
        draft.attach(saying("until it takes damage", at("damaged", END)), draft.conditions[-1].condition)
    return bool(draft.conditions)


@CLAUSES.reads("line of sight", r"or until it ends its turn with MONSTER out of line of sight")
def _until_unseen(draft: Draft, found: Found) -> bool:
    effect = at("turn-end", END, when=("source-out-of-sight",))
    if draft.main:
        draft.attach(saying("until it ends a turn out of its source's sight", effect), draft.main)
    return bool(draft.main)


@CLAUSES.reads("destroyed", r"until the (?P<thing>\w+) is destroyed(?P<numbers> \([^()]{1,160}\))?")
def _until_cut_free(draft: Draft, found: Found) -> bool:
    """The thing is not in the fight, so the sentence is still the GM's to read."""
    if draft.main:
        draft.change(draft.main, effect=Feature(f"{found[0]}: uncond WHO {draft.main}"))
    if draft.main and found.string.endswith(" again."):
        draft.change(draft.main, most=1, displaces=True)
    return False


# What happens at once


@CLAUSES.reads(
    "straight toward", r"MONSTER (?:pulls|moves) the target (?:up to )?FEET straight toward itself"
)
def _pulled(draft: Draft, found: Found) -> None:
    draft.steps.append(Step(pull=found["feet"], when=_if_small_enough(draft)))


@CLAUSES.reads("pushes", r"MONSTER pushes the target (?:up to )?FEET straight away from itself")
def _pushed(draft: Draft, found: Found) -> None:
    draft.steps.append(Step(push=found["feet"], when=_if_small_enough(draft)))


@CLAUSES.reads("moves to an", r"moves to an unoccupied space within FEET of MONSTER")
def _steps_aside(draft: Draft, found: Found) -> None:
    draft.steps.append(told(f"whoever saves {found[0]}."))


@CLAUSES.reads("dies", r"(?:(?<=^it )|(?<=^the target ))dies")
def _dies(draft: Draft, found: Found) -> None:
    draft.steps.append(Step(die=True))


@CLAUSES.reads("regains", r"MONSTER regains (?P<amount>AMOUNT) hit points")
def _feeds(draft: Draft, found: Found) -> bool:
    dice = None if found[0].lower().startswith("it ") else dice_in(found["amount"])
    if dice:
        draft.steps.append(Step(heal=dice, to="self"))
    return bool(dice)


# Holds


@CLAUSES.reads("swallows", r"MONSTER swallows the target, which is no longer grappled")
@CLAUSES.reads(
    "swallowed", r"is swallowed(?: by MONSTER)?(?:, and the grappled condition ends| and no longer grappled)"
)
def _swallowed(draft: Draft, found: Found) -> None:
    draft.add(Inflict("swallowed", max_size=draft.clause_size))
    draft.steps.append(Step(end=("gave:grappled",), when=("gave:swallowed",)))


@CLAUSES.reads("isn't grappled", r"isn't grappled but has the blinded and restrained conditions")
def _inside(draft: Draft, found: Found) -> bool:
    for state in ("blinded", "restrained"):
        draft.add_while(draft.cause, state)
    return bool(draft.cause)


@CLAUSES.reads("can't make", r"MONSTER can't make \w+ attacks")
def _feeding(draft: Draft, found: Found) -> bool:
    if draft.cause == "attached":
        draft.needs.append("holds-nobody")
    return draft.cause == "attached"


@CLAUSES.reads(
    "halves",
    r"MONSTER halves the damage it takes \(round down\), and the target takes the same amount of damage",
)
def _shares_damage(draft: Draft, found: Found) -> bool:
    if held := draft.find("attached", "grappled"):
        draft.attach(joined(Feature("it shares its source's damage")), held.condition)
        draft.triggers.append(hindrances.halves_with(held.condition))
    return bool(held)
