"""Choices: a feature or a reaction is named on the line, or is a habit, or is offered."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from engine.record.binding import names_in
from engine.record.events import Offered
from engine.resolve.core import costs, counters, knowing, own_picks, passing, scores, spell_limits
from engine.resolve.core.holdings import HeldTrigger
from engine.resolve.core.knowing import Question
from engine.resolve.core.options import ANYWAY
from engine.resolve.core.outlook import (
    always_matters,
    gives_only,
    is_futile,
    is_only_harm,
    outlook,
    whose_damage,
)
from engine.resolve.core.prompts import ALL, NONE, YES_NO, Offer, Way
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.rules.meanings import obstacle_text
from engine.text import listed

ASKED = ("ask", "big")
"""The habits that leave a choice to the table."""


def is_sure(run: Run, who: int, name: str) -> bool:
    """Whether a creature takes it unasked: the line names it, or that is its habit."""
    return run.options.names(name, who) or run[who].habit(name) == "always"


def is_open(run: Run, who: int, held: HeldTrigger) -> bool:
    """Whether a choice may come up at all. A habit for everything leaves out those never offered."""
    if held.trigger.offered or run.options.names(held.name, who):
        return True
    return run[who].label.habits.get(held.name) == "always"


def offer(run: Run, who: int, name: str, question: str, scope: str = "") -> bool:
    """One thing that is no trigger. `question` follows the creature's name."""
    taken = is_sure(run, who, name)
    if not taken and run[who].habit(name) in ASKED:
        title = f"{run[who].name}: {question}"
        offers = (Offer(name, who),)
        taken = run.choose(f"{scope}:{name}:{who}", title, YES_NO, who, NONE, "offer", offers)[0] == "yes"
    run.events.append(Offered(who, name, taken))
    return taken


def objection(run: Run, cue: Cue, as_if_named: bool = False) -> str:
    """What the rules have against it. In naming it, the GM vouches for whatever the app cannot know."""
    try:
        lacking = cue.source.lacks or costs.lack(run, cue)
        if lacking or not cue.trigger.needs or not knowing.unmet(run, cue, cue.trigger.needs):
            return lacking
        for need in cue.trigger.needs:
            if clause := knowing.unmet(run, cue, (need,)):
                unknowable = set(run.rules.circumstances)
                if "mapped" in cue.scene.facts:
                    unknowable.discard("ally-near")
                vouched = clause.wanted and not clause.facts.isdisjoint(unknowable)
                if not (vouched and (as_if_named or run.options.names(cue.name, cue.owner))):
                    return obstacle_text(run.rules, clause)
    except knowing.Unknown as unknown:
        return f"{unknown} is unknown"
    return ""


def is_forced(run: Run, cue: Cue) -> bool:
    """One word on the line overrules the rules once, even if the command makes several attacks."""
    return run.options.names(cue.name, cue.owner) and (cue.owner, cue.name) not in run.reacted


def in_named_order(run: Run, cues: Sequence[Cue]) -> list[Cue]:
    """Among several who have what is named, one that can use it comes first."""
    if not run.options.reactions:
        return list(cues)
    named = list(run.options.reactions)

    def place(cue: Cue) -> tuple[int, bool]:
        if not run.options.names(cue.name, cue.owner):
            return len(named), False
        return named.index(cue.name), bool(objection(run, cue))

    return sorted(cues, key=place)


def chosen(run: Run, cues: Sequence[Cue], applies: Question, followers: Sequence[Cue] = ()) -> Iterator[Cue]:
    """Those that are taken. Each is judged only when the one before has been played.

    `followers` come up after these, and may be chosen in the offer of the one that they follow.
    """
    undecided: dict[tuple[int, str], Cue] = {}
    idle: set[tuple[int, str]] = set()
    taken: set[str] = set()
    for cue in in_named_order(run, cues) if run.options.reactions else cues:
        named = cue.name in run.options.reactions and run.options.names(cue.name, cue.owner)
        # A plain word is for one creature, though several could answer.
        spoken_for = named and cue.name in taken and cue.name not in run.options.reactors
        if spoken_for or (cue.owner, cue.name) in undecided or not applies(run, cue):
            continue
        if _has_done_its_work(run, cue) if named else _is_beside_the_point(run, cue):
            continue
        if named and throws_away(run, cue):
            continue
        against = objection(run, cue)
        if not (cue.trigger.offered or is_open(run, cue.owner, cue.source)):
            if not against and "mapped" not in cue.scene.facts:
                _hint(run, cue)
            continue
        if against and is_forced(run, cue):
            run.warn(f"{run[cue.owner].name} cannot use {cue.title} by the rules: {against}.", cue.owner)
        elif against:
            if cue.trigger.hint and not (run.quiet or objection(run, cue, as_if_named=True)):
                _hint(run, cue)
            continue
        elif not (named or (cue.scene.ridden and own_picks.ridden(cue))):
            sure = run[cue.owner].habit(cue.name) == "always"
            if sure and cue.source.held.spell and (why := spell_limits.why_no_room(run, cue)):
                if not run.quiet and outlook(run, cue) is not None:
                    passing.tell(run, cue, passing.Pass(why, pressing=False))
                continue
            if not (sure and (always_matters(cue.trigger) or outlook(run, cue) is not None)):
                undecided[cue.owner, cue.name] = cue
                idle.update([(cue.owner, cue.name)] if sure else ())
                continue
        run.events.append(Offered(cue.owner, cue.name, True))
        taken.add(cue.name)
        yield cue
        idle.clear()
    if undecided:
        yield from _offered(run, undecided, idle, applies, followers)


def _offered(
    run: Run,
    undecided: dict[tuple[int, str], Cue],
    idle: set[tuple[int, str]],
    applies: Question,
    followers: Sequence[Cue],
) -> Iterable[Cue]:
    """Those that are `idle` could change nothing, and nothing has been played since that was found."""

    def still_open(cue: Cue) -> bool:
        return applies(run, cue) and not objection(run, cue)

    for cue in undecided.values():
        if run[cue.owner].habit(cue.name) != "never":
            scores.require_for_trigger(run, cue)
    if len(idle) == len(undecided):
        return ()
    outlooks = ((cue, outlook(run, cue)) for cue in undecided.values() if still_open(cue))
    offers = [(cue, told) for cue, told in outlooks if told is not None]
    return filter(still_open, _asked(run, offers, lambda cue: _riders(run, cue, followers, still_open)))


def _riders(run: Run, leader: Cue, followers: Sequence[Cue], is_open_now: Callable[[Cue], bool]) -> list[Cue]:
    """Those that would be offered as soon as it was taken."""
    leader.scene.fired.append(leader.name)
    found = [
        cue
        for cue in followers
        if (cue.trigger.after, cue.owner) == (leader.name, leader.owner)
        if cue.trigger.choice and cue.trigger.offered and run[cue.owner].habit(cue.name) in ASKED
        if is_open_now(cue) and outlook(run, cue) is not None
    ]
    leader.scene.fired.pop()
    return found


def _is_beside_the_point(run: Run, cue: Cue) -> bool:
    """Whether one that the line does not name is left out with no word to the GM."""
    scene = cue.scene
    if scene.fatal and (run.simulated or "called" in scene.facts) and is_only_harm(cue.trigger.do):
        return True
    if "called" in scene.facts:
        if is_in_the_total(cue):
            return True
        if _gives_up_advantage(cue) and not is_sure(run, cue.owner, cue.name):
            return True
    if scene.moment == "hit":
        return _is_wasted(run, cue)
    # Spells cast before a fight or after it are preparations, which the other side is not there to see.
    return cue.trigger.whose == "enemies" and not run.in_combat and scene.moment in ("casting", "cast")


def is_in_the_total(cue: Cue) -> bool:
    """A hit that the table called has had whatever only adds dice."""
    steps = cue.trigger.do
    return cue.scene.moment == "hit" and bool(steps) and all(step.damage and not step.then for step in steps)


def _has_done_its_work(run: Run, cue: Cue) -> bool:
    """Named on several attacks, it is not paid for again to force a save that the target has just failed."""
    if cue.scene.moment != "hit" or cue.other is None or Offered(cue.owner, cue.name, True) not in run.events:
        return False
    borne = {each.name for each in run[cue.other].conditions if each.source == cue.owner}
    return bool(cue.trigger.do) and all(gives_only(step.save, borne) for step in cue.trigger.do)


def throws_away(run: Run, cue: Cue) -> bool:
    """Whether it is a reroll of its owner's success, which nobody who has seen that roll has asked for."""
    roll = cue.scene.roll
    if roll is None or not (cue.trigger.choice and cue.owner == roll.test.who and roll.succeeded):
        return False
    rerolls = any(step.reroll in ("lowest", "all") for step in cue.trigger.do)
    return rerolls and run.options.reactions.get(cue.name) != ANYWAY


def _is_wasted(run: Run, cue: Cue) -> bool:
    """It would only force a save against what the one who is hit has already, or cannot have."""
    if cue.other is None or not (cue.trigger.do and cue.trigger.do[0].save) or cue.trigger.picks:
        return False
    target = run[cue.other]
    return bool(target.conditions or target.sheet.condition_immune) and is_futile(run, cue)


def _gives_up_advantage(cue: Cue) -> bool:
    """That is chosen before the d20 is rolled, so before any total is called."""
    return any(each.effect == "no-advantage" for step in cue.trigger.do for each in step.modify)


def _hint(run: Run, cue: Cue) -> None:
    if run[cue.owner].habit(cue.name) != "never":
        command = f"amend {cue.name}"
        run.remind(f"{cue.title}, if {cue.trigger.hint}: {command}", cue.owner, offer=command)


def _asked(run: Run, offers: list[tuple[Cue, str]], riders_of: Callable[[Cue], list[Cue]]) -> list[Cue]:
    """Several at one moment are one prompt."""
    asking = [(cue, told) for cue, told in offers if run[cue.owner].habit(cue.name) in ASKED]
    picked: list[Cue] = []
    if len(asking) == 1:
        [(cue, told)] = asking
        taken = _ask_of_one(run, cue, told, [] if run.quiet else riders_of(cue))
        run.events.append(Offered(cue.owner, cue.name, taken))
        picked = [cue] if taken else []
        offers = [each for each in offers if each not in asking]
    elif asking:
        picked = _pick(run, asking)
    run.events += [Offered(cue.owner, cue.name, any(cue is each for each in picked)) for cue, _ in offers]
    return picked


def _ask_of_one(run: Run, cue: Cue, told: str, riders: list[Cue]) -> bool:
    """One answer may take it with a pick of its own, or with one of its `riders`."""
    offered, scene = _as_offer(run, cue, told), cue.scene
    has_picks = bool(cue.trigger.picks) and scene.moment == "hit" and not run.quiet
    # The same keys would stand for a slot and for a way.
    bearers = [] if offered.higher_slots else [cue] if has_picks else riders
    ways = tuple(way for each in bearers for way in _ways(run, each))
    said = f" {told[:1].upper()}{told[1:]}." if told and not (has_picks and ways) else ""
    title = f"{run[cue.owner].name}: use {cue.title}?{said}{_uses_left(run, cue)}"
    key, default = f"{scene.key}:{cue.name}:{cue.owner}", "yes" if cue.trigger.presumed else NONE
    answer = _answer(run, [(cue, told)], key, title, YES_NO, default, (replace(offered, ways=ways),))
    taken = next((way for way in ways if way.answer == answer), None)
    if taken or not has_picks:
        scene.ridden += tuple((e.name, answer if taken and taken.name == e.name else "") for e in bearers)
    return answer == "yes" or taken is not None


def _ways(run: Run, cue: Cue) -> Iterator[Way]:
    plain = cue.with_trigger(replace(cue.trigger, says=""))
    for pick in own_picks.workable(run, cue) or ([] if cue.trigger.picks else [""]):
        told = outlook(run, own_picks.as_picked(plain, [pick]) if pick else cue)
        yield Way(pick or cue.name, cue.name, pick, told or "")


def _answer(
    run: Run,
    asking: list[tuple[Cue, str]],
    key: str,
    title: str,
    choices: tuple[str, ...],
    default: str,
    offers: tuple[Offer, ...],
) -> str:
    """Nothing is asked if every one of them can be passed over."""
    owners = {cue.owner for cue, _ in asking}
    [who] = owners if len(owners) == 1 else [None]
    passes = [(cue, passed) for cue, told in asking if (passed := passing.pass_of(run, cue, told))]
    unasked = NONE if len(passes) == len(asking) and default == NONE else ""
    also = [way.answer for each in offers for way in each.ways]
    also += [passing.NOT_THIS_TURN] if passing.may_repeat(run, asking[0][0]) else []
    answer, said = run.choose(key, title, choices, who, default, "offer", offers, tuple(also), unasked)
    if said and answer in (NONE, passing.NOT_THIS_TURN):
        for cue, told in asking:
            passing.note_refusal(run, cue, told, answer)
    elif unasked and not said:
        for cue, passed in passes:
            passing.tell(run, cue, passed)
    return answer


def _uses_left(run: Run, cue: Cue) -> str:
    """Of a feature that has a counter of its own."""
    return f" {counters.left(run, cue.owner, cue.name)} left." if cue.name in cue.trigger.cost else ""


def _as_offer(run: Run, cue: Cue, told: str) -> Offer:
    spell, taken = cue.source.held.spell, cue.values.get(costs.SLOT, 0)
    scales = costs.SLOT in cue.trigger.cost or (spell is not None and costs.SLOT in names_in(spell))
    levels = sorted(run[cue.owner].sheet.slots) if scales and taken else []
    higher = tuple(n for n in levels if n > taken and counters.left(run, cue.owner, f"slot-{n}"))
    held = cue.source.held
    summary = (held.feature.for_players or held.feature.summary) if held.of_the_sheet else ""
    harmed = None if run.quiet else whose_damage(run, cue)
    small = not run.quiet and passing.is_small(cue)
    return Offer(cue.name, cue.owner, told, higher, summary, harmed, small=small)


def _with_its_breach(run: Run, cue: Cue, told: str) -> str:
    """Among several offers, one that would be passed over if it were alone says why."""
    why = spell_limits.why_no_room(run, cue)
    return f"against the rules, {why}" if why else told


def _pick(run: Run, asking: list[tuple[Cue, str]]) -> list[Cue]:
    owners = {cue.owner for cue, _ in asking}
    [who] = owners if len(owners) == 1 else [None]
    asking = asking if run.quiet else [(cue, _with_its_breach(run, cue, told)) for cue, told in asking]
    labels = {(cue.title if who else f"{run[cue.owner].name}'s {cue.title}"): cue for cue, _ in asking}
    told = [f"{label} ({text})" if text else label for label, (_, text) in zip(labels, asking, strict=False)]
    title = f"{run[who].name}: use {listed(told, 'or')}?" if who else f"Use {listed(told, 'or')}?"
    key = asking[0][0].scene.key + "".join(f":{cue.name}:{cue.owner}" for cue, _ in asking)
    offers = tuple(_as_offer(run, cue, text) for cue, text in asking)
    default = next((label for label, cue in labels.items() if cue.trigger.presumed), NONE)
    choice = _answer(run, asking, key, title, (*labels, ALL, NONE), default, offers)
    return [cue for label, cue in labels.items() if choice in (label, ALL)]
