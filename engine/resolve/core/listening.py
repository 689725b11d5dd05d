"""Whose triggers wait for a moment. What a profile alone can tell of that is worked out once."""

from collections.abc import Collection, Iterable, Iterator
from collections.abc import Set as AbstractSet
from functools import lru_cache

from msgspec import Struct

from engine.formula import parse_formula, worked_out
from engine.record.action import Moment, Step, Trigger
from engine.resolve.core import costs, counters, insides, knowing, offers, position, scores
from engine.resolve.core.holdings import HeldTrigger
from engine.resolve.core.marks import NOTED
from engine.resolve.core.profile import Profile
from engine.resolve.core.referee import as_held
from engine.resolve.core.rolls import Roll
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Scene

_ADDED_BY_THE_SCENE = frozenset({"advantage", "disadvantage", "critical", "hindered"})


class Listener(Struct, frozen=True):
    """A trigger, with what rules it out at a glance.

    The moment must have a fact of each set that is `asked`, which leaves the `rest` of its `when`.
    Those `asked_early` can be looked for before the scene is set, as can the facts that it is `barred_by`.
    It is `asleep` if its owner's tags rule it out. So it is while the owner has a mark that `hushes` it,
    or all the `notes` that are its only work, or has used up a counter that it `spends`, each with its
    full amount, or if it only `adds` to a roll that so much cannot turn.
    A `plain` one attends to every such moment of its owner's, and a `shy` one only if that is a habit.
    One may wait only for the moments `of_enemies`. Marks are nothing to one that is not `marked`.
    """

    held: HeldTrigger
    asked: tuple[frozenset[str], ...]
    rest: tuple[str, ...]
    asleep: bool
    hushes: frozenset[str]
    notes: frozenset[str]
    spends: tuple[tuple[str, int], ...]
    plain: bool
    shy: bool
    asked_early: tuple[frozenset[str], ...]
    barred_by: frozenset[str]
    adds: tuple[int, int] | None
    of_enemies: bool
    marked: bool


def _listener(held: HeldTrigger, profile: Profile) -> Listener:
    trigger = held.trigger
    asked, rest = knowing.asked_of_the_scene(trigger.when)
    spends = costs.sure_costs(profile, trigger) if trigger.choice else ()
    hushes, notes = knowing.marks_against(trigger.when), _own_notes(trigger)
    return Listener(
        held,
        asked,
        rest,
        knowing.is_ruled_out(trigger.when, profile.tags),
        hushes,
        notes,
        tuple((each, counters.capacities(profile).get(each, 0)) for each in spends),
        trigger.whose == "self" and trigger.offered,
        held.is_shy,
        tuple(each for each in asked if each.isdisjoint(_ADDED_BY_THE_SCENE)),
        knowing.facts_against(trigger.when),
        _adds(trigger),
        trigger.whose == "enemies",
        bool(hushes or notes or trigger.once),
    )


def _adds(trigger: Trigger) -> tuple[int, int] | None:
    """The least and the most, for an offer whose only bearing on a roll is to add fixed dice."""
    if trigger.at != "rolled" or not (trigger.choice and trigger.offered) or trigger.hint or trigger.picks:
        return None
    if any(step.when or step.then or step.ac or step.give or step.reroll for step in trigger.do):
        return None
    formulas = [step.add for step in trigger.do if step.add]
    if len(formulas) != 1 or parse_formula(formulas[0]).names:
        return None
    return worked_out(formulas[0], dict[str, int]().__getitem__).bounds


def _own_notes(trigger: Trigger) -> frozenset[str]:
    """One that only makes notes, unasked and for nothing, has no more to do once they are made."""
    notes = tuple(Step(note=each.note, when=each.when) for each in trigger.do if each.note)
    only_notes = trigger == Trigger(trigger.at, notes, trigger.when)
    return frozenset(f"{NOTED}{each.note}" for each in notes if only_notes)


@lru_cache(maxsize=2048)
def _own(profile: Profile, moment: Moment) -> tuple[Listener, ...]:
    return tuple(_listener(each, profile) for each in profile.triggers.get(moment, ()))


@lru_cache(maxsize=2048)
def _watching(profile: Profile, moment: Moment) -> tuple[Listener, ...]:
    return tuple(_listener(each, profile) for each in profile.watches.get(moment, ()))


@lru_cache(maxsize=2048)
def _own_awake(profile: Profile, moment: Moment) -> tuple[Listener, ...]:
    return tuple(each for each in _own(profile, moment) if not (each.asleep or each.of_enemies))


@lru_cache(maxsize=2048)
def _watching_awake(profile: Profile, moment: Moment) -> tuple[Listener, ...]:
    return tuple(each for each in _watching(profile, moment) if not each.asleep)


def is_awake(
    run: Run, moment: Moment, who: int, facts: AbstractSet[str] | None = None, roll: Roll | None = None
) -> bool:
    """Whether a trigger could fire at a moment of that creature's, which spares setting the scene.

    One that is asleep is woken only by another that plays before it, or by being named.
    Give `facts` only if they are all that the scene would have, bar those that it adds from the roll.
    """
    if run.options.reactions:
        return True
    referee = run.referee
    if moment in referee.heard_by[who]:
        own = _own_awake(run.profile(who), moment)
        if own and _stirs(run, who, own, who, facts, roll):
            return True
    if moment in referee.overheard:
        for owner in referee.watchers:
            present = owner != who and owner in run.state.creatures
            if present and _stirs(run, owner, _watching_awake(run.profile(owner), moment), who, facts, roll):
                return True
    return False


def _stirs(
    run: Run,
    owner: int,
    listeners: tuple[Listener, ...],
    who: int,
    facts: AbstractSet[str] | None,
    roll: Roll | None,
) -> bool:
    creatures = run.state.creatures
    creature = creatures[owner]
    for each in listeners:
        if facts is not None and not each.barred_by.isdisjoint(facts):
            continue
        if each.of_enemies and creatures[who].label.side == creature.label.side:
            continue
        if each.shy and creature.label.habits.get(each.held.name) != "always":
            continue
        for counter, full in each.spends:
            if creature.spent.get(counter, 0) >= full:
                break
        else:
            if each.asked_early and facts is not None and not _may_hold(run, each, facts):
                continue
            if each.marked and (marks := creature.turn.marks) and _is_hushed(run, each, marks):
                continue
            # What it adds may rest on a score that has yet to be asked for.
            idle = each.adds and roll and not _could_turn(roll, each.adds)
            if (not idle or scores.may_be_asked(run, owner)) and (
                each.plain or _attends(run, owner, each.held, who)
            ):
                return True
    return False


def _could_turn(roll: Roll, bounds: tuple[int, int]) -> bool:
    """Only its most could make a success of a failure, and only its least a failure of a success."""
    if roll.outcome is None:
        return True
    least, most = bounds
    return (least < 0 and roll.turns_with(least)) if roll.succeeded else (most > 0 and roll.turns_with(most))


def _may_hold(run: Run, listener: Listener, facts: AbstractSet[str]) -> bool:
    return bool(run.options.facts) or not any(map(facts.isdisjoint, listener.asked_early))


def _is_hushed(run: Run, listener: Listener, marks: Collection[str]) -> bool:
    if not listener.hushes.isdisjoint(marks) or (listener.notes and listener.notes.issubset(marks)):
        return True
    held = listener.held
    return held.trigger.once == "turn" and costs.once_a_turn(run, held.name) in marks


def waiting(run: Run, scene: Scene, extra: Iterable[HeldTrigger] = ()) -> list[tuple[int, Listener]]:
    """Each with its owner: the creature's own, and then its watchers', in the order of initiative."""
    moment, who, options = scene.moment, scene.who, run.options
    assert moment is not None
    profile, facts = run.profile(who), scene.facts
    own = _own(profile, moment)
    if extra:
        own += tuple(_listener(each, profile) for each in extra)
    if options.reactions:
        own += tuple(_listener(each, profile) for each in _lent(run, moment, who, own))
        facts = {*facts, knowing.DECLARED}
    if options.facts:
        facts = {*facts, *options.facts}
    found = _ready(run, who, own, who, facts)
    if moment in run.referee.overheard:
        watchers = run.referee.watchers
        for owner in filter(watchers.__contains__, run.state.order):
            if owner != who:
                found += _ready(run, owner, _watching(run.profile(owner), moment), who, facts)
    return found


def unoffered(run: Run, scene: Scene) -> Iterator[tuple[int, Listener]]:
    """The watchers' choices that `waiting` leaves out, since nobody has named them."""
    assert scene.moment is not None
    for owner in filter(run.referee.watchers.__contains__, run.state.order):
        for each in _watching(run.profile(owner), scene.moment) if owner != scene.who else ():
            could_fire = not any(asked.isdisjoint(scene.facts) for asked in each.asked)
            if (
                could_fire
                and not offers.is_open(run, owner, each.held)
                and _watches(run, owner, each.held, scene.who)
            ):
                yield owner, each


def _ready(
    run: Run, owner: int, listeners: tuple[Listener, ...], who: int, facts: AbstractSet[str]
) -> list[tuple[int, Listener]]:
    found = []
    for each in listeners:
        for asked in each.asked:
            if asked.isdisjoint(facts):
                break
        else:
            if each.plain or _attends(run, owner, each.held, who):
                found.append((owner, each))
    return found


def _attends(run: Run, owner: int, held: HeldTrigger, who: int) -> bool:
    trigger = held.trigger
    is_open = trigger.offered or bool(trigger.hint) or offers.is_open(run, owner, held)
    return is_open and (trigger.whose == "self" or _watches(run, owner, held, who))


def _lent(run: Run, moment: Moment, who: int, own: tuple[Listener, ...]) -> Iterator[HeldTrigger]:
    """A reaction spell that anyone may be said to cast, for a creature whose sheet does not list it."""
    for name in run.options.reactions:
        open_to_all = run.rules.reactions.get(name) == "anyone" and run.options.names(name, who)
        if open_to_all and all(each.held.name != name for each in own) and (spell := run.referee.spell(name)):
            held = as_held(spell)
            yield from (HeldTrigger(held, each) for each in held.feature.triggers if each.at == moment)


def _watches(run: Run, owner: int, held: HeldTrigger, who: int) -> bool:
    whose, within, state = held.trigger.whose, held.trigger.within, run.state
    watcher, watched = state.creatures[owner], state.creatures[who]
    if whose != "source" and not watched.is_among(whose, watcher):
        return False
    if watcher.dead or watcher.awaited or watched.lair:
        return False
    if whose == "source":
        return any(each.source == who for each in held.held.conditions)
    if (
        who != owner
        and (watcher.conditions or watched.conditions)
        and (watcher.away or watched.away or (within and insides.are_parted(state, owner, who)))
    ):
        return False
    return within is None or (position.distance(state, watcher, watched) or 0) <= within
