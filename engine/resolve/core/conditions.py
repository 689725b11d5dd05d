"""Conditions coming and going, with the holds and the concentration that they hang on."""

import re
from collections.abc import Callable
from collections.abc import Set as AbstractSet
from functools import lru_cache

from msgspec.structs import replace

from engine.record.action import Feature
from engine.record.creature import Concentration, Condition, Creature
from engine.record.events import ConcentrationSet, ConditionsSet, HealthSet
from engine.record.state import State
from engine.resolve.core import durations, hands, stats, triggers
from engine.resolve.core.holdings import Held, HeldTrigger
from engine.resolve.core.profile import NO_FACTS, Profile
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Scene
from engine.rules.facts import AFFLICTIONS
from engine.rules.meanings import effect_text
from engine.text import in_words

GRAPPLED = "grappled"
RESTRAINING = "restraining"
_A_STATE = re.compile(
    r"^(?:in|on|off)-|-(?:out|away|along|open|for|read|made)$"
    r"|(?:ed|ing|prone|ible|ous|less|ic|down|sty|wsy|busy|bound|lit|chosen|seen|drawn|sane|glib|quil|ferent)$"
)


def is_immune(
    run: Run, who: int, name: str, source: int | None = None, facts: AbstractSet[str] = NO_FACTS
) -> bool:
    profile = run.profile(who)
    if name in profile.sheet.condition_immune:
        return True
    if profile.affects("condition") and profile.find(
        "condition",
        {name, *facts, *(kind for kind in AFFLICTIONS if kind in name)},
        None if source is None else run.profile(source),
        source,
    ):
        return True
    return name in _kept_off(profile)


@lru_cache(maxsize=1024)
def _kept_off(profile: Profile) -> frozenset[str]:
    """The conditions that those it has make it immune to."""
    return frozenset(name for each in profile.conditions for name in profile.rules.condition(each).immune_to)


def drains(condition: Condition) -> bool:
    """Whether it lowers a maximum HP."""
    modifiers = condition.effect.modifiers if condition.effect else ()
    return any("max-hp" in each.selectors and str(each.value).startswith("-") for each in modifiers)


def with_implied(run: Run, name: str, effect: Feature | None = None) -> set[str]:
    """What a save against a condition is a save against."""
    return {name, *run.rules.condition(name).implies, *(effect.implies if effect else ())}


def add(
    run: Run, who: int, condition: Condition, quietly: bool = False, instead_of: Condition | None = None
) -> None:
    """Put a condition on, with what it inflicts. `afflict` adds the consequences for HP and mounts."""
    creature, rule = run[who], run.rules.condition(condition.name)
    if rule.rounds and condition.expiry is None:
        expiry = durations.after_rounds(run.state, rule.rounds, run.rules.turns.rounds_end)
        condition = replace(condition, expiry=expiry)
    if rule.stacks or (condition.effect and condition.effect.stacks) or condition not in creature.conditions:
        # A new level replaces the old one. Otherwise each casting keeps its own ending.
        others = creature.conditions
        if rule.levels != 1:
            others = tuple(each for each in others if each.name != condition.name)
        if instead_of:
            others = tuple(each for each in others if each != instead_of)
        run.emit(ConditionsSet(who, (*others, condition)))
    if not (run.quiet or quietly):
        told = run.line(f"{creature.name} {_verb(condition.name)} {_described(run, condition)}", who)
        # A blow that knocks prone may already have done so by dropping its victim.
        if not (
            rule.topples and any(e.name == condition.name for e in creature.conditions) and told in run.events
        ):
            run.events.append(told)
    if rule.inflicts:
        inflict_implied(run, who, condition.name)
    if run.profile(who).incapacitated:
        let_go(run, who)


def inflict_implied(run: Run, who: int, name: str) -> None:
    """What outlasts the condition that brought it, as prone does unconscious."""
    for inflicted in run.rules.condition(name).inflicts:
        if inflicted not in run.profile(who).conditions and not is_immune(run, who, inflicted):
            add(run, who, Condition(inflicted))


def _verb(name: str) -> str:
    """A creature is poisoned, but has barkskin."""
    return "is" if _A_STATE.search(name) else "has"


def _described(run: Run, condition: Condition) -> str:
    level = condition.level if condition.level > 1 or run.rules.condition(condition.name).levels > 1 else ""
    words = [f"{in_words(condition.name)} {level}".strip()]
    if condition.against is not None:
        other = run[condition.against].name
        words.append(other if condition.name == RESTRAINING else f"against {other}")
    if condition.during:
        cause = in_words(condition.during)
        words.append(f"while {cause}" if _verb(condition.during) == "is" else f"while {cause} lasts")
    elif condition.expiry:
        words.append(durations.describe(run.state, condition.expiry))
    if condition.save:
        words.append(f"(DC {condition.save[1]} {condition.save[0].title()} save ends)")
    if condition.escape_dc:
        words.append(f"(escape DC {condition.escape_dc})")
    if condition.effect and not condition.spell and not condition.inside:
        words += [f"({told})"] if (told := effect_text(run.rules, condition.effect)) else []
    return " ".join(words) + (f": {condition.note}" if condition.note else "")


def remove(
    run: Run,
    who: int,
    unwanted: Callable[[Condition], bool],
    expired: bool = False,
    quietly: bool = False,
    how: str = "",
) -> list[Condition]:
    """End the conditions that match, and return them. Ending part of a hold ends all of it.

    `how` is a fact of their ending.
    """
    creature = run[who]
    gone = [each for each in creature.conditions if unwanted(each)]
    if not gone:
        return gone
    kept = [each for each in creature.conditions if each not in gone]
    if hanging := [each for each in kept if each.during]:
        causes = {(each.name, each.source) for each in kept}
        gone += [each for each in hanging if (each.during, each.source) not in causes]
        kept = [each for each in kept if each not in gone]
    endings, unheard = [], _suppressed_endings(run, who, gone)
    if unheard or ("ending" in run.heard and _may_be_missed(run, who, gone)):
        facts = {"expired"} if expired else {how} if how else NO_FACTS
        endings = triggers.cues_of(run, Scene("ending", who, None, facts, f"ending:{who}"), unheard)
    run.emit(ConditionsSet(who, tuple(kept)))
    for name in () if quietly or run.quiet else dict.fromkeys(each.name for each in gone):
        if name not in run.profile(who).conditions:
            lost = "is no longer" if _verb(name) == "is" else "loses"
            run.say(f"{creature.name} {lost} {in_words(name)}", who)
    _cap_hp(run, who)
    if ended := endings and [cue for cue in endings if cue.conditions and set(cue.conditions) <= set(gone)]:
        triggers.play(run, ended)
    for each in gone:
        if each.held and each.source is not None:
            release(run, each.source, who)
        elif each.name == RESTRAINING and each.against is not None:
            release(run, who, each.against)
    return gone


def _suppressed_endings(run: Run, who: int, gone: list[Condition]) -> list[HeldTrigger]:
    """No profile has these, yet what such a condition began, such as a form, must end with it."""
    return [
        HeldTrigger(Held(each.name, each.effect, each.level, conditions=(each,)), trigger)
        for each in gone
        if each.effect
        for trigger in each.effect.triggers
        if trigger.at == "ending" and trigger.whose == "self" and each.name not in run.profile(who).conditions
    ]


def _may_be_missed(run: Run, who: int, gone: list[Condition]) -> bool:
    """Whether the ending of one of these may set something off."""
    for waiting in run.profile(who).triggers.get("ending", ()):
        if any(map(gone.__contains__, waiting.held.conditions)):
            return True
    return "ending" in run.referee.overheard


def _cap_hp(run: Run, who: int) -> None:
    """A maximum that a condition had raised takes HP down with it."""
    health = run[who].health
    limit = stats.max_hp(run.profile(who), run[who])
    if health.hp is not None and limit and health.hp > limit:
        run.emit(HealthSet(who, replace(health, hp=limit)))
        run.say(f"{run[who].name} is at {limit}/{limit} HP", who)


def change(run: Run, who: int, old: Condition, new: Condition) -> None:
    run.emit(ConditionsSet(who, tuple(new if each == old else each for each in run[who].conditions)))


def lower(run: Run, who: int, condition: Condition) -> None:
    """By one level, which may be its last."""
    if condition.level > 1:
        change(run, who, condition, replace(condition, level=condition.level - 1))
        run.say(f"{run[who].name} has {in_words(condition.name)} {condition.level - 1}", who)
    else:
        remove(run, who, condition.__eq__)


def release(run: Run, holder: int, captive: int) -> None:
    """End a hold. In wrestling both are caught in it."""
    mutual = run.rules.grapple.style == "wrestle"
    remove(run, captive, lambda each: each.held and each.source == holder)
    remove(
        run,
        holder,
        lambda each: (
            (each.name == RESTRAINING and each.against == captive)
            or (mutual and each.held and each.source == captive and each.escape_dc is None)
        ),
    )


def captives(run: Run, holder: int) -> list[int]:
    return [
        creature.id
        for creature in run.state.creatures.values()
        if creature.conditions and creature.is_held_by(holder)
    ]


def let_go(run: Run, who: int) -> None:
    """A creature that cannot act keeps up neither a spell nor a hold."""
    hands.let_fall(run, who)
    end_concentration(run, who)
    triggers.happens(run, "disabled", who)
    for captive in captives(run, who):
        release(run, who, captive)


def concentrate(run: Run, who: int, spell: str, rounds: int | None = None) -> None:
    end_concentration(run, who)
    if run.profile(who).incapacitated:
        run.warn(f"{run[who].name} is incapacitated and cannot concentrate.", who)
    expiry = durations.after_rounds(run.state, rounds, run.rules.turns.rounds_end) if rounds else None
    run.emit(ConcentrationSet(who, Concentration(spell, expiry)))
    run.say(f"{run[who].name} concentrates on {spell}", who)


def end_concentration(run: Run, who: int, expired: bool = False) -> None:
    concentration = run[who].concentration
    if concentration is not None:
        run.emit(ConcentrationSet(who, None))
        run.say(f"{run[who].name} stops concentrating on {concentration.spell}", who)
        # A zone goes last, since the spell's ending may strike those inside.
        for bearer in run.state.creatures:
            dead = run[bearer].dead
            remove(run, bearer, lambda e: e.tied and e.source == who and not e.inside, expired, quietly=dead)
        for bearer in run.state.creatures:
            remove(run, bearer, lambda each: each.tied and each.source == who and each.inside, expired)


def end_spell(run: Run, caster: int | None, spell: str) -> None:
    """All of one creature's casting, on whomever it lies."""
    held = run[caster].concentration if caster is not None else None
    if caster is not None and held and held.spell == spell:
        end_concentration(run, caster)
    for bearer in run.state.creatures:
        remove(run, bearer, lambda each: each.spell == spell and each.source == caster)


def spells_cast_by(state: State, caster: Creature) -> list[str]:
    """Those that still last."""
    borne = (each for bearer in state.creatures.values() for each in bearer.conditions)
    names = [each.spell for each in borne if each.spell and each.source == caster.id]
    return list(dict.fromkeys([*([caster.concentration.spell] if caster.concentration else []), *names]))


def is_suspended(run: Run, who: int, condition: Condition) -> bool:
    return not run.profile(who).suspended.isdisjoint((condition.name, condition.during))


def _put_off_the_suspended(run: Run, who: int, anchor: int | None, edge: durations.Edge) -> None:
    """A round that a condition spends suspended is added to its time."""
    for each in run[who].conditions:
        ends = each.expiry
        if ends and (ends.anchor, ends.edge) == (anchor, edge) and is_suspended(run, who, each):
            change(run, who, each, replace(each, expiry=replace(ends, round=ends.round + 1)))


def _expire(run: Run, who: int, anchor: int | None, edge: durations.Edge) -> None:
    round = run.state.round
    if run.profile(who).suspended:
        _put_off_the_suspended(run, who, anchor, edge)
    if due := [each for each in run[who].conditions if durations.is_due(each.expiry, round, anchor, edge)]:
        remove(run, who, due.__contains__, expired=True, quietly=run[who].dead)


def expire(run: Run, anchor: int | None, edge: durations.Edge) -> None:
    """End whatever is due at this edge of a turn, or with no anchor at the top of the round."""
    round = run.state.round
    for who, creature in run.state.creatures.items():
        if creature.conditions:
            for condition in creature.conditions:
                ends = condition.expiry
                if ends and (ends.round < round or (ends.anchor == anchor and ends.edge == edge)):
                    _expire(run, who, anchor, edge)
                    break
        if creature.concentration and durations.is_due(creature.concentration.expiry, round, anchor, edge):
            end_concentration(run, who, expired=True)
