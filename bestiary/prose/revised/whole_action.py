"""Words that are about the action as a whole. They are lifted out before the rest is read."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from bestiary.mechanics import afflictions, hindrances, powers
from bestiary.mechanics.pieces import END, as_it_is_used, at, at_its_sources, joined, saying, told
from bestiary.prose.phrases import Found, count_of, kinds_in, phrase
from bestiary.prose.revised.targets import UNDERWATER
from bestiary.prose.who import no_larger_than
from bestiary.prose.wording import ability_named, dice_in
from engine.record.action import Action, Feature, Inflict, Limit, Save, Step, Trigger
from engine.text import quote, slug

Amendment = Callable[[Action, Found], Action]
_ROWS: list[tuple[str, str, str, Amendment]] = []
_DISENGAGED = Step(give=Inflict("disengaged", until="turn-end"), to="self")
_EDGES = {
    "grappled by": ("gave:grappled",),
    "doesn't have all": ("other.wounds > 0",),
    "first round": ("first-round",),
}


def _lifts(keyword: str, source: str, leaving: str = "") -> Callable[[Amendment], Amendment]:
    def added(amend: Amendment) -> Amendment:
        _ROWS.append((keyword, source, leaving, amend))
        return amend

    return added


def lifted(text: str) -> tuple[str, list[tuple[Amendment, Found]]]:
    """What is left of `text`, and how to amend the action that is read from that."""
    amendments = []
    for keyword, source, leaving, amend in _ROWS:
        if keyword in text and (found := phrase(source).search(text)):
            text = (text[: found.start()] + found.expand(leaving) + text[found.end() :]).strip()
            text = text[:1].upper() + text[1:]
            amendments.append((amend, found))
    return text, amendments


def _with(action: Action, *triggers: Trigger) -> Action:
    return replace(action, triggers=(*action.triggers, *triggers))


def _leaving(action: Action, found: Found) -> Action:
    """For words that turn out to have nothing to amend."""
    return replace(action, reminder=f"{action.reminder} {found[0].strip()}".strip())


def _changing(action: Action, name: str, change: Callable[[Inflict], Inflict]) -> Action | None:
    """With that condition changed, wherever the action gives it."""

    def each_of(given: tuple[Inflict, ...]) -> tuple[Inflict, ...]:
        return tuple(change(each) if each.condition == name else each for each in given)

    def of_save(save: Save | None) -> Save | None:
        return save and replace(save, conditions=each_of(save.conditions))

    attack = action.attack
    attack = attack and replace(attack, conditions=each_of(attack.conditions), save=of_save(attack.save))
    changed = replace(action, attack=attack, save=of_save(action.save))
    return None if changed == action else changed


def _adding(action: Action, name: str, effect: Feature) -> Action | None:
    return _changing(action, name, lambda each: replace(each, effect=joined(each.effect, effect)))


# How often, and when


@_lifts(
    "this action again",
    r"(?:failure or success: )?MONSTER can't take this action again until the start of its next turn\.",
)
def _once_a_round(action: Action, found: Found) -> Action:
    return (
        _leaving(action, found)
        if action.limit
        else replace(action, limit=Limit(slug(action.name), rest="round"))
    )


@_lifts("While underwater, the", r"^while underwater, (?=MONSTER moves)")
def _only_underwater(action: Action, found: Found) -> Action:
    return replace(action, needs=(*action.needs, UNDERWATER))


@_lifts(
    "already Bloodied", r"^immediately after dealing damage to a creature that (?:is|was) already bloodied, "
)
def _after_drawing_blood(action: Action, found: Found) -> Action:
    left = [f"not out-of:{action.limit.counter}"] if action.limit else []
    when = (*left, "not spent:bonus-action", "own-turn", "(other.hp + damage) * 2 <= other.max_hp")
    offer = Step(
        remind=f"its target was Bloodied already, so it may: use {quote(action.name)} WHO", to="self"
    )
    return _with(action, Trigger("dealt", (offer,), when))


@_lifts(
    "at least one creature",
    r"^if MONSTER has at least one creature [\w ]{1,40}, (it uses "
    r"WORDS) and regains (?P<amount>AMOUNT) hit points",
    r"\1",
)
def _feeds(action: Action, found: Found) -> Action:
    dice = dice_in(found["amount"])
    return as_it_is_used(action, Step(heal=dice)) if dice else _leaving(action, found)


@_lifts(
    "Concentration ends on it",
    r"^MONSTER sings ANYTHING, which lasts until MONSTER's concentration ends on it\.",
)
def _concentrates(action: Action, found: Found) -> Action:
    return replace(action, concentration=True, magical=True)


@_lifts(
    "Concentration on it ends",
    r"the \w+ lasts until MONSTER's concentration on it ends\. "
    r"(?P<moves>MONSTER can move the \w+ up to FEET) at the start of each of its turns\. ",
)
def _keeps_it_moving(action: Action, found: Found) -> Action:
    hint = f"For whoever it reaches: use {quote(action.name)} WHO free"
    moves = Trigger("turn-start", (told(f"{found['moves']}. {hint}"),), ("concentrating",))
    return _with(replace(action, concentration=True), moves)


@_lifts("spell ends early", r" the spell ends early if MONSTER starts or ends its turn in bright light\.")
def _fades_in_the_light(action: Action, found: Found) -> Action:
    if not action.casts:
        return _leaving(action, found)
    name = slug(action.casts[0].spell)
    asks = told(f"it ends if this is bright light: uncond WHO {name}")
    step = Step(end=(name,), when=("self:sunlit|self:dazzled",), otherwise=(asks,))
    return _with(action, *(Trigger(each, (step,), (f"self:{name}",)) for each in ("turn-start", "turn-end")))


# Moving

_THROUGH = re.compile(r"move through the spaces of (Small|Medium|Large|Huge) or smaller creatures")


@_lifts(
    " Speed",
    r"(?:^|(?<=\. )|, and (?=it can fly))MONSTER (?:then |can "
    r")?(?:moves?|fl(?:y|ies)|swims) up to (?P<half>half )?its (?P<mode>\w+ )?Speed"
    r"(?: or \w+ Speed)?(?P<safely> without provoking opportunity attacks)?"
    r"(?: straight toward an enemy it can \w+| and can move through "
    r"the spaces of ANYTHING)?(?:, and (?=it )|\.)",
)
def _moves(action: Action, found: Found) -> Action:
    """On its own turn that is more movement. Out of turn the GM moves it."""
    words = re.sub(r"^, and |, and $|\.$", "", found[0]).replace(found["safely"] or "\0", "")
    half, own_turn = bool(found["half"]), action.cost in ("action", "bonus-action") and not action.casts
    steps = ([_DISENGAGED] if found["safely"] else []) + ([Step(dash=True)] if own_turn else [])
    if own_turn and half and not found["mode"]:
        steps.append(Step(stride="self.speed - self.speed / 10 * 5"))
    action = replace(action, reminder=f"{words[0].upper()}{words[1:]}. {action.reminder}".strip())
    if action.save and (through := _THROUGH.search(action.text)):
        action = replace(action, only=(*action.only, no_larger_than(through[1])))
    return as_it_is_used(action, *steps) if steps else action


@_lifts(
    "teleport",
    r"^MONSTER (?:can teleport|teleports) up to FEET to an unoccupied space it can see"
    r"(?:, and (?=it makes)|\. (?=\w+ Saving Throw))",
)
def _teleports_first(action: Action, found: Found) -> Action:
    return as_it_is_used(action, Step(teleport=found["feet"]))


@_lifts(
    " throws a",
    r"^MONSTER throws a (?P<size>SIZE) or smaller creature grappled by it (?P<where>to a space ANYTHING)\.",
)
def _flings(action: Action, found: Found) -> Action:
    if action.save is None:
        return _leaving(action, found)
    thrown = (Step(end=("gave:grappled",)), told(f"it is thrown {found['where']}."))
    step = Step(then=thrown, when=("gave:grappled", no_larger_than(found["size"])))
    save = replace(action.save, failed=(*action.save.failed, step), saved=(*action.save.saved, step))
    return replace(action, save=save, area=None, within=None, sees=False)


@_lifts(
    "targeted once", r"each creature whose space MONSTER enters is targeted once by the following effect\."
)
def _tramples(action: Action, found: Found) -> Action:
    return action


# Its attack and its damage


@_lifts("(with Advantage", rf" \(with advantage [^()]{{0,20}}?(?P<why>{'|'.join(_EDGES)})[^()]{{0,40}}\)")
def _has_an_edge(action: Action, found: Found) -> Action:
    edge = powers.edge_on_attacks(f"named:{slug(action.name)}", *_EDGES[found["why"].lower()])
    return _with(action, *edge.triggers)


@_lifts(
    "Being underwater",
    r"(?:failure or success: )?being underwater doesn't grant resistance to this fire damage\.",
)
def _scalds(action: Action, found: Found) -> Action:
    return replace(action, circumstances=("scalding",))


@_lifts("automatically fail", r" \((?P<kinds>KINDS) automatically fail the save\)")
def _some_cannot_resist(action: Action, found: Found) -> Action:
    if action.save is None:
        return _leaving(action, found)
    fails = "|".join(f"other:{kind}" for kind in kinds_in(found["kinds"]))
    return replace(action, save=replace(action.save, fails=(fails,)))


@_lifts("type chosen", r"damage of the type chosen for the (?P<trait>WORDS) trait", "chosen damage")
def _of_a_chosen_type(action: Action, found: Found) -> Action:
    kinds = ("acid", "cold", "fire", "lightning", "poison")
    usual = tuple(f"{each} if self:{each}-{slug(found['trait'])}" for each in kinds)
    return replace(action, picks=kinds, usual=usual)


@_lifts(
    "instead of dealing",
    r"MONSTER can give it (the grappled condition \(escape DC \d{1,2}\)) instead of dealing damage",
    r"it has \1",
)
def _grabs_instead(action: Action, found: Found) -> Action:
    if action.attack is None:
        return _leaving(action, found)
    choice = afflictions.grabs_instead(slug(action.name), *action.attack.conditions)
    return _with(replace(action, attack=replace(action.attack, conditions=())), *choice)


@_lifts(
    "becomes Stable",
    r"if (?:this damage reduces the target to 0 hit points|the target "
    r"is reduced to 0 hit points by this attack), "
    r"the target becomes stable(?:, and it| but) has the "
    r"(?P<cause>STATE) condition for (?P<hours>\d{1,2}) hours?\. "
    r"While [\w ]{1,40}, the target (?:also )?has the (?P<state>STATE) condition\.",
)
def _spares(action: Action, found: Found) -> Action:
    cause = Inflict(found["cause"].lower(), int(found["hours"]) * 600)
    given = (cause, Inflict(found["state"].lower(), during=cause.condition))
    return _with(action, afflictions.spares_the_fallen(given, (f"named:{slug(action.name)}",)))


# What it leaves


@_lifts(
    "possession lasts",
    r"the possession lasts until the body drops to 0 hit points(?= or MONSTER leaves)",
    r"\g<0>",
)
def _possesses(action: Action, found: Found) -> Action:
    """Who controls the body, and with which numbers, stays in the reminder."""
    leaves = told("its source appears within 5 ft, and cannot possess it again for 24 hours.")
    hidden = Step(warn="only what specifically targets Undead can target its source")
    effect = saying(
        "until it drops, or its source leaves as a bonus action: uncond WHO possessed",
        at("damaged", END, when=("self.hp == 0",)),
        at("ending", leaves),
        at_its_sources("targeted", hidden),
        at_its_sources("death", END),
    )
    held = _adding(action, "possessed", effect)
    return (
        held and _changing(held, "incapacitated", lambda each: replace(each, during="possessed"))
    ) or action


@_lifts(
    "swallowed at a time)",
    r" \(MONSTER can have (?:only|up to) (?P<count>COUNT) creatures? swallowed at a time\)",
)
def _holds_so_many(action: Action, found: Found) -> Action:
    most = count_of(found["count"])
    return _changing(action, "swallowed", lambda each: replace(each, most=most)) or _leaving(action, found)


@_lifts(
    "Subsequent Failures",
    r", and it repeats the save every 24 hours that elapse, ending the effect on itself on a success\. "
    r"Subsequent Failures: The (?P<state>STATE) target's hit point maximum decreases by (?P<amount>AMOUNT)",
)
def _wastes_daily(action: Action, found: Found) -> Action:
    save, dice = action.save or (action.attack and action.attack.save), dice_in(found["amount"])
    if not (isinstance(save, Save) and dice):
        return _leaving(action, found)
    effect = afflictions.ended_by_its_saves(afflictions.wasting(dice, found["state"].lower(), save))
    return _adding(action, found["state"].lower(), effect) or _leaving(action, found)


@_lifts(
    "finishes a Long Rest, it is",
    r"whenever the (?P<state>STATE) target finishes a long rest, it is subjected to the following effect\. "
    r"(?P<ability>ABILITY) Saving Throw: DC (?P<dc>\d{1,2})\. Failure: The target's hit point maximum "
    r"decreases by (?P<amount>AMOUNT) and doesn't return to normal until "
    r"ANYTHING\. Success: The STATE condition ends\.",
)
def _wastes_nightly(action: Action, found: Found) -> Action:
    state, dice = found["state"].lower(), dice_in(found["amount"])
    lower = Step(roll=dice, then=(Step(give=replace(afflictions.drained("rolled"), during=state)),))
    save = Save(ability_named(found["ability"]), int(found["dc"]), failed=(lower,), saved=(END,))
    effect = joined(
        saying("it saves after each long rest", at("long-rest", Step(save=save))), hindrances.NO_RECOVERY
    )
    return (_adding(action, state, effect) if dice else None) or _leaving(action, found)
