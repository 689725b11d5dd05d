"""Dropping to 0 HP, death saves, and death."""

from msgspec.structs import replace

from engine.record.binding import steps_in
from engine.record.creature import Condition, Health
from engine.record.events import HealthSet, SheetSet
from engine.resolve.core import conditions, d20, saving, triggers
from engine.resolve.core.run import Run
from engine.resolve.effects import forms, reminders
from engine.resolve.placing import mounts


def die(run: Run, who: int, why: str = "") -> None:
    forms.revert(run, who)
    creature = run[who]
    health = creature.health
    run.emit(
        HealthSet(
            who, replace(health, hp=None if health.hp is None else 0, temp_hp=0, status="dead", at_most=None)
        )
    )
    run.say(f"{creature.name} dies{why}", who, tone="action")
    triggers.happens(run, "death", who)
    conditions.let_go(run, who)
    conditions.remove(run, who, _ends_with_life)
    mounts.unsettle(run, who)
    if creature.sheet.attuned:
        run.emit(SheetSet(who, replace(creature.sheet, attuned=())))
        run.say(f"{creature.name}'s attunements end", who)
    reminders.at_death(run, who)


def _ends_with_life(condition: Condition) -> bool:
    """Any other runs on, for one who is revived in time.

    A hold lets go, a body comes back from wherever it was sent, and what waits on an ending is settled now.
    """
    effect = condition.effect
    if condition.held or effect is None or not (condition.expiry or condition.save):
        return condition.held
    endings = (step for each in effect.triggers if each.at == "ending" for step in steps_in(each))
    return effect.away or any(step.to or not (step.give or step.end == ("temp-hp",)) for step in endings)


def drop(run: Run, who: int) -> None:
    """A creature that was up is at 0 HP."""
    creature = run[who]
    if creature.form and creature.form.health:
        forms.revert(run, who)
    elif run.rules.dying.foes_die and not creature.label.death_saves:
        die(run, who)
    else:
        go_down(run, who)


def fell(run: Run, who: int, outright: bool) -> None:
    """The GM says that it has no HP left, whatever the app has counted."""
    health = run[who].health
    if run[who].dead or not (outright or health.status == "up"):
        run.warn(f"{run[who].name} is {'dead' if run[who].dead else 'down'} already.", who)
    elif outright:
        die(run, who)
    else:
        run.emit(HealthSet(who, replace(health, hp=None if health.hp is None else 0, temp_hp=0)))
        drop(run, who)


def go_down(run: Run, who: int) -> None:
    creature = run[who]
    failures = lasting_failures(run, who)
    run.emit(HealthSet(who, replace(creature.health, status="down", successes=0, failures=failures)))
    run.say(f"{creature.name} is down", who, tone="action")
    conditions.inflict_implied(run, who, run.rules.dying.condition)
    conditions.let_go(run, who)
    mounts.unsettle(run, who)


def lasting_failures(run: Run, who: int) -> int:
    """The failed death saves that it keeps on getting better. Where there are any, a long rest ends them."""
    return 0 if run.rules.dying.healing_clears else run[who].health.failures


def hurt_while_down(run: Run, who: int, critical: bool) -> None:
    rule = run.rules.dying
    if rule.damage == "nothing":
        return
    run.emit(HealthSet(who, replace(run[who].health, status="down")))
    if rule.damage == "save":
        run.later(lambda: death_save(run, who))
    else:
        _tally(run, who, failures=rule.critical_failures if critical else 1)


def death_save(run: Run, who: int) -> None:
    if run[who].health.status != "down":
        return
    rule = run.rules.dying
    test = saving.save_test(run, who, None, rule.dc, run.options.aside(), kind="death-save")
    test.naturals = True
    result = d20.roll(run, test, f"death-save:{who}")
    d20.tell(run, result)
    # With nothing added to the die, a typed total is the natural.
    natural = result.natural or (None if test.flat or test.bonus_dice else result.total)
    if natural == 20 and rule.natural_20 == "revive":
        health = run[who].health
        hp, at_most = (None, 1) if health.hp is None else (1, None)
        revived = Health(hp, health.max_hp, health.temp_hp, at_most=at_most)
        run.emit(HealthSet(who, replace(revived, failures=lasting_failures(run, who)), "healing", 1))
        run.say(f"{run[who].name} comes to with 1 HP", who)
    elif natural == 20 and rule.natural_20 == "stable":
        stabilise(run, who)
    elif result.succeeded:
        _tally(run, who, successes=1)
    else:
        _tally(run, who, failures=rule.natural_1_failures if natural == 1 else 1)


def stabilise(run: Run, who: int, told: str = "is stable") -> None:
    failures = lasting_failures(run, who)
    run.emit(HealthSet(who, replace(run[who].health, status="stable", successes=0, failures=failures)))
    run.say(f"{run[who].name} {told}", who)


def _tally(run: Run, who: int, successes: int = 0, failures: int = 0) -> None:
    health, rule = run[who].health, run.rules.dying
    successes, failures = health.successes + successes, min(health.failures + failures, rule.failures)
    run.emit(HealthSet(who, replace(health, successes=successes, failures=failures)))
    if failures >= rule.failures:
        die(run, who)
    elif successes >= rule.successes:
        stabilise(run, who)
    else:
        run.say(f"{run[who].name}'s death saves: {successes} passed, {failures} failed", who)
