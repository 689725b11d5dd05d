"""What an action that is described as data does to its targets: a stat block's, or a spell's effect."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.dice import parse_dice
from engine.errors import Refusal
from engine.record.action import Action, Damage, Feature
from engine.record.binding import steps_in
from engine.record.creature import Condition
from engine.record.picks import picked
from engine.resolve.actions import tactics
from engine.resolve.attacks import attack_action, leaping
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import (
    knowing,
    own_picks,
    stats,
    targeting,
    triggers,
)
from engine.resolve.core.options import Options
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Origin, Scene, cue_of
from engine.resolve.effects import afflict, damage, damage_rolls, dying, healing, pools, save_effects
from engine.resolve.effects.save_effects import ANY_TYPE
from engine.rules.meanings import obstacle_text
from engine.text import slug


def deals_damage(action: Action) -> bool:
    saves = filter(None, (action.save, *(step.save for step in steps_in(action))))
    parts = (action, action.attack, *saves, *steps_in(action))
    return any(each and each.damage for each in parts)


def needs_of(run: Run, action: Action, path: bool = True) -> targeting.Needs:
    harmful = action.needs_target or _disables(run, action)
    return targeting.Needs(action.within, action.sees, harmful, action.area, path)


def play(
    run: Run,
    action: Action,
    targets: Sequence[int],
    origin: Origin,
    options: Options,
    strike: Strike | None = None,
) -> bool:
    """An action's effects. Those that help and name nobody fall on the actor. Returns whether it landed."""
    actor = origin.source
    assert actor is not None
    if options.area is not None and action.whose != "anyone":
        targets = [who for who in targets if triggers.is_among(run, action.whose, actor, who)]
    if not targets and options.area is not None:
        run.say(f"{action.name} catches nobody", actor)
        return False
    if not targets and (action.needs_target or action.area or _disables(run, action)):
        if action.area is None and not origin.tied:
            raise Refusal(f"Name a target for {action.name}.")
        run.remind(f"{action.name} has no target yet. {action.reminder or action.text}".strip(), actor)
        return False
    if targets and not (action.attack or action.routines):
        targeting.check(run, actor, targets, needs_of(run, action, path=origin.slot is None), options)
        options = targeting.for_saves(run, actor, action.area, options)
    triggers.find_reactors(run, targets)
    if action.picks:
        pick = pick_for(run, action, origin, targets)
        strike = strike and replace(strike, attack=picked(strike.attack, pick, action.picks))
        action = picked(action, pick, action.picks)
    for who in dict.fromkeys(targets or [actor]) if action.needs and not run.quiet else ():
        _warn_of_what_it_needs(run, action, who, origin)
    aimed_at, spared = targets, set()
    if targets and (action.only or "affected" in run.heard or run.options.reactions):
        spared = {who for who in dict.fromkeys(targets) if not _lands_on(run, action, who, origin, options)}
        targets = [who for who in targets if who not in spared]
        if spared and not targets:
            return False
    if action.pool and not (targets := pools.covered(run, action, targets, origin)):
        return False
    landed, lent = True, run.lent
    if action.modifiers:
        run.lend(
            actor, Condition(slug(action.name), source=actor, effect=Feature(modifiers=action.modifiers))
        )
    if action.attack:
        strike = replace(strike or Strike(action.name, action.attack), origin=origin)
        shots = [nth_target(targets, n) for n in range(max(action.shots, len(targets)))]
        if action.attack.leaps:
            shots, hits = leaping.volley(run, actor, shots, strike, options)
        else:
            hits = attack_action.volley(run, actor, shots, strike, options)
        landed = any(hits)
        if options.variants:
            struck = [who for who, hit in zip(shots, hits, strict=True) if hit]
            _saves_of_variants(run, action, struck, origin, options)
    if action.damage:
        _certain_damage(run, action, aimed_at, origin, options, spared)
    if action.save:
        for struck in _by_bolt(action, targets):
            if alive := [who for who in struck if action.shots == 1 or not run[who].dead]:
                save_effects.save_effect(run, alive, action.save, origin, options)
    helps = action.healing or action.temp_hp or action.stabilises or action.conditions or action.do
    if helps:
        _benefits(run, action, list(dict.fromkeys(targets)) or [actor], origin, options)
    if action.modifiers:
        run.lent = lent
    resolved = action.needs_target or action.routines or helps
    text = action.reminder or ("" if resolved else action.text)
    if landed and text:
        run.remind(f"{action.name}: {text}", actor)
    return landed


def nth_target(targets: Sequence[int], n: int) -> int:
    return targets[min(n, len(targets) - 1)]


def _by_bolt(action: Action, targets: Sequence[int]) -> list[list[int]]:
    """All save at once, unless it has several shots. The last one named takes those that are left."""
    if action.shots == 1 or action.attack:
        return [list(dict.fromkeys(targets))]
    return [[nth_target(targets, n)] for n in range(max(action.shots, len(targets)))]


def pick_for(run: Run, action: Action, origin: Origin, targets: Sequence[int]) -> str:
    """The one named, or else the first usual one whose fact holds, or else the GM's answer."""
    assert origin.source is not None
    cue = cue_of(origin, next(iter(targets), origin.source))
    # One that is named is played, so that its refusal says what these rules have instead.
    picks = (
        tactics.open_picks(run.rules, action) if run.options.picks.isdisjoint(action.picks) else action.picks
    )
    return own_picks.pick_of(run, cue, picks, action.usual)


def _warn_of_what_it_needs(run: Run, action: Action, who: int, origin: Origin) -> None:
    with suppress(knowing.Unknown):
        if unmet := knowing.unmet(run, cue_of(origin, who), action.needs):
            told = obstacle_text(run.rules, unmet)
            whom = "now" if who == origin.source else f"on {run[who].name}"
            run.warn(f"By the rules, {action.name} cannot be used {whom} ({told}).", who)


def _lands_on(run: Run, action: Action, who: int, origin: Origin, options: Options) -> bool:
    """Unless it is not a creature that this can affect, or some trigger wards it."""
    cue, name = cue_of(origin, who), run[who].name
    try:
        unmet = None if ANY_TYPE in options.ignore else knowing.unmet(run, cue, action.only)
    except knowing.Unknown as unknown:
        knowing.leave_to_the_gm(run, cue, unknown)
        unmet = None
    if unmet:
        told = f"{action.name} does not affect {name} ({obstacle_text(run.rules, unmet)})"
        # An area is expected to pass over some of those in it.
        if action.area:
            run.say(told, who)
        else:
            run.warn(f"{told}. To overrule that: amend ignore={ANY_TYPE}", who)
        return False
    if run.simulated and "affected" not in run.heard_of[who]:
        return True
    darts = bool(action.damage and action.shots > 1)
    so = {
        "darts": darts,
        "damaging": deals_damage(action),
        "attack": action.attack is not None,
        "harmful": action.needs_target,
        "area": action.area is not None,
        "line": action.area is not None and action.area.shape == "line" and not action.area.wall,
    }
    facts, values = {*origin.damage_facts, *filter(so.get, so)}, origin.levels
    scene = Scene(
        "affected", who, origin.source, facts, "darts" if darts else "affected", values, action.name
    )
    if triggers.fire(run, scene).settled:
        run.say(f"{scene.stopped_by} stops {action.name}", who)
    return not scene.settled


def _saves_of_variants(
    run: Run, action: Action, hit: Sequence[int], origin: Origin, options: Options
) -> None:
    """A Charge that was chosen for its damage brings the trait's save too."""
    if action.attack is None or origin.source is None:
        return
    chosen = options.variants.intersection(slug(variant.name) for variant in action.attack.variants)
    for trait in run[origin.source].sheet.actions:
        if trait.save and trait.cost == "free" and slug(trait.name.partition(" (")[0]) in chosen:
            for who in (who for who in hit if not run[who].dead):
                save_effects.rider(
                    run, who, trait.save, cue_of(origin, who), options.aside(), run.key(f"variant:{who}")
                )


def _disables(run: Run, action: Action) -> bool:
    rule = run.rules.condition
    for each in action.conditions:
        for name in (each.condition, *rule(each.condition).implies):
            if rule(name).incapacitates:
                return True
    return False


def _certain_damage(
    run: Run, action: Action, targets: Sequence[int], origin: Origin, options: Options, spared: set[int]
) -> None:
    """Damage with no roll to land it. Darts go round the targets, and those at one target roll together."""
    darts = [targets[n % len(targets)] for n in range(action.shots)] if action.shots > 1 else list(targets)
    for who in dict.fromkeys(darts):
        count = darts.count(who)
        if who in spared:
            continue
        each = [(parse_dice(part.dice), part.type) for part in action.damage]
        parts = [Damage(str(dice.times(count).plus(dice.flat * (count - 1))), kind) for dice, kind in each]
        title = f"{action.name} at {run[who].name}" if count < len(darts) else action.name
        harm = damage.roll_harm(run, f"certain:{who}", parts, title, origin.source)
        harm = damage_rolls.as_bent(run, harm, origin.source, who, origin.damage_facts, f"certain:{who}")
        facts = {
            *options.facts,
            *origin.damage_facts,
            damage.EFFECT,
            *(["darts"] if action.shots > 1 else []),
        }
        damage.hurt(run, who, harm, origin.source, facts, options.shares.get(who, "full"))


def _divided(run: Run, rolls: dict[int, tuple[int, str]]) -> dict[int, tuple[int, str]]:
    """One amount for all. Each takes what it lacks, in the order that they were named."""
    left, shares = max(amount for amount, _ in rolls.values()), {}
    for who in rolls:
        health, limit = run[who].health, stats.max_hp(run.profile(who), run[who])
        amount = min(left, health.taken if health.hp is None else (limit or 0) - health.hp)
        left -= amount
        shares[who] = (amount, f"{left} left to share")
    return shares


def _only_strikes_round_its_actor(action: Action) -> bool:
    """It has no other use for targets, so any that are named are those who are near."""
    others = [step for step in action.do if step.to != "self"]
    is_aimed = action.needs_target or action.healing or action.temp_hp or action.conditions
    near = (step.within is not None and not step.most and step.around != "other" for step in others)
    return bool(others) and not is_aimed and all(near)


def _benefits(run: Run, action: Action, targets: Sequence[int], origin: Origin, options: Options) -> None:
    actor = origin.source
    if action.healing:
        rolls = healing.roll_healing(run, "healing", parse_dice(action.healing), action.name, actor, targets)
        for who, (amount, working) in (_divided(run, rolls) if action.divided else rolls).items():
            healing.heal(run, who, amount, actor, working, options.shares.get(who, "full"), origin, "healing")
        healing.tell_of_gifts(run, "healing", origin)
    if action.temp_hp:
        amount, working = healing.roll_temp_hp(run, "temp", parse_dice(action.temp_hp), action.name, actor)
        for who in targets:
            healing.give_temp_hp(run, who, amount, working, origin.name)
    for who in targets if action.stabilises else ():
        if run[who].health.status == "down":
            dying.stabilise(run, who)
        else:
            run.warn(f"{run[who].name} is not dying.", who)
    for condition in action.conditions:
        for who in targets:
            afflict.inflict(run, who, condition, cue_of(origin, who))
    shared_out: list[int] = []
    bursts: dict[object, tuple[dict[str, int], str]] = {}
    if action.do and not (action.attack or action.damage):
        targets = [*targets, *[targets[-1]] * (action.shots - len(targets))]
    steps = action.do
    if actor is not None and targets != [actor] and _only_strikes_round_its_actor(action):
        own = [step for step in steps if step.to == "self"]
        triggers.take_steps(run, cue_of(origin, actor, Scene(None, actor, key="do:own")), own)
        steps = tuple(replace(step, to=None, within=None) for step in steps if step.to != "self")
    for who in targets if action.do else ():
        cue = cue_of(origin, who, Scene(None, who, key=f"do:{who}", shared_out=shared_out, bursts=bursts))
        triggers.take_steps(run, replace(cue, several=action.area is not None), steps)
        # Those find their own creatures, however many the action has been aimed at.
        steps = tuple(step for step in steps if step.to not in ("captives", "inside"))
