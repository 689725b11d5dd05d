"""Steps that change who is in the fight, on which side, and in what shape."""

from msgspec.structs import replace

from engine.grid.spaces import Space
from engine.record.action import Step, Summon
from engine.record.board import square_name
from engine.record.events import HealthSet, SheetSet
from engine.record.sheet import Sheet
from engine.resolve.core import knowing, position, stats
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.resolve.core.triggers import StepTaker, take_steps
from engine.resolve.effects import forms, made_blocks, stat_blocks
from engine.resolve.effects.stat_blocks import CHOSEN
from engine.resolve.fight import roster, summons
from engine.resolve.placing import tokens
from engine.terms import ABILITIES, SIZES
from engine.text import quote

_COPY = "copy"


def _form(run: Run, cue: Cue, step: Step, who: int) -> None:
    name = run.options.form if step.form == CHOSEN else step.form
    if name is None or (name != forms.NONE and run.referee.catalog is None):
        run.remind(f"{cue.title} changes {run[who].name}'s shape. Say into what: amend form=MONSTER", who)
    elif name == forms.NONE:
        forms.revert(run, who)
    elif not run[who].dead:
        shape = stat_blocks.named(run, name)
        # A limit is by what the creature is, and not by a shape that it has now.
        own = {"other.cr_eighths": stats.cr_eighths(run[who].in_own_shape.sheet)} if who == cue.other else {}
        stat_blocks.warn_unless_allowed(run, cue.at(who, own), shape, step.allowed)
        if forms.take(run, who, shape, step.keep, cue.origin):
            take_steps(run, cue.at(who, {"form_hp": shape.hp or 0}), step.then)


def _summon(run: Run, cue: Cue, step: Step, who: int) -> None:
    summon = step.summon
    assert summon is not None
    origin = replace(cue.origin, source=cue.origin.source or cue.owner)
    sheet = _summoned(run, cue, summon, who)
    if sheet is None:
        by = quote(run[origin.source or who].name)
        run.remind(f"{cue.title}: say what comes with amend form=MONSTER, or add N MONSTER by={by}", who)
        return
    stat_blocks.warn_unless_allowed(run, cue, sheet, step.allowed)
    sized = replace(cue, values=cue.values | {"summoned_cr_eighths": stats.cr_eighths(sheet)})
    dice, title = knowing.dice(run, sized, summon.number), f"{cue.title}: how many"
    count = run.options.number or run.roll(cue.key("number"), dice, title, cue.owner)[0]
    if count > dice.bounds[1]:
        run.warn(f"{cue.title} brings {max(0, dice.bounds[1])} of {sheet.name} at most.", cue.owner)
    for each in summons.bring(run, origin, summon, sheet, count, who) if count > 0 else ():
        take_steps(run, cue.at(each), step.then)


def _summoned(run: Run, cue: Cue, summon: Summon, who: int) -> Sheet | None:
    if summon.ac is not None:
        sheet = made_blocks.sheet_of(run, cue, summon)
    elif summon.monster == _COPY:
        sheet = replace(run[who].sheet, player=False, type=summon.type or run[who].sheet.type)
    elif run.referee.catalog is None:
        return None  # A simulation has no books.
    elif name := run.options.form if summon.monster == CHOSEN else summon.monster:
        sheet = stat_blocks.named(run, name)
        if summon.scores or summon.lacks:
            scores = {ability: n for ability, n in zip(ABILITIES, summon.scores, strict=False) if n}
            kept = tuple(each for each in sheet.actions if each.name not in summon.lacks)
            sheet = replace(sheet, scores=sheet.scores | scores, actions=kept)
    else:
        return None
    if summon.hp is not None:
        sheet = replace(sheet, hp=max(1, knowing.number(run, cue, summon.hp)), hp_dice=None)
    if summon.size is not None:
        sheet = replace(sheet, size=SIZES[max(0, min(len(SIZES) - 1, knowing.number(run, cue, summon.size)))])
    return sheet


def _split(run: Run, cue: Cue, step: Step, who: int) -> None:
    """It stays as one half, so its XP, place and conditions are kept."""
    creature = run[who]
    if creature.health.hp is None:
        raise knowing.Unknown(f"{creature.name}'s HP")
    hp, size = max(1, creature.health.hp // 2), SIZES[max(0, SIZES.index(creature.sheet.size) - 1)]
    half = replace(creature.sheet, hp=hp, hp_dice=None, size=size)
    run.emit(SheetSet(who, half))
    run.emit(HealthSet(who, replace(creature.health, hp=hp, max_hp=hp)))
    run.say(f"{creature.name} splits in two, each {size} with {hp} HP", who)
    twin = Summon(ends="stays", initiative="summoner")
    summons.bring(run, replace(cue.origin, source=who), twin, half, 1, who)


def _side(run: Run, cue: Cue, step: Step, who: int) -> None:
    master = cue.origin.source if cue.origin.source in run.state.creatures else None
    summons.change_side(run, who, step.side or "own", master)


def _leave(run: Run, cue: Cue, step: Step, who: int) -> None:
    run.last(lambda: roster.remove(run, [who]) if who in run.state.creatures else None)


def _reappear(run: Run, cue: Cue, step: Step, who: int) -> None:
    here = position.space(run.state, run[who])
    if here is None or run[who].out_of_play or not tokens.objections(run.state, who, here.corner):
        return
    square = tokens.room_near(run.state, who, here.corner, None)
    if square is None:
        run.warn(f"There is no room for {run[who].name} to come back: place it yourself.", who)
        return
    tokens.put(run, who, square)
    run.say(f"{run[who].name} comes back at {square_name(square)}", who)
    feet = position.feet_between(run.state, Space(*square), Space(*here.corner))
    take_steps(run, cue.at(who, {"feet": feet}), step.then)


STEPS: dict[str, StepTaker] = {
    "form": _form,
    "summon": _summon,
    "split": _split,
    "side": _side,
    "leave": _leave,
    "reappear": _reappear,
}
