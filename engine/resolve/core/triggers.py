"""The one mechanism for "when this happens, do that": find triggers, offer choices, take steps."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.dice import Dice, parse_dice
from engine.errors import Refusal
from engine.limits import MAX_CHAIN, MAX_SET_OFF
from engine.record.action import Company, Damage, Moment, Step
from engine.record.creature import Condition
from engine.registry import Registry
from engine.resolve.core import (
    choosing,
    costs,
    counters,
    insides,
    knowing,
    listening,
    marks,
    offers,
    own_picks,
    position,
    scores,
)
from engine.resolve.core.holdings import HeldTrigger
from engine.resolve.core.listening import Listener
from engine.resolve.core.outlook import joins_the_hit, outlook
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Origin, Scene
from engine.rules.moments import MOMENTS
from engine.rules.shorthands import only_reminds
from engine.rules.step_kinds import kind_of
from engine.text import in_words, listed, quote, slug

StepTaker = Callable[[Run, Cue, Step, int], None]
STEP_TAKERS = Registry[StepTaker]("engine.resolve.steps")
"""By kind of step. `engine.resolve.steps` fills it, since steps use the mechanics that fire triggers."""

_TURN_EDGES = ("turn-start", "turn-end")
_SEVERAL = ("allies", "enemies", "others", "anyone", "captives", "inside")


def happens(run: Run, moment: Moment, who: int, other: int | None = None) -> None:
    """A moment that has no facts of its own, and no result."""
    if moment in run.heard_of[who] and listening.is_awake(run, moment, who):
        fire(run, Scene(moment, who, other, key=f"{moment}:{who}"))


def fire(run: Run, scene: Scene, extra: Iterable[HeldTrigger] = ()) -> Scene:
    """What plays by itself comes first, and then the choices. `extra` are the creature's for this once."""
    if cues := cues_of(run, scene, extra):
        play(run, cues)
    return scene


def play(run: Run, cues: Sequence[Cue]) -> None:
    for cue in cues:
        if cue.trigger.after:
            _name_their_leaders(run, cues)
            followers = [each for each in cues if each.trigger.after]
            _play(run, [each for each in cues if not each.trigger.after], followers)
            _play(run, followers)
            return
    _play(run, cues)


def _name_their_leaders(run: Run, cues: Sequence[Cue]) -> None:
    """To name a choice that follows another is to name that one too."""
    for cue in cues:
        if (leader := cue.trigger.after) and run.options.names(cue.name, cue.owner):
            if leader not in run.options.reactions:
                run.implied.add(leader)
            run.options.reactions.setdefault(leader, "")


def _play(run: Run, cues: Sequence[Cue], followers: Sequence[Cue] = ()) -> None:
    sure: list[Cue] = []
    choices: list[Cue] = []
    for cue in cues:
        (choices if cue.trigger.choice else sure).append(cue)
    for cue in _folded(run, sure) if len(sure) > 1 else sure:
        if cue.name in run.options.ignore:
            continue
        if _applies(run, cue) and not offers.objection(run, cue) and _reaches(run, cue):
            _take(run, cue)
    if choices:
        for cue in offers.chosen(run, choices, _applies, followers):
            _take(run, cue)


def sure_cues(run: Run, scene: Scene, extra: Iterable[HeldTrigger] = ()) -> list[Cue]:
    """Those that would be played with nobody asked, for the odds. It changes nothing."""
    quiet, run.quiet = run.quiet, True
    cues, found = cues_of(run, scene, extra), []
    _name_their_leaders(run, cues)
    for cue in sorted(cues, key=lambda each: bool(each.trigger.after)):
        choice, who = cue.trigger.choice, cue.owner
        if (
            (not choice or (offers.is_sure(run, who, cue.name) and offers.is_open(run, who, cue.source)))
            and _applies(run, cue)
            and (not offers.objection(run, cue) or (choice and offers.is_forced(run, cue)))
        ):
            scene.fired.append(cue.name)
            found.append(own_picks.as_picked(cue, own_picks.named_picks(run, cue)))
    run.quiet = quiet
    return found


def cues_of(run: Run, scene: Scene, extra: Iterable[HeldTrigger] = ()) -> list[Cue]:
    """The creature's own triggers, and then those of whoever watches it, in the order of initiative."""
    cues = []
    for owner, listener in listening.waiting(run, scene, extra):
        if cue := cue_for(run, scene, owner, listener):
            cues.append(cue)
    return cues


def find_reactors(run: Run, targets: Sequence[int]) -> None:
    """Among several targets, such a spell is for those who have it, or else for the first."""
    for name in run.options.reactions:
        if run.rules.reactions.get(name) == "anyone" and len(set(targets)) > 1:
            able = [who for who in targets if name in run.profile(who).choices]
            run.options.reactors.setdefault(name, set(able or targets[:1]))


def is_among(run: Run, company: Company, owner: int, who: int) -> bool:
    return run[who].is_among(company, run[owner])


def cue_for(run: Run, scene: Scene, owner: int, listener: Listener) -> Cue | None:
    assert scene.moment is not None
    held = listener.held
    trigger, conditions = held.trigger, held.held.conditions
    if trigger.whose == "self":
        other = scene.other
        target = other if MOMENTS[scene.moment].falls_on_other else owner
    else:
        other = scene.who
        target = owner if trigger.whose == "source" else other
    if conditions:
        conditions = tuple([each for each in conditions if each.against in (None, other)])
        if not conditions:
            return None
    origin = _origin(conditions[0] if conditions else owner, held.held.called)
    cue = Cue(scene, held, trigger, held.name, owner, other, target, origin, conditions, listener.rest)
    # A pick that needs no asking is made now, so that offers and odds count it.
    return own_picks.with_pick(run, cue) if trigger.usual and " if " not in trigger.usual[-1] else cue


@lru_cache(maxsize=2048)
def _origin(condition: Condition | int, called: str) -> Origin:
    """Of a trigger that comes with a condition, or else is that creature's own."""
    if isinstance(condition, int):
        return Origin(condition, called)
    return Origin(
        condition.source,
        condition.spell or called,
        condition.dc,
        condition.magical,
        condition.tied,
        slot=condition.slot,
        facts=frozenset({"spell", f"named:{slug(condition.spell)}"} if condition.spell else ()),
    )


def current(run: Run, cue: Cue) -> tuple[Condition, ...]:
    """The cue's conditions as they now are: a step may have changed their level or count, or ended them."""
    borne = run[cue.owner].conditions + run.lent.get(cue.owner, ())
    if len(cue.conditions) == len(borne) and cue.conditions == borne:
        return borne
    names = {each.name for each in cue.conditions}
    borne = tuple([each for each in borne if each.name in names])
    if borne == cue.conditions:
        return borne
    same = {replace(each, level=1, value=None) for each in cue.conditions}
    return tuple(each for each in borne if replace(each, level=1, value=None) in same)


def _applies(run: Run, cue: Cue) -> bool:
    scene = cue.scene
    if scene.settled or (scene.hidden and cue.owner != scene.who):
        return False
    if cue.conditions and scene.moment != "ending":
        cue.conditions = current(run, cue)
        if not cue.conditions:
            return False
    if scene.moment in _TURN_EDGES and (status := run[cue.owner].health.status) != "up":
        held = cue.source.held
        works_on = held.feature.while_down or not held.of_the_sheet or only_reminds(held.feature)
        if status == "dead" or not works_on:
            return False
    return not cue.when or knowing.holds(run, cue, cue.when)


def _reaches(run: Run, cue: Cue) -> bool:
    """Whether a trigger that plays by itself may. Without a map, the GM says who is near."""
    if cue.scene.moment in _TURN_EDGES and (why := marks.why_suspended(run, cue.owner, cue.name)):
        run.say(f"{run[cue.owner].name}, {cue.called}: stopped by {why}", cue.owner)
        return False
    if cue.trigger.within is None or not _is_unmeasured(run, cue):
        return True
    who, name = cue.scene.who, run[cue.owner].name
    if not _is_proof(run, cue) and (told := outlook(run, cue)) is not None:
        others = f" or {cue.values['others']} more like it" if "others" in cue.values else ""
        near = (
            f"If {run[who].name} is within {run.state.unit.show(cue.trigger.within or 0)} of {name}{others}"
        )
        run.remind(
            f"{near}, {cue.title}: {told}. To play it: {quote(name)}: react {cue.name}", cue.owner, who
        )
    return False


def _is_unmeasured(run: Run, cue: Cue) -> bool:
    """Whether it reaches only so far, and neither the map nor the line says that it does."""
    who = cue.scene.who
    if cue.trigger.within is None or who == cue.owner or run.options.names(cue.name, cue.owner):
        return False
    return position.distance(run.state, run[cue.owner], run[who]) is None


def _is_proof(run: Run, cue: Cue) -> bool:
    """Whether it only forces saves that could do nothing to the creature whose moment it is."""
    creature, saves = run[cue.scene.who], [step.save for step in cue.trigger.do]
    return (cue.owner, cue.origin.name) in creature.inured or all(
        save
        and not (save.damage or save.push or save.failed)
        and all(each.condition in creature.sheet.condition_immune for each in save.conditions)
        for save in saves
    )


def _folded(run: Run, cues: list[Cue]) -> list[Cue]:
    """A pack whose trait is only told of is told of once."""
    if cues[-1].owner == cues[-1].scene.who:  # Its own come first.
        return cues
    packs: dict[object, list[Cue]] = {}
    for number, cue in enumerate(cues):
        held = cue.source.held
        unplayed = only_reminds(held.feature) or (_is_unmeasured(run, cue) and not _is_proof(run, cue))
        told = cue.owner != cue.scene.who and unplayed and _applies(run, cue)
        packs.setdefault((held.name, held.text, cue.trigger) if told else number, []).append(cue)
    for first, *others in packs.values():
        if others:
            first.values["others"] = len(others)
    return [first for first, *_ in packs.values()]


def _take(run: Run, cue: Cue) -> None:
    if run.asker.asking != "script":
        scores.require_for_trigger(run, cue)
    run.set_off = run.set_off + 1 if run.chain else 0
    run.chain.append(cue.source.title)
    if len(run.chain) > MAX_CHAIN or run.set_off > MAX_SET_OFF:
        names = listed(dict.fromkeys(run.chain))
        raise Refusal(f"Triggers keep setting each other off ({names}), so nothing was changed.")
    trigger, scene, spell = cue.trigger, cue.scene, cue.source.held.spell
    scene.fired.append(cue.name)
    if trigger.group:
        scene.groups.append(trigger.group)
    if run.options.reactions:
        run.reacted.add((cue.owner, cue.name))
    spent = costs.pay(run, cue) if trigger.cost or trigger.once or spell else []
    if not run.quiet and (trigger.choice or spent) and spell is None:
        left = "".join(f" ({counters.told_left(run, cue.owner, each)})" for each in spent)
        run.say(
            f"{run[cue.owner].name} uses {cue.title}{left.replace(f' {in_words(cue.name)} ', ' ')}", cue.owner
        )
    if trigger.picks:
        cue = own_picks.with_pick(run, cue)
    joins = scene.moment == "hit" and spell is None
    (join_the_hit if joins else take_steps)(run, cue, cue.trigger.do)
    if scene.after_each:
        scene.after_each(cue)
    run.chain.pop()


def join_the_hit(run: Run, cue: Cue, steps: tuple[Step, ...]) -> None:
    """Damage to the one who is hit joins the hit's own. Every other step waits until that is dealt."""
    for step in steps:
        if step.cast and cue.source.held.spell:
            join_the_hit(run, cue, step.then)  # Only the odds come this way, and they cast nothing.
        elif not (joins_the_hit(cue, step) or step.forgo or kind_of(step) == "then"):
            cue.scene.afterwards.append((cue, step))
        elif step.when and not knowing.holds(run, cue, step.when):
            join_the_hit(run, cue, step.otherwise)
        elif step.forgo:
            _forgo(run, cue, knowing.number(run, cue, step.forgo))
        elif step.damage:
            try:
                cue.scene.extra.append((cue, Damage(str(knowing.dice(run, cue, step.damage)), step.type)))
            except knowing.Unknown as unknown:
                knowing.leave_to_the_gm(run, cue, unknown)
        else:
            join_the_hit(run, cue, step.then)


def _forgo(run: Run, cue: Cue, count: int) -> None:
    extra = cue.scene.extra
    for number, (giver, part) in enumerate(extra):
        dice = parse_dice(part.dice)
        if giver.name == cue.trigger.after and dice.pools:
            first, *others = dice.pools
            if count > first.count:
                run.warn(f"{giver.title} has only {first.count} dice to give up, and not {count}.", cue.owner)
            kept = [replace(first, count=first.count - count)] if first.count > count else []
            extra[number] = (giver, Damage(str(Dice((*kept, *others), dice.flat)), part.type))
            return


def take_steps(run: Run, cue: Cue, steps: Iterable[Step]) -> None:
    for step in steps:
        for who in _targets(run, cue, step):
            aimed = replace(cue.at(who), several=True) if step.to in _SEVERAL else cue
            if step.when and not knowing.holds(run, aimed, step.when):
                take_steps(run, aimed, step.otherwise)
                continue
            try:
                _taker(step)(run, aimed, step, who)
            except knowing.Unknown as unknown:
                knowing.leave_to_the_gm(run, cue, unknown)


@lru_cache(maxsize=4096)
def _taker(step: Step) -> StepTaker:
    return STEP_TAKERS[kind_of(step)]


def those_inside(run: Run, owner: int | None, spell: str) -> list[int]:
    zone = (f"in-{slug(spell)}", owner)
    return [c.id for c in run.state.ordered if any((e.name, e.source) == zone for e in c.conditions)]


def _targets(run: Run, cue: Cue, step: Step) -> list[int]:
    if step.most:
        return choosing.chosen(run, cue, step)
    if not step.to:
        return [cue.target] if cue.target in run.state.creatures and cue.target is not None else []
    if step.to in ("allies", "enemies", "others", "anyone"):
        return _around(run, cue, step, step.to)
    if step.to == "inside":
        return those_inside(run, cue.origin.source, cue.origin.name)
    if step.to == "captives":
        return [each.id for each in run.state.ordered if each.is_held_by(cue.owner)]
    source = cue.conditions[0].source if cue.conditions else cue.origin.source
    who = {"self": cue.owner, "other": cue.other, "source": source, "third": cue.scene.other}.get(
        step.to, cue.target
    )
    return [who] if who in run.state.creatures and who is not None else []


def _is_triggered(run: Run, cue: Cue) -> bool:
    """Whether it is a trigger of its owner's, after whose name a line may say whom it strikes."""
    queues = run.profile(cue.owner).triggers.values()
    return any(each.name == cue.name for queue in queues for each in queue)


def _around(run: Run, cue: Cue, step: Step, company: Company) -> list[int]:
    """Those within reach of the owner, or the other. Of anyone not on the map with it, only the GM knows."""
    owner, found, unmeasured = run[cue.owner], [], False
    middle = run[cue.other] if step.around == "other" and cue.other is not None else owner
    for each in run.state.ordered:
        shut_off = step.within is not None and insides.are_parted(run.state, middle.id, each.id)
        if not (each.out_of_play or each.lair or shut_off) and is_among(run, company, cue.owner, each.id):
            feet = 0 if each is middle or step.within is None else position.distance(run.state, middle, each)
            unmeasured = unmeasured or feet is None
            if feet is not None and feet <= (step.within or 0):
                found.append(each.id)
    if (middle is not owner or _is_triggered(run, cue)) and (named := run.options.singled_out.get(cue.name)):
        found += [who for who in named if who not in found]
    elif unmeasured and middle is not owner:
        near = f"{run.state.unit.show(step.within or 0)} of {middle.name}"
        run.remind(f"{cue.title} also strikes whoever is within {near}: amend inside=WHO", cue.owner)
    elif unmeasured and not run.quiet:
        told = outlook(run, cue.with_trigger(replace(cue.trigger, do=(step,))))
        usable = cue.title in {*run.profile(cue.owner).actions, *(each.name for each in owner.sheet.actions)}
        # An action that has been aimed already would take more names as its targets.
        usable = usable and (cue.scene.moment is not None or cue.target == cue.owner)
        line = f"{quote(owner.name)}: use {quote(cue.title)} WHO" if usable else f"amend {cue.name}=WHO"
        how = f" To play it: {line}" if usable or _is_triggered(run, cue) else ""
        run.remind(f"{owner.name}, {cue.title}: {told}.{how}", cue.owner)
    return found
