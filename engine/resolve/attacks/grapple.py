"""Grapples, shoves and escapes. A `hold` is a contest and a `save` is not. A wrestler picks an effect."""

from msgspec.structs import replace

from engine.errors import Refusal
from engine.record.action import Action
from engine.record.binding import steps_in
from engine.record.creature import Condition
from engine.record.events import Used
from engine.resolve.attacks import strikes
from engine.resolve.core import (
    checks,
    conditions,
    d20,
    economy,
    marks,
    saving,
    scores,
    sight,
    stats,
    targeting,
    triggers,
)
from engine.resolve.core.conditions import GRAPPLED
from engine.resolve.core.options import Options
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Scene
from engine.resolve.effects import afflict
from engine.resolve.placing import forced, mounts, movement
from engine.rules import rule_text
from engine.terms import ABILITIES, SQUARE_FEET
from engine.text import listed

RESTRAINED = "restrained"
OUTCOMES = ("restrain", "prone", "push")
_TRIED = "tried-escape"


def grapple(
    run: Run, actor: int, target: int, outcome: str | None, options: Options, paid: bool = False
) -> None:
    """`outcome` is one of `OUTCOMES`. With none it is a plain hold, or in wrestling the winner's choice."""
    if actor == target:
        raise Refusal(f"{run[actor].name} cannot grapple or shove itself.")
    wrestling = run.rules.grapple.style == "wrestle"
    verb = "shoves" if outcome in ("prone", "push") and not wrestling else "grapples"
    run.announce(f"{run[actor].name} {verb} {run[target].name}", actor, target)
    if not paid:
        economy.pay_attack(run, actor)
    _warn_of_size_and_reach(run, actor, target)
    if outcome == "restrain" and not wrestling:
        run.warn("In these rules a grapple does not restrain.", actor)
    if _is_stopped(run, actor, target, "shove" if verb == "shoves" else "grapple"):
        return
    if run.rules.grapple.style == "save":
        margin = int(not _saves(run, actor, target, outcome, options))
    elif not wrestling and run.profile(target).incapacitated:
        margin = 1
    else:
        margin = _contest(run, actor, run.rules.grapple.attacker, target, run.rules.grapple.defender, options)
    if margin > 0:
        if outcome is None and wrestling:
            outcome, _ = run.choose(
                f"grapple:{actor}", f"{run[actor].name} wins. Which effect?", OUTCOMES, actor
            )
        _win(run, actor, target, outcome)
    elif margin < 0 and wrestling and not run[target].dead:
        _lock_together(run, actor, target)


def _is_stopped(run: Run, actor: int, target: int, name: str) -> bool:
    """It has no attack roll, so it comes to the moments of an action."""
    named = f"named:{name}"
    if "affected" in run.heard:
        scene = Scene("affected", target, actor, {named, "harmful"}, "affected", about=name.title())
        if triggers.fire(run, scene).settled:
            run.say(f"{scene.stopped_by} stops the {name}", target)
            return True
    if "using" in run.heard:
        triggers.fire(run, Scene("using", actor, facts={named}, key=f"using:{actor}"))
    return False


def _abilities(run: Run, actor: int) -> tuple[str, ...]:
    """Its DC has the best of these."""
    profile = run.profile(actor)
    nimble = "dextrous-attacks" in profile.tags or strikes.skill_with(
        profile, strikes.unarmed(run.rules), "finesse"
    )
    return ("str", "dex") if nimble else ("str",)


def _dc(run: Run, actor: int) -> int:
    numbers = run.profile(actor).numbers
    return run.rules.save_dcs.base + max(numbers[each] for each in _abilities(run, actor)) + numbers["prof"]


def _saves(run: Run, actor: int, target: int, outcome: str | None, options: Options) -> bool:
    """With the ability named, or else with its best."""
    facts = {"maneuver", *([outcome] if outcome == "prone" else [] if outcome == "push" else [GRAPPLED])}
    abilities = [each for each in ABILITIES if each in options.picks] or run.rules.grapple.saves
    theirs = replace(options.aside(), advantage=options.advantage, disadvantage=options.disadvantage)
    theirs.cover = {None: sight.NO_COVER}
    scores.require_on_screen(run, actor, _abilities(run, actor), "The DC")
    tests = [
        saving.save_test(run, target, each, _dc(run, actor), theirs, facts=facts, source=actor)
        for each in abilities
    ]
    test = max(tests, key=lambda each: (not each.named("fail"), each.flat))
    if run.stakes is not None:
        run.stakes.append(d20.stake(run, test))
    return saving.saving_throw(run, test, f"grapple:{target}").succeeded


def _lock_together(run: Run, loser: int, other: int) -> None:
    _hold(run, loser, other, GRAPPLED)
    afflict.afflict_unless_immune(run, loser, Condition(GRAPPLED, source=other, held=True))


def _contest(
    run: Run, actor: int, ours: tuple[str, ...], other: int, theirs: tuple[str, ...], options: Options
) -> int:
    uses = checks.best_of(run, actor, ours), checks.best_of(run, other, theirs)
    return checks.contest(run, actor, uses[0], other, uses[1], options, {"maneuver"})


def _warn_of_size_and_reach(run: Run, actor: int, target: int) -> None:
    if stats.size_gap(run[target], run[actor]) > run.rules.grapple.size_gap:
        run.warn(f"{run[target].name} is too large for {run[actor].name} to grapple or shove.", actor, target)
    targeting.check(run, actor, [target], targeting.Needs(SQUARE_FEET, harmful=True), run.options)


def _win(run: Run, actor: int, target: int, outcome: str | None) -> None:
    if outcome == "prone":
        if movement.PRONE in run.profile(target).conditions:
            mounts.unsettle(run, target)
        afflict.afflict_unless_immune(run, target, Condition(movement.PRONE))
    elif outcome == "push":
        _push(run, actor, target)
    elif outcome is None:
        _hold(run, actor, target, GRAPPLED)
    else:
        conditions.release(run, actor, target)
        _hold(run, actor, target, RESTRAINED)
        if target in conditions.captives(run, actor):
            afflict.afflict(run, actor, Condition(conditions.RESTRAINING, against=target))


def _hold(run: Run, holder: int, captive: int, name: str) -> None:
    dc = _dc(run, holder) if run.rules.grapple.style == "save" else None
    afflict.afflict_unless_immune(run, captive, Condition(name, source=holder, held=True, escape_dc=dc))
    afflict.follow_to_the_ground(run, holder, captive)


def _push(run: Run, actor: int, target: int) -> None:
    """A wrestler pushes a square for each point of Strength modifier, and pays for each in movement."""
    feet = run.rules.grapple.push
    if run.rules.grapple.style == "wrestle":
        feet *= max(0, run[actor].sheet.mod("str"))
        if run.in_combat:
            feet = min(feet, stats.movement_left(run.profile(actor), run[actor]))
        movement.spend(run, actor, feet)
    if feet:
        forced.push(run, target, actor, feet)
    else:
        run.say(f"{run[actor].name} lacks the Strength or the movement to push", actor)


def escape(
    run: Run, who: int, outcome: str | None, dc: int | None, options: Options, only_grapple: bool = False
) -> None:
    """Break a hold. A restrained wrestler who wins may take an `outcome` instead of its freedom.

    In wrestling a try at the grapple is free, and one at a restraint takes the action.
    """
    holds = [
        each
        for each in run[who].conditions
        if each.held or each.escape_dc or each.name in (GRAPPLED, RESTRAINED)
    ]
    if not holds:
        raise Refusal(f"{run[who].name} is not grappled or restrained.")
    grapples = [each for each in holds if each.name == GRAPPLED]
    if only_grapple and not grapples:
        raise Refusal(f"{run[who].name} is not grappled. To escape a restraint: escape")
    has_free_try = bool(grapples) and run.rules.grapple.style == "wrestle" and _has_free_try(run, who)
    apart = [each for each in holds if each.name == RESTRAINED and each.during != GRAPPLED]
    if only_grapple or (has_free_try and not (apart or outcome)):
        holds = grapples
    if dc is None and not (holds := [each for each in holds if not _allows_no_check(run, each)]):
        run.warn(f"By the rules no check frees {run[who].name} from that. To roll anyway: escape DC", who)
        return
    hold = max(holds, key=lambda each: (each.name == RESTRAINED, each.source is not None))
    rule, holder = run.rules.grapple, hold.source
    is_free = rule.style == "wrestle" and hold.name == GRAPPLED
    run.announce(f"{run[who].name} tries to escape{' the grapple, for free' if is_free else ''}", who, holder)
    run.note_use(Used(who, "Escape", "general"))
    if not is_free:
        economy.pay(run, who, "action")
        if has_free_try and options.cost is None:
            command = "amend instead escape grapple"
            told = "A try at the restraint takes the action. For the free one at the grapple"
            run.remind(f"{told}: {command}", who, offer=command)
    elif run.in_combat and options.cost != "free":
        if not has_free_try:
            run.warn(f"{run[who].name} has one free try at ending a grapple, as its turn begins.", who)
        marks.mark(run, who, _TRIED)
    dc = hold.escape_dc if dc is None else dc
    if dc is None and holder is not None and rule.style == "save":
        dc = _dc(run, holder)
    if dc is None and holder is not None:
        margin = _contest(run, who, rule.defender, holder, rule.attacker, options)
        free = margin > 0
        if margin < 0 and rule.style == "wrestle" and hold.name == RESTRAINED:
            _lock_together(run, who, holder)
    else:
        facts = {"escape"} if hold.name == GRAPPLED or hold.held else set()
        test = checks.check_test(run, who, checks.best_of(run, who, rule.defender), dc, options, facts=facts)
        result = checks.make_check(run, test)
        d20.verdict(run, result, "the escape DC is unknown")
        free = result.succeeded
    if free and outcome and holder is not None:
        _win(run, who, holder, outcome)
    elif free and is_free and apart and holder is not None:
        _end_only_the_grapple(run, who, holder)
        _end_only_the_grapple(run, holder, who)
    elif free:
        conditions.remove(run, who, lambda each: each in holds and each.source == holder)
        if holder is not None:
            conditions.release(run, holder, who)
        if hold.held and holder is not None and rule.style == "wrestle" and hold.name == RESTRAINED:
            instead = listed([f"amend {each}" for each in OUTCOMES], "or")
            run.remind(f"{run[who].name} may turn on {run[holder].name} instead: {instead}", who, holder)
    if is_free and not run[who].spent.get("action") and RESTRAINED in run.profile(who).conditions:
        run.remind(f"{run[who].name} may still spend its action on the restraint: escape", who)


def _end_only_the_grapple(run: Run, who: int, other: int) -> None:
    """It is first made no part of the hold, or the restraint would end with it."""
    for each in run[who].conditions:
        if (each.name, each.source) == (GRAPPLED, other):
            conditions.change(run, who, each, replace(each, held=False))
    conditions.remove(run, who, lambda each: (each.name, each.source) == (GRAPPLED, other))


def _allows_no_check(run: Run, hold: Condition) -> bool:
    """A restraint that is no part of a grapple, from a stat block or a spell whose text has no check."""
    source = run.state.creatures.get(hold.source or 0)
    if hold.name != RESTRAINED or hold.held or hold.escape_dc or source is None:
        return False
    if hold.spell:
        spell = run.referee.spell(hold.spell, source.sheet.edition)
        return spell is not None and rule_text.has_no_check(spell)
    actions = [each for each in source.sheet.actions if _restrains(each)]
    return bool(actions) and all(map(rule_text.has_no_check, actions))


def _restrains(action: Action) -> bool:
    saves = (action.save, action.attack and action.attack.save)
    given = [each for part in (action.attack, *saves) if part for each in part.conditions]
    given += [step.give for step in steps_in(action) if step.give]
    return any(each.condition == RESTRAINED and not (each.during or each.escape_dc) for each in given)


def _has_free_try(run: Run, who: int) -> bool:
    creature = run[who]
    begun = _TRIED in creature.turn.marks or creature.turn.moved_feet or creature.spent.get("action")
    return who == run.state.active and not begun


def let_go(run: Run, holder: int, captive: int | None) -> None:
    def clings(each: Condition) -> bool:
        return each.source == holder and each.effect is not None and each.effect.carrier == "bearer"

    latched = [each.id for each in run.state.fighters if any(map(clings, each.conditions))]
    held = [who for who in (*conditions.captives(run, holder), *latched) if captive in (None, who)]
    if not held:
        raise Refusal(
            f"{run[holder].name} is not holding {'anyone' if captive is None else run[captive].name}."
        )
    for who in held:
        run.announce(f"{run[holder].name} lets go of {run[who].name}", holder, who)
        conditions.remove(run, who, clings)
        conditions.release(run, holder, who)
