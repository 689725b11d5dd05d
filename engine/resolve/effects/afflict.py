"""Giving a condition, with all that follows from it."""

from functools import lru_cache, partial

from msgspec.structs import replace

from engine.errors import Refusal, did_you_mean
from engine.record.action import Feature, Inflict
from engine.record.binding import bound, names_in
from engine.record.creature import Condition, Expiry
from engine.record.events import HealthSet
from engine.record.picks import CHOSEN
from engine.resolve.core import (
    conditions,
    counters,
    durations,
    economy,
    knowing,
    listening,
    scores,
    stats,
    triggers,
)
from engine.resolve.core.profile import Profile
from engine.resolve.core.rolls import Test
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Origin, Scene, cue_of
from engine.resolve.effects import dying
from engine.resolve.placing import mounts, tokens
from engine.resolve.placing.movement import PRONE
from engine.rules.facts import AFFLICTIONS, SHEET_NUMBERS
from engine.terms import ABILITIES, SIZES
from engine.text import in_words, listed, slug

_OF_THE_GIVER = frozenset({*SHEET_NUMBERS, "slot", "tier", "amount"})


def afflict(
    run: Run, who: int, condition: Condition, add_level: bool = False, instead_of: Condition | None = None
) -> None:
    """With `add_level`, a condition that has levels rises by the new one's instead of being set to it."""
    rule, before = run.rules.condition(condition.name), run.profile(who)
    old = before.conditions.get(condition.name, 0)
    if rule.levels > 1:
        condition = replace(condition, level=min(rule.levels, condition.level + old * add_level))
    was_down = (bool(old) or not rule.topples) and _is_toppled(before)
    limit = stats.max_hp(before, run[who])
    conditions.add(run, who, condition, instead_of=instead_of)
    creature, after = run[who], run.profile(who)
    # A condition that ends a borrowed shape brings back another maximum, and does not move this one.
    moved = stats.max_hp(after, creature) != limit and after.sheet is before.sheet
    if moved:
        _follow_the_maximum_up(run, who, limit)
    if condition.effect and condition.effect.grows > 0 and (square := creature.position):
        tokens.put(run, who, square)
        for objection in tokens.objections(run.state, who, square):
            run.warn(objection, who)
    if rule.dies_at and condition.level >= rule.dies_at and not run[who].dead:
        dying.die(run, who, f" of {condition.name}")
    elif limit and moved and _is_drained_dry(run, who):
        dying.die(run, who, " (its maximum HP is 0)")
    if moved or rule.costs_hp or after.sheet is not before.sheet:
        fit_hp(run, who, lose=rule.costs_hp * max(0, condition.level - old))
    if not was_down and _is_toppled(run.profile(who)):
        mounts.unsettle(run, who)
    if run.hears("afflicted", who):
        facts = conditions.with_implied(run, condition.name, condition.effect)
        if listening.is_awake(run, "afflicted", who, facts):
            source = condition.source if condition.source in run.state.creatures else None
            triggers.fire(run, Scene("afflicted", who, source, facts, f"afflicted:{who}"))


def _is_drained_dry(run: Run, who: int) -> bool:
    profile = run.profile(who)
    drained = any(each.number < 0 for each in profile.find("max-hp"))
    return drained and stats.max_hp(profile, run[who]) == 0 and not run[who].dead


def _follow_the_maximum_up(run: Run, who: int, before: int | None) -> None:
    health, limit = run[who].health, stats.max_hp(run.profile(who), run[who])
    if health.hp is not None and before is not None and limit and limit > before and not run[who].dead:
        run.emit(HealthSet(who, replace(health, hp=health.hp + limit - before, status="up", successes=0)))
        run.say(f"{run[who].name} is at {run[who].health.hp}/{limit} HP", who)


@lru_cache(maxsize=1024)
def _is_toppled(profile: Profile) -> bool:
    return any(profile.rules.condition(name).topples for name in profile.conditions)


def afflict_unless_immune(
    run: Run, who: int, condition: Condition, add_level: bool = True, instead_of: Condition | None = None
) -> None:
    if run[who].dead:
        return
    condition = _interned(condition)
    names, how = _resisted_as(condition)
    for name in names:
        if conditions.is_immune(run, who, name, condition.source, how):
            run.say(f"{run[who].name} cannot be {name}", who)
            return
    afflict(run, who, condition, add_level, instead_of)


@lru_cache(maxsize=1024)
def _interned(condition: Condition) -> Condition:
    """Profiles are looked up by their conditions, and the same object needs no comparing."""
    return condition


@lru_cache(maxsize=1024)
def _resisted_as(condition: Condition) -> tuple[tuple[str, ...], frozenset[str]]:
    """The names under which an immunity keeps it off, and the facts of how it is given."""
    names = [condition.name]
    if effect := condition.effect:
        # A poisoning that is a disease does not take hold of one who can catch none.
        ailments = (each for each in effect.implies if any(kind in each for kind in AFFLICTIONS))
        names += (*effect.resisted_as, *ailments)
    so = {"magical": condition.magical, "spell": condition.spell, "drain": conditions.drains(condition)}
    named = [f"named:{slug(condition.spell)}"] if condition.spell else []
    return tuple(names), frozenset([*filter(so.get, so), *named])


def fit_hp(run: Run, who: int, lose: int = 0) -> None:
    """Keep HP within a maximum that has fallen."""
    creature = run[who]
    health, limit = creature.health, stats.max_hp(run.profile(who), creature)
    if health.hp is None or limit is None:
        return
    hp = max(0, min(health.hp - lose, limit))
    if hp != health.hp:
        run.emit(HealthSet(who, replace(health, hp=hp)))
        run.say(f"{creature.name} is at {hp}/{limit} HP", who)
        if not hp and health.status == "up":
            dying.drop(run, who)


def inflict(run: Run, who: int, what: Inflict, cue: Cue, failed: Test | None = None) -> None:
    """A condition that an action or a step gives. `failed` is the save, for when it is repeated."""
    origin = replace(cue.origin, tied=False, rounds=None, slot=None) if what.outlasts else cue.origin
    if what.max_size and SIZES.index(run[who].size) > SIZES.index(what.max_size):
        run.say(f"{run[who].name} is too large to be {what.condition}", who)
        return
    level = knowing.number(run, cue, what.level)
    causes = _causes(run, who, what.during, origin.source) if what.during else []
    if (what.adds and level < 1) or (what.during and not causes):
        return
    if what.most is not None and not _has_room(run, who, what, origin):
        return
    ability = next((each for each in ABILITIES if each in failed.facts), None) if failed else None
    repeated = (
        (ability, failed.dc) if what.repeat_save and ability and failed and failed.dc is not None else None
    )
    condition = replace(
        origin.condition(what.condition),
        level=max(1, level),
        held=_is_part_of_a_hold(run, who, what, origin),
        expiry=_expiry(run, who, what, origin, knowing.number(run, cue, what.rounds) if what.rounds else 0),
        save=repeated,
        escape_dc=what.escape_dc,
        effect=what.effect and with_numbers(run, cue, what.effect),
        dc=(failed and failed.dc) or origin.dc if what.effect else None,
    )
    if (not what.effect and run.rules.condition(what.condition).topples) or cue.scene.moment == "ending":
        # Being knocked down outlasts the spell, and so does whatever its ending brings.
        condition = replace(condition, tied=False, spell="", slot=None)
    if condition.effect and condition.effect.imbues:
        condition = _on_its_weapon(run, who, condition, condition.effect)
    if condition.effect and condition.effect.actions and condition.spell and origin.dc is not None:
        actions = tuple(each.with_dc(origin.dc) for each in condition.effect.actions)
        condition = replace(condition, effect=replace(condition.effect, actions=actions))
    if causes:
        expiry = causes[-1].expiry if what.until is None and what.rounds is None else condition.expiry
        condition = replace(condition, during=what.during, expiry=expiry)
    earlier = _earlier(run, who, condition) if what.adds else None
    if earlier:
        condition = replace(condition, level=earlier.level + level, effect=earlier.effect)
    if what.on_the_dead and run[who].dead:
        conditions.add(run, who, condition)
    else:
        afflict_unless_immune(run, who, condition, instead_of=earlier)
    if condition.held and origin.source is not None and run[who].is_held_by(origin.source):
        follow_to_the_ground(run, origin.source, who)
        # A reaction to the hit may have dropped it. The rest of its hold is yet to be given.
        if run[origin.source].health.status != "up":
            run.later(partial(conditions.release, run, origin.source, who))


def _causes(run: Run, who: int, name: str, source: int | None) -> list[Condition]:
    return [each for each in run[who].conditions if (each.name, each.source) == (name, source)]


def _earlier(run: Run, who: int, condition: Condition) -> Condition | None:
    namesakes = (each for each in run[who].conditions if each.name == condition.name)
    return next((each for each in namesakes if condition.effect in (None, each.effect)), None)


def follow_to_the_ground(run: Run, holder: int, captive: int) -> None:
    """In wrestling, whoever takes hold of a prone creature falls prone too."""
    on_the_ground = [PRONE in run.profile(who).conditions for who in (holder, captive)]
    if run.rules.grapple.style == "wrestle" and on_the_ground == [False, True]:
        afflict_unless_immune(run, holder, Condition(PRONE))


def _on_its_weapon(run: Run, who: int, condition: Condition, effect: Feature) -> Condition:
    """One whose weapons are not known has it on whichever it wields."""
    imbue = effect.imbues
    if imbue is None or not (imbue.one or imbue.weapons == (CHOSEN,)):
        return condition
    allowed = () if imbue.weapons == (CHOSEN,) else imbue.weapons
    chosen = _chosen_weapon(run, who, allowed)
    imbue = replace(imbue, weapons=chosen or allowed)
    return replace(condition, effect=replace(effect, imbues=imbue), note="".join(chosen))


def _chosen_weapon(run: Run, who: int, allowed: tuple[str, ...]) -> tuple[str, ...]:
    """The one named, or else its first of those `allowed`, or with none of any."""
    sheet, typed = run[who].sheet, slug(run.options.weapon or "")
    own = [slug(each.name) for each in sheet.weapons if each.damage]
    own += [slug(each.name) for each in sheet.actions if each.attack and not each.attack.spell]
    if not typed:
        fitting = [each for each in dict.fromkeys(own) if each in allowed or not allowed]
        if allowed and fitting[1:]:
            command = f"amend weapon={fitting[1]}"
            run.remind(
                f"It is on the {in_words(fitting[0])} alone. For another: {command}", who, offer=command
            )
        return tuple(fitting[:1])
    name = next((each for each in (*own, *run.rules.weapons) if each.startswith(typed)), None)
    if name is None:
        raise Refusal(f'{run[who].name} has no weapon "{run.options.weapon}".{did_you_mean(typed, own)}')
    if allowed and name not in allowed:
        run.warn(f"By the rules it goes on a {listed(map(in_words, allowed), 'or')}.", who)
    return (name,)


def _has_room(run: Run, who: int, what: Inflict, origin: Origin) -> bool:
    """Whether its source can keep it on one more."""
    if what.most is None or origin.source is None:
        return True

    def is_it(condition: Condition) -> bool:
        return (condition.name, condition.source) == (what.condition, origin.source)

    others = [
        each
        for each in run.state.ordered
        if each.id != who and not each.dead and any(map(is_it, each.conditions))
    ]
    if len(others) < what.most:
        return True
    if what.displaces:
        conditions.remove(run, others[0].id, is_it)
    else:
        has = f"{run[origin.source].name} already has {listed(each.name for each in others)} {what.condition}"
        run.warn(f"{has}, so {run[who].name} is not.", origin.source, who)
    return what.displaces


def as_defined(run: Run, who: int, condition: Condition) -> Condition:
    """One that the GM only named does what a spell's or a feature's condition of that name does."""
    catalog, source = run.referee.catalog, condition.source
    if condition.effect or catalog is None:
        return condition
    known = condition.name in run.rules.conditions
    effect = _superseding(run, condition.name) if known else catalog.condition(slug(condition.name))
    if effect is None:
        return condition
    origin = Origin(
        who if source is None else source, condition.name, values={"slot": 1, "tier": 1, "amount": 1}
    )
    return replace(
        condition, name=slug(condition.name), effect=with_numbers(run, cue_of(origin, who), effect)
    )


def _superseding(run: Run, name: str) -> Feature | None:
    """What a later edition's spell of that name has made of one of the rules' conditions."""
    spell = run.referee.spell(name) if run.rules.books.edition != 2014 else None
    effect = spell and spell.effect
    given = (*effect.conditions, *(effect.attack.conditions if effect.attack else ())) if effect else ()
    return next((e.effect for e in given if e.condition == name and e.effect and e.effect.supersedes), None)


def with_numbers(run: Run, cue: Cue, effect: Feature) -> Feature:
    """Its modifiers are fixed as it is given. Its triggers keep only the giver's numbers."""
    if not names_in(effect):
        return effect
    scores.require_on_screen(run, cue.owner, _names_to_fill(effect), cue.title)
    return _filled(effect, *[knowing.value(run, cue, name) for name in _names_to_fill(effect)])


@lru_cache(maxsize=1024)
def _names_to_fill(effect: Feature) -> tuple[str, ...]:
    return tuple(sorted((names_in(effect) & _OF_THE_GIVER).union(*map(names_in, effect.modifiers))))


@lru_cache(maxsize=1024)
def _filled(effect: Feature, *numbers: int) -> Feature:
    values = dict(zip(_names_to_fill(effect), numbers, strict=True))
    modifiers = tuple(bound(each, values) for each in effect.modifiers)
    givers = {name: values[name] for name in names_in(effect) & _OF_THE_GIVER}
    return bound(replace(effect, modifiers=modifiers), givers)


def _is_part_of_a_hold(run: Run, who: int, what: Inflict, origin: Origin) -> bool:
    """A grapple, or what comes with one. A web has an escape DC too, but outlasts the spider."""
    if origin.source is None or origin.source == who or origin.tied:
        return False
    in_its_grip = what.escape_dc is not None and who in conditions.captives(run, origin.source)
    return what.condition == conditions.GRAPPLED or in_its_grip


def _expiry(run: Run, who: int, what: Inflict, origin: Origin, own_rounds: int) -> Expiry | None:
    if what.until == "turn-end":
        return durations.this_turn(run.state)
    if what.until:
        whose, _, edge = what.until.partition("-")
        anchor = origin.source if whose == "source" and origin.source is not None else who
        return durations.until(run.state, anchor, "end" if edge == "end" else "start", whole_turn=True)
    # Standing up ends prone, whatever brought it.
    rounds = own_rounds or (None if run.rules.condition(what.condition).topples else origin.rounds)
    return durations.after_rounds(run.state, rounds, run.rules.turns.rounds_end) if rounds else None


def use_up(run: Run, who: int, counter: str, amount: int) -> None:
    """Spend a counter. When poise runs out the creature is knocked down."""
    if counter == "legendary" and amount > 0 and run.in_combat:
        economy.pay_legendary(run, who, amount)
    elif counter != "poise" or not amount or amount < counters.left(run, who, counter):
        counters.spend(run, who, counter, amount)
    else:
        run.say(f"{run[who].name}'s poise breaks", who)
        counters.spend(run, who, counter, counters.left(run, who, counter))
        if run.rules.poise.refills:
            counters.refill(run, who, [counter])
        if run.rules.poise.broken:
            afflict_unless_immune(run, who, Condition(run.rules.poise.broken))
