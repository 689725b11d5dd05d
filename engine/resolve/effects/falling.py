"""Falls."""

from engine.dice import parse_dice
from engine.record.action import Damage
from engine.record.creature import Condition
from engine.record.state import State
from engine.resolve.core import stats, triggers
from engine.resolve.core.profile import Profile
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Scene
from engine.resolve.effects import afflict, damage
from engine.resolve.placing import carrying
from engine.text import quote


def fall(run: Run, who: int, feet: int) -> None:
    rule = run.rules.falling
    run.fallen += (who,)
    run.announce(f"{run[who].name} falls {run.state.unit.show(feet)}", who)
    scene = Scene("falling", who, key=f"falling:{who}", values={"feet": feet})
    if "falling" in run.heard and triggers.fire(run, scene).settled:
        run.say(f"{run[who].name} lands unhurt ({scene.stopped_by})", who)
        return
    steps = min(feet // rule.every, rule.max_steps)
    if not steps:
        return
    each = parse_dice(rule.damage)
    dice = each.times(steps).plus(each.flat * (steps - 1))
    harm = damage.roll_harm(run, f"fall:{who}", [Damage(str(dice), rule.type)], "The fall", None)
    dealt = damage.hurt(run, who, harm, None, {damage.EFFECT, "falling"}, run.options.shares.get(who, "full"))
    if levels := rule.condition and min(feet // rule.condition_every, rule.condition_max):
        afflict.afflict_unless_immune(run, who, Condition(rule.condition, levels))
    if dealt and rule.lands and rule.lands not in run.profile(who).conditions:
        afflict.afflict_unless_immune(run, who, Condition(rule.lands))
    if dealt and run.rules.poise.enabled and not run[who].dead:
        afflict.use_up(run, who, "poise", dealt)


def tell_of_fliers(run: Run, before: State) -> None:
    """Those that could stay up before this command, and now cannot. Only the GM knows who is in the air."""
    for who, was in before.creatures.items():
        now = run.state.creatures.get(who)
        if now is None or now is was or now.out_of_play or who in run.fallen:
            continue
        if _stays_up(run.referee.profile(was)) and not _stays_up(run.profile(who)):
            if carrying.is_a_passenger(run.state, who):
                continue
            run.remind(f"If {now.name} is aloft it falls: fall {quote(now.name)} FEET", who)


def _stays_up(profile: Profile) -> bool:
    if "fly" not in stats.speeds(profile):
        return False
    flies = stats.speed(profile, "fly") and profile.tags.isdisjoint(profile.rules.falling.grounds)
    return bool(flies or profile.number("hover", 0))
