"""Opportunity attacks: who may make one, and making it."""

from collections.abc import Collection
from functools import lru_cache

from engine.resolve.attacks import attack, strikes
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import counters, economy, hands, offers, position, sight, targeting
from engine.resolve.core.options import Options
from engine.resolve.core.profile import Profile
from engine.resolve.core.run import Run
from engine.resolve.placing.movement import DISENGAGED
from engine.rules.schema import Rules
from engine.terms import SQUARE_FEET


def _counter(run: Run) -> str:
    return "opportunity" if run.rules.opportunity.returns == "round" else "reaction"


def threatened_feet(run: Run, who: int) -> int:
    """Its longest reach."""
    return _longest_reach(run.profile(who), tuple(hands.dropped(run, who)))


@lru_cache(maxsize=1024)
def _longest_reach(profile: Profile, dropped: tuple[str, ...]) -> int:
    return max(_reach(profile, each) for each in strikes.melee(profile, dropped))


def _reach(profile: Profile, strike: Strike) -> int:
    return max(SQUARE_FEET, strikes.reach(profile, strike))


def usual_strike(profile: Profile, feet: int | None, dropped: Collection[str] = ()) -> Strike:
    """The first of its melee attacks that reaches so far."""
    found = strikes.melee(profile, dropped)
    return next((each for each in found if _reach(profile, each) >= (feet or 0)), found[0])


def is_disengaged(run: Run, who: int, flying: bool = False) -> bool:
    """A mount that disengages does so for its rider."""
    mover = position.carrier(run.state, run[who]).id
    if run.profile(mover).number("flyby", 0) >= (1 if flying else 2):
        return True
    return any(DISENGAGED in run.profile(each).conditions for each in (who, mover))


def step_provokes(rules: Rules, reach: int, before: int, after: int) -> bool:
    """Whether a step provokes a foe with this reach, by the feet between them before it and after."""
    triggers = {
        "leaving-reach": before <= reach < after,
        "leaving-adjacent": before <= SQUARE_FEET < after,
        "changing-distance": before <= reach and after != before,
        "strafing": before <= after <= reach,
    }
    return any(triggers.get(name) for name in rules.opportunity.provoked_by)


def can_punish(run: Run, foe: int, provoker: int) -> bool:
    return is_ready(run, foe, provoker) and sight.sees(run, foe, provoker)


def is_ready(run: Run, foe: int, provoker: int) -> bool:
    """Whether `foe` is hostile, has an opportunity attack to spend, and is not charmed out of it."""
    profile = run.profile(foe)
    return (
        run.in_combat
        and run[foe].opposes(run[provoker])
        and not run[foe].lair
        and profile.number("opportunity", 1) > 0
        and not profile.incapacitated
        and not (run.rules.opportunity.needs_action and "no-action" in profile.tags)
        and counters.left(run, foe, _counter(run)) > 0
        and not targeting.bars_to_harm(run, foe, provoker)
    )


def provoke(run: Run, foe: int, provoker: int, why: str) -> None:
    """Offer `foe` its attack, if it can make one. `why` finishes a sentence about the provoker."""
    question = f"use an opportunity attack? {run[provoker].name} {why}."
    if can_punish(run, foe, provoker) and offers.offer(run, foe, "opp", question):
        feet = position.distance(run.state, run[foe], run[provoker])
        strike = usual_strike(run.profile(foe), feet, hands.dropped(run, foe))
        _make(run, foe, provoker, strike, run.options.aside())


def opportunity_attack(run: Run, attacker: int, target: int, strike: Strike, options: Options) -> None:
    """One that the GM declares."""
    if is_disengaged(run, target):
        run.warn(f"{run[target].name} has disengaged, so its movement provokes nobody.", attacker, target)
    if run.profile(attacker).number("opportunity", 1) <= 0:
        run.warn(f"{run[attacker].name} cannot make opportunity attacks just now.", attacker)
    _make(run, attacker, target, strike, options)


def _make(run: Run, attacker: int, target: int, strike: Strike, options: Options) -> None:
    run.say(f"{run[attacker].name} makes an opportunity attack", attacker, target)
    run.reacted.add((attacker, "opp"))
    if strike.attack.reach is None or options.thrown:
        run.warn("An opportunity attack is a melee attack.", attacker)
    if not sight.sees(run, attacker, target):
        run.warn(f"{run[attacker].name} cannot see {run[target].name}.", attacker, target)
    if run.profile(attacker).incapacitated:
        economy.pay(run, attacker, "reaction")
    elif run.in_combat:
        counters.spend(run, attacker, _counter(run))
    attack.attack(run, attacker, target, strike, options, opportunity=True)


def before_a_shot(run: Run, archer: int, target: int, options: Options) -> None:
    """Where ranged attacks provoke: every foe in reach on the map, or a target that the GM says is near."""
    if "ranged-attack" not in run.rules.opportunity.provoked_by:
        return
    for foe in position.foes(run, archer):
        feet = position.distance(run.state, run[archer], run[foe])
        if feet is None and foe == target:
            feet = SQUARE_FEET if options.adjacent else options.distance
        if feet is not None and feet <= threatened_feet(run, foe) and is_up(run, archer):
            provoke(run, foe, archer, "makes a ranged attack")


def is_up(run: Run, who: int) -> bool:
    """Whether it can go on with what it began."""
    return run[who].health.status == "up" and not run.profile(who).incapacitated
