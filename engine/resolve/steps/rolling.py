"""Steps that make a roll, or change the one that is being made."""

from itertools import pairwise

from msgspec.structs import replace

from engine.dice import Dice, Pool
from engine.errors import Refusal
from engine.record.action import Row, Step
from engine.resolve.core import checks, d20, knowing, spell_abilities
from engine.resolve.core.prompts import Part
from engine.resolve.core.rolls import Roll, judge
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.resolve.core.triggers import StepTaker, take_steps
from engine.resolve.effects import save_effects
from engine.text import in_words

_MOST_REROLLS = 50


def _save(run: Run, cue: Cue, step: Step, who: int) -> None:
    assert step.save is not None
    if not run[who].dead:
        save_effects.as_a_step(run, cue, step.save, who)


def _check(run: Run, cue: Cue, step: Step, who: int) -> None:
    """A check is the owner's own, unless the step says whose."""
    check, who = step.check, cue.owner if step.to is None else who
    assert check is not None
    skill = spell_abilities.for_spell(run, who, cue.origin.name) if check.skill == "casting" else check.skill
    if check.against and cue.other is not None:
        theirs = checks.best_of(run, cue.other, check.against.split("|"))
        won = checks.contest(run, who, skill, cue.other, theirs, run.options.aside()) > 0
        take_steps(run, cue, check.passed if won else check.failed)
        return
    test = checks.check_test(
        run, who, skill, knowing.number(run, cue, check.dc) if check.dc else None, run.options.aside()
    )
    test.title += f" for {cue.title}"
    result = checks.make_check(run, test, cue.key(f"check:{who}"))
    take_steps(run, replace(cue, roll=result), check.passed if result.succeeded else check.failed)


def _roll(run: Run, cue: Cue, step: Step, who: int) -> None:
    total = _thrown(run, cue, step, who)
    take_steps(run, replace(cue, values=cue.values | {"rolled": total}), step.then)
    if row := _row_of(step, total):
        on_the_table = replace(cue.at(who, {"rolled": total}), saves={})
        take_steps(run, on_the_table, row.do)
        others = [_another_row(run, cue, step, who, row) for _ in range(row.rerolls)]
        take_steps(run, on_the_table, (each for other in others if other for each in other.do))


def _row_of(step: Step, total: int) -> Row | None:
    return next((row for row in step.table if total <= row.up_to), None)


def _another_row(run: Run, cue: Cue, step: Step, who: int, passed_over: Row) -> Row | None:
    for _ in range(_MOST_REROLLS):
        if (row := _row_of(step, _thrown(run, cue, step, who))) is not passed_over:
            return row
    raise Refusal(f"{cue.title} keeps rolling the row that rolls again, so nothing was changed.")


def _thrown(run: Run, cue: Cue, step: Step, who: int) -> int:
    title = f"{run[cue.owner].name}'s {cue.title}"
    title += f" for {run[who].name}" if step.table and who != cue.owner else ""
    roll = run.roll_alone if step.table else run.roll
    total, working = roll(cue.key(cue.scene.key), knowing.dice(run, cue, step.roll or 0), title, cue.owner)
    run.say(f"{title}: {working or total}", cue.owner)
    return total


def _add(run: Run, cue: Cue, step: Step, who: int) -> None:
    dice, test, result = knowing.dice(run, cue, step.add or 0), cue.scene.test, cue.scene.roll
    assert test is not None
    if step in _added_to_a_reroll(run, cue):
        return
    if result is None:
        test.parts.append(d20.added(cue.name, dice))
    elif result.total is None:
        run.remind(f"Add {dice} for {cue.title}: only the roll's outcome was given.", cue.owner)
    else:
        title = f"{test.title}, {cue.title}"
        amount, _ = run.roll_alone(cue.key(result.key), dice, title, cue.owner, cue.title)
        _becomes(run, result, result.natural, result.total + amount, f"{amount:+} {in_words(cue.name)}")


def _becomes(run: Run, result: Roll, natural: int | None, total: int, how: str) -> None:
    result.natural, result.total, result.outcome = natural, total, judge(result.test, natural, total)
    result.working += f", {how} = {total}"
    d20.restate(run, result)


def _face(run: Run, cue: Cue, step: Step, who: int) -> None:
    result, face = cue.scene.roll, knowing.number(run, cue, step.face or 0)
    assert result is not None
    total = (
        face + result.test.flat if result.natural is None else (result.total or 0) + face - _counted(result)
    )
    _becomes(run, result, face, total, f"{in_words(cue.name)} [{face}]")


def _counted(result: Roll, face: int | None = None) -> int:
    """What a face adds to the total."""
    return max(face or result.natural or 0, result.test.least("least-face"))


def _edge(run: Run, cue: Cue, step: Step, who: int) -> None:
    assert cue.scene.test is not None and step.edge is not None
    cue.scene.test.parts.append(Part(cue.name, step.edge))


def _added_to_a_reroll(run: Run, cue: Cue) -> list[Step]:
    """What a trigger adds after rolling afresh is part of the new roll, and so of a total that is called."""
    return [
        after
        for step, after in pairwise(cue.trigger.do)
        if step.reroll == "all" and after.add and knowing.holds(run, cue, (*step.when, *after.when))
    ]


def _reroll(run: Run, cue: Cue, step: Step, who: int) -> None:
    """`lowest` replaces that one die, `best` adds a die that may count, and `all` starts afresh."""
    result = cue.scene.roll
    assert result is not None
    test = result.test
    if test.named("fail"):
        return
    is_pooled = step.reroll == "lowest" and run.rules.advantage.whole_pool and len(result.faces) > 1
    if is_pooled and not cue.trigger.choice and result.natural != min(result.faces):
        return  # Nobody would throw away the better die that counts.
    if step.reroll == "all" or is_pooled or result.natural is None or result.total is None:
        more = [d20.added(cue.name, knowing.dice(run, cue, e.add or 0)) for e in _added_to_a_reroll(run, cue)]
        anew = replace(test, title=f"{test.title}, rerolled by {cue.title}", parts=[*test.parts, *more])
        again = Roll(anew, run.key(cue.key(result.key)))
        faces = d20.roll_dice(run, again)
        if step.reroll != "best" or (again.succeeded, again.total or 0) > (
            result.succeeded,
            result.total or 0,
        ):
            result.faces, result.natural, result.total = faces, again.natural, again.total
            result.outcome = again.outcome
        result.working += f", {in_words(cue.name)} {again.working}".rstrip()
        d20.restate(run, result)
        return
    die, own = Dice((Pool(1, test.sides),)), cue.title if cue.owner == test.who else ""
    face, _ = run.roll_alone(cue.key(result.key), die, f"{test.title}, {cue.title}", test.who, own)
    if step.reroll == "best":
        result.faces, natural = (*result.faces, face), max(face, result.natural)
    else:
        result.faces = (*sorted(result.faces)[1:], face)
        natural = (min if d20.edge(run.rules.advantage.mode, test) < 0 else max)(result.faces)
    _becomes(
        run,
        result,
        natural,
        result.total - _counted(result) + _counted(result, natural),
        f"{in_words(cue.name)} [{face}]",
    )


def _outcome(run: Run, cue: Cue, step: Step, who: int) -> None:
    result = cue.scene.roll
    assert result is not None
    d20.decide(run, result, step.outcome != "failure")
    if result.succeeded and result.test.kind == "attack":
        result.outcome = "crit" if step.outcome == "crit" else "hit"
        d20.restate(run, result)
    result.working += f", and by {cue.title}" if result.working else f"by {cue.title}"


def _ac(run: Run, cue: Cue, step: Step, who: int) -> None:
    dice = knowing.dice(run, cue, step.ac or 0)
    cue.scene.ac += run.roll_alone(cue.key(cue.scene.key), dice, cue.title, cue.owner)[0]


def _decoy(run: Run, cue: Cue, step: Step, who: int) -> None:
    cue.scene.decoy = (knowing.number(run, cue, step.decoy or 0), cue, step.then)


STEPS: dict[str, StepTaker] = {
    "save": _save,
    "check": _check,
    "roll": _roll,
    "add": _add,
    "edge": _edge,
    "face": _face,
    "reroll": _reroll,
    "outcome": _outcome,
    "ac": _ac,
    "decoy": _decoy,
}
