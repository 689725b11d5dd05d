"""What a choice would do, in numbers. One that could change nothing has no outlook, and is not offered."""

from collections.abc import Container, Sequence
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from engine.record.action import Save, Step, Trigger
from engine.record.binding import bound, names_in, steps_in
from engine.resolve.core import choosing, counters, knowing
from engine.resolve.core.options import SHARES, Share, shared
from engine.resolve.core.rolls import Roll, judge
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Face, Scene
from engine.rules.meanings import steps_text

_OF_A_ROLL = ("rolled", "about-to-be-hit")


def steps_ahead(run: Run, cue: Cue, steps: tuple[Step, ...]) -> list[Step]:
    """Those that would be taken as things stand, as far as that is known without a die."""
    found: list[Step] = []
    for step in steps:
        if step.when and not knowing.holds(run, cue, step.when):
            found += steps_ahead(run, cue, step.otherwise)
        elif step.then and not (step.damage or step.roll or step.decoy or step.attack):
            found += steps_ahead(run, cue, step.then)
        else:
            found.append(step)
    return found


def ac_gained(run: Run, cue: Cue, steps: list[Step]) -> int:
    """At most: by steps that add to AC, and by the conditions that they give."""
    gained = sum(knowing.dice(run, cue, step.ac).bounds[1] for step in steps if step.ac)
    for given in (step.give for step in steps if step.give):
        if given.condition not in run.profile(cue.scene.who).conditions:
            features = (run.rules.condition(given.condition), *filter(None, [given.effect]))
            adds = (m for each in features for m in each.modifiers if (m.on, m.effect) == ("ac", "add"))
            gained += sum(knowing.number(run, cue, each.value) for each in adds)
    return gained


@lru_cache(maxsize=4096)
def always_matters(trigger: Trigger) -> bool:
    """Whether it has an outlook however things stand: some step is sure, and none is weighed by numbers."""
    weighed = any(_chooses(step) or _softens(step) for step in steps_in(trigger))
    sure = bool(trigger.picks) or _has_a_sure_step(trigger.do)
    return sure and not weighed and trigger.at not in (*_OF_A_ROLL, "damage-rolled")


def _has_a_sure_step(steps: tuple[Step, ...]) -> bool:
    return any(not step.then and (not step.when or _has_a_sure_step(step.otherwise)) for step in steps)


def _chooses(step: Step) -> bool:
    return bool(step.most or step.alter)


def _softens(step: Step) -> bool:
    return bool(step.reduce or step.share or step.resist)


def outlook(run: Run, cue: Cue) -> str | None:
    try:
        steps = steps_ahead(run, cue, cue.trigger.do)
        if cue.trigger.do and not steps and not cue.trigger.picks:
            return None
        scene = cue.scene
        if scene.roll is not None and scene.moment in _OF_A_ROLL:
            return None if scene.roll.test.idle else _of_a_roll(run, cue, steps, scene.roll)
        for step in filter(_chooses, steps):
            if _is_idle(run, cue, step):
                return None
        if scene.moment == "damage-rolled":
            return _of_a_damage_roll(run, cue, steps)
        if any(map(_softens, steps)):
            return _of_damage(run, cue, steps)
    except knowing.Unknown:
        return None
    if run.quiet:
        return ""
    own_spell = scene.spell is not None and scene.who == cue.owner
    return ": ".join(filter(None, ["" if own_spell else scene.about, _in_words(run, cue, steps)]))


def whose_damage(run: Run, cue: Cue) -> int | None:
    """Who is about to be hurt, if the choice's outlook is what it would make of that damage."""
    is_coming = cue.scene.moment == "about-to-take-damage"
    softens = is_coming and any(map(_softens, steps_ahead(run, cue, cue.trigger.do)))
    return cue.scene.who if softens else None


def _is_idle(run: Run, cue: Cue, step: Step) -> bool:
    """There is nobody for it to choose, or it would save an action that is still there."""
    if step.most:
        return not choosing.candidates(run, cue, step)
    if step.alter and step.alter.cost and cue.scene.spell:
        usual, quicker = (counters.left(run, cue.owner, e) for e in (cue.scene.spell.cost, step.alter.cost))
        return bool(usual or not quicker)
    return False


def is_futile(run: Run, cue: Cue) -> bool:
    """Whether, its price aside, it would only bring a warning, or conditions that are wasted."""
    wasted = _wasted_on(run, cue.target) if cue.target and cue.target in run.state.creatures else ()

    def is_lost(step: Step) -> bool:
        save = step.save
        if save is None or step.to or save.damage or save.push or save.failed or save.saved:
            return bool(step.warn)
        return gives_only(save, wasted)

    try:
        steps = [step for step in steps_ahead(run, cue, cue.trigger.do) if not step.forgo]
    except knowing.Unknown:
        return False
    return bool(steps) and all(map(is_lost, steps))


def gives_only(save: Save | None, conditions: Container[str]) -> bool:
    """Whether it is a save that deals no damage, and whose conditions are all among those."""
    if save is None or save.damage or not save.conditions:
        return False
    return all(each.condition in conditions for each in save.conditions)


def is_only_harm(steps: Sequence[Step]) -> bool:
    """Whether they only hurt the one who is hit, or force saves on it."""
    return bool(steps) and _for_the_one_hit(steps) <= {"damage", "save"}


def is_only_a_save(steps: Sequence[Step]) -> bool:
    """Whether they force a save on the one who is hit, and at most give it conditions besides."""
    return _for_the_one_hit(steps) - {"condition"} == {"save"}


def _for_the_one_hit(steps: Sequence[Step]) -> set[str]:
    """What each step brings it. A spell counts as damage if it only harms, a condition with its damage."""

    def kind(step: Step) -> str:
        if step.to:
            return "other"
        if step.cast:
            harms = {"damage", "save", *(["condition"] if any(each.damage for each in step.then) else [])}
            return "damage" if step.then and _for_the_one_hit(step.then) <= harms else "other"
        if step.damage and not step.then:
            return "damage"
        return "save" if step.save else "condition" if step.give else "other"

    return set(map(kind, steps))


def _wasted_on(run: Run, who: int) -> set[str]:
    """The conditions that it cannot have, and those that nothing will end before the next round."""
    creature, round = run[who], run.state.round
    settled = (each for each in creature.conditions if not (each.tied or each.save or each.held))
    lasting = (each.name for each in settled if each.expiry is None or each.expiry.round > round)
    return {*creature.sheet.condition_immune, *lasting}


def worth_rerolling(run: Run, cue: Cue, step: Step) -> list[Face]:
    """The dice furthest below their mean, those of one size together."""
    poor = [each for each in cue.scene.faces if 2 * each.face <= each.sides]
    poor.sort(key=lambda each: 2 * each.face - each.sides)
    return sorted(poor[: knowing.number(run, cue, step.reroll_damage or 0)], key=lambda each: each.sides)


def _of_a_damage_roll(run: Run, cue: Cue, steps: list[Step]) -> str | None:
    rolled = f"{cue.scene.values['damage']} damage"
    if again := next((step for step in steps if step.reroll_damage), None):
        faces = [each.face for each in worth_rerolling(run, cue, again)]
        return f"{rolled}: throws {faces} again" if faces else None
    if any(step.damage_twice for step in steps):
        own = [each for each in cue.scene.faces if each.own]
        could_rise = any(each.face < each.sides for each in own)
        return f"{rolled}: throws {[e.face for e in own]} again, and keeps the better" if could_rise else None
    return f"{rolled}: {_in_words(run, cue, steps)}"


def _in_words(run: Run, cue: Cue, steps: list[Step]) -> str:
    if run.quiet:
        return ""
    told = []
    for step in [Step(remind=cue.trigger.says)] if cue.trigger.says else steps:
        values = {}
        for name in names_in(step) - {"damage", "rolled", "margin"}:
            with suppress(knowing.Unknown):
                values[name] = knowing.value(run, cue, name)
        told.append(_as_it_would_be_rolled(run, cue, bound(step, values)))
    return steps_text(run.rules, told, brief=True)


def joins_the_hit(cue: Cue, step: Step) -> bool:
    """Whether it is damage to the one who is hit, and nothing more."""
    return (
        bool(step.damage) and not step.then and step.to in (None, "other") and cue.target == cue.scene.other
    )


def _as_it_would_be_rolled(run: Run, cue: Cue, step: Step) -> Step:
    if cue.scene.moment == "hit" and "critical" in cue.scene.facts and joins_the_hit(cue, step):
        with suppress(knowing.Unknown):
            dice = knowing.dice(run, cue, step.damage or "").times(run.rules.attacks.critical_dice)
            return replace(step, damage=str(dice))
    return step


def _of_a_roll(run: Run, cue: Cue, steps: list[Step], roll: Roll) -> str | None:
    if bonus := ac_gained(run, cue, steps):
        return f"{roll.total} would miss" if roll.turns_with(-bonus) else None
    adds = [knowing.dice(run, cue, step.add).bounds for step in steps if step.add]
    if adds and roll.outcome is not None and not any(step.reroll for step in steps):
        lowest, highest = (sum(each) for each in zip(*adds, strict=True))
        if not (roll.turns_with(lowest) or roll.turns_with(highest)):
            return None
    if not adds and any(step.reroll for step in steps) and _is_hopeless(roll):
        return None
    if run.simulated:
        return ""
    return ": ".join(filter(None, [_as_it_stands(run, cue, roll), _in_words(run, cue, steps)]))


def _as_it_stands(run: Run, cue: Cue, roll: Roll) -> str:
    test = roll.test
    whose = "" if test.who == cue.owner else f"{run[test.who].name}'s "
    stands = f"{whose}{roll.total} against {test.against}" if roll.total and test.against else ""
    stands = " for ".join(filter(None, [stands, test.cause]))
    if test.risk and test.risk.words:
        return f"{stands} ({test.risk.words})".strip()
    if test.kind == "concentration" and (held := run[test.who].concentration):
        return f"{stands} on {held.spell}"
    return stands


def _is_hopeless(roll: Roll) -> bool:
    """Whether it would fail whatever its dice showed."""
    test = roll.test
    if test.named("fail"):
        return True
    if roll.outcome is None or roll.succeeded or roll.natural is None or test.dc is None:
        return False
    best = test.sides + test.flat + sum(dice.bounds[1] for _, dice in test.bonus_dice)
    return judge(test, test.sides, best) in ("miss", "failure")


def unresisted(run: Run, cue: Cue) -> list[str]:
    """The types of the coming damage against which it has no defence."""
    profile, facts = run.profile(cue.scene.who), cue.scene.facts
    stated = {e.type for e in (*profile.sheet.resist, *profile.sheet.immune) if not (e.unless or e.note)}
    others = facts - set(run.rules.damage.types)
    return [
        kind
        for kind in run.rules.damage.types
        if kind in facts and kind not in stated
        if not any(
            e.modifier.effect in ("resist", "immune") for e in profile.find("damaged", {*others, kind})
        )
    ]


def _taken(scene: Scene, cut: int, share: Share, resisted: list[str]) -> int:
    """Of the coming damage, with so much more taken off."""
    if scene.foresee and (taken := scene.foresee(scene.reduced + cut, share, resisted)) is not None:
        return taken
    coming = max(0, scene.values["damage"] - scene.reduced)
    quarters = SHARES[shared(share, "halve") if resisted else share]
    if "save" in scene.facts:
        return max(0, coming * quarters // 4 - cut)
    return max(0, coming - cut) * quarters // 4


def _of_damage(run: Run, cue: Cue, steps: list[Step]) -> str | None:
    scene, share = cue.scene, cue.scene.share
    cuts = [knowing.dice(run, cue, step.reduce).bounds for step in steps if step.reduce]
    resisted = unresisted(run, cue) if any(step.resist for step in steps) else []
    for step in steps:
        share = shared(share, step.share) if step.share else share
    before = _taken(scene, 0, scene.share, [])
    most, least = (_taken(scene, sum(cut[end] for cut in cuts), share, resisted) for end in (0, 1))
    if least == before:
        return None
    told = f"{before} → {most if most == least else f'between {least} and {most}'} damage"
    if run.quiet or not cuts:
        return told
    taken_off = " + ".join(str(knowing.dice(run, cue, step.reduce)) for step in steps if step.reduce)
    return f"{told} ({cue.trigger.says or f'less {taken_off}'})"
