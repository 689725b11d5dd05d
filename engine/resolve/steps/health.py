"""Steps that hurt, heal, spare and kill."""

from msgspec.structs import replace

from engine.record.action import Damage, Step
from engine.record.events import HealthSet
from engine.resolve.attacks.strikes import MATERIALS
from engine.resolve.core import knowing, stats
from engine.resolve.core.options import shared
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Scene
from engine.resolve.core.triggers import StepTaker, fire, take_steps
from engine.resolve.effects import damage, damage_rolls, dying, healing
from engine.resolve.effects.damage import Harm


def _rolled(run: Run, cue: Cue, formula: str | None, who: int) -> tuple[int, str]:
    """The total, and its working with the feature's name."""
    title = f"{run[who].name}, {cue.called}"
    dice, roller = knowing.dice(run, cue, formula or 0), None if cue.conditions else cue.owner
    total, working = run.roll(cue.key(cue.scene.key), dice, title, roller)
    return total, f"{cue.called} {working}".strip()


def _damage(run: Run, cue: Cue, step: Step, who: int) -> None:
    if run[who].dead:
        return
    part, origin = (
        Damage(str(knowing.dice(run, cue, step.damage or 0)), step.type or cue.scene.damage_type),
        cue.origin,
    )
    title, roller = f"{run[who].name}, {cue.called}", None if cue.conditions else cue.owner
    harm = damage_rolls.roll_once(run, cue, [part], title, roller)
    harm = Harm(harm.amounts, f"{cue.called} {harm.working}".strip())
    # What a weapon deals on a miss gets past whatever the weapon does.
    materials = MATERIALS & cue.scene.facts if cue.scene.damage_type and not step.type else set()
    facts = (
        origin.damage_facts | materials | {damage.EFFECT, *([damage.UNSTOPPABLE] if step.unstoppable else [])}
    )
    dealt = damage.hurt(run, who, harm, origin.source, facts)
    take_steps(run, cue.at(who, {"damage": dealt}), step.then)


def _heal(run: Run, cue: Cue, step: Step, who: int) -> None:
    creature = run[who]
    unhurt = creature.health.hp == stats.max_hp(run.profile(who), creature) and not creature.health.taken
    if not (creature.dead or (unhurt and cue.scene.moment is not None)):
        dice, roller = knowing.dice(run, cue, step.heal or 0), None if cue.conditions else cue.owner
        rolls = healing.roll_healing(
            run, cue.key(cue.scene.key), dice, f"{creature.name}, {cue.called}", roller, [who]
        )
        amount, working = rolls[who]
        if step.out_of:
            left = knowing.number(run, cue, step.out_of) - sum(cue.scene.shared_out)
            portion = run.options.portions.get(who)
            amount = min(amount, left, portion or run.options.amount or left)
            if portion and amount < portion:
                run.warn(f"{cue.called} can give {creature.name} only {amount} of the {portion}.", who)
            cue.scene.shared_out.append(amount)
        origin = cue.origin if cue.scene.moment is None else None
        healing.heal(
            run, who, amount, cue.origin.source or who, f"{cue.called} {working}".strip(), "full", origin
        )


def _temp_hp(run: Run, cue: Cue, step: Step, who: int) -> None:
    if not run[who].dead:
        healing.give_temp_hp(run, who, *_rolled(run, cue, step.temp_hp, who), cue.origin.name)


def _stay(run: Run, cue: Cue, step: Step, who: int) -> None:
    """At 0 it goes down, with no death saves failed and no massive damage."""
    who, hp = cue.scene.who, knowing.number(run, cue, step.stay or 0)
    hp = min(hp, stats.max_hp(run.profile(who), run[who]) or hp)
    cue.scene.settled = True
    if hp > 0:
        run.emit(HealthSet(who, replace(run[who].health, hp=hp, status="up", successes=0)))
        run.say(f"{run[who].name} stays up with {hp} HP", who)
    elif run[who].health.status == "up":
        dying.go_down(run, who)


def _is_warded(run: Run, cue: Cue, who: int) -> bool:
    """A death that follows from dropping to 0 HP is the damage's doing, and has had its own moment."""
    if "slain" not in run.heard or cue.scene.moment == "dropping":
        return False
    scene = fire(run, Scene("slain", who, cue.origin.source, cue.origin.damage_facts, f"slain:{who}"))
    if scene.settled:
        run.say(f"{scene.stopped_by} stops {cue.title}", who)
    return scene.settled


def _die(run: Run, cue: Cue, step: Step, who: int) -> None:
    if not run[who].dead and not _is_warded(run, cue, who):
        dying.die(run, who, f" ({cue.title})")
    if cue.scene.moment == "dropping" and who == cue.scene.who:
        cue.scene.settled = True


def _drop(run: Run, cue: Cue, step: Step, who: int) -> None:
    if run[who].health.status == "up":
        damage.reduce_to_nothing(run, who, cue.owner)


def _stabilise(run: Run, cue: Cue, step: Step, who: int) -> None:
    if run[who].health.status == "down":
        # One who never began to die has not been saved from it.
        dying.stabilise(run, who, "makes no death saves" if cue.scene.moment == "dropping" else "is stable")


def _reduce(run: Run, cue: Cue, step: Step, who: int) -> None:
    amount, working = _rolled(run, cue, step.reduce, cue.owner)
    cue.scene.reduced += max(0, amount)
    if working != cue.called:
        run.say(f"{amount} is stopped · {working}", cue.owner)


def _share(run: Run, cue: Cue, step: Step, who: int) -> None:
    cue.scene.share = shared(cue.scene.share, step.share or "full")
    if not cue.trigger.choice:
        run.say(f"{run[cue.owner].name} has {cue.title}", cue.owner)


STEPS: dict[str, StepTaker] = {
    "damage": _damage,
    "heal": _heal,
    "temp_hp": _temp_hp,
    "stay": _stay,
    "die": _die,
    "stabilise": _stabilise,
    "drop": _drop,
    "reduce": _reduce,
    "share": _share,
}
