"""The GM's corrections to a creature. They set off no rules: no saves, no massive damage."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import parse_dice
from engine.errors import Refusal
from engine.record.creature import EVERY_REACTION, Creature, Habit, Health
from engine.record.events import HealthSet, Labelled, SheetSet
from engine.record.sheet import Sheet
from engine.resolve.core import conditions, counters
from engine.resolve.core.run import Run
from engine.resolve.fight import advancement, arrivals, characters, initiative, roster, summons

AUTO = "auto"
ROLLED = "roll"


class Edit(Struct):
    """Changes to a creature, by the part that they touch.

    In `hp`, the keys `hp` and `max_hp` are dice, `auto`, `roll`, or None for unknown. `initiative` holds the
    new count if there is one. `typed` are the keys that were given.
    """

    sheet: list[Callable[[Sheet], Sheet]] = []
    label: dict[str, Any] = {}
    health: dict[str, Any] = {}
    hp: dict[str, str | None] = {}
    initiative: list[int] = []
    summoner: int | None = None
    refilled: list[str] = []
    emptied: list[str] = []
    warnings: list[str] = []
    typed: set[str] = set()


def edited(run: Run, creature: Creature, edit: Edit, joining: bool = False) -> Creature:
    """For a creature that is `joining`, `hp` alone is its maximum too."""
    sheet = creature.sheet
    for change in edit.sheet:
        sheet = change(sheet)
    if edit.sheet:
        sheet = characters.fitted(run.referee.catalog, creature.sheet, sheet, edit.typed)
    label = arrivals.timely(run, replace(creature.label, **edit.label))
    label = replace(label, habits=_habits(creature.label.habits, edit.label.get("habits", {})))
    for warning in edit.warnings:
        run.warn(warning)
    characters.tell_of_choices(run, label.name, creature.sheet, sheet)
    health = creature.health
    if edit.hp:
        amounts = {key: _amount(run, sheet, label.name, text) for key, text in edit.hp.items()}
        fresh = joining or edit.hp.get("hp") in (AUTO, ROLLED)
        health = _with_hp(run, creature, amounts, fresh)
        if not sheet.hp_dice and sheet.hp != health.max_hp:
            sheet = replace(sheet, hp=health.max_hp)
    health = _consistent(run, replace(health, **edit.health), edit, label.death_saves)
    return replace(creature, sheet=sheet, label=label, health=health)


def _habits(old: dict[str, Habit], new: dict[str, Habit]) -> dict[str, Habit]:
    """A habit for every reaction replaces all that there were. Asking is what is done with none."""
    habits = new if EVERY_REACTION in new else old | new
    usual = habits.get(EVERY_REACTION, "ask")
    return {name: habit for name, habit in habits.items() if not habit == usual == "ask"}


def _amount(run: Run, sheet: Sheet, name: str, text: str | None) -> int | None:
    if text is None:
        return None
    if text == AUTO or (text == ROLLED and not sheet.hp_dice):
        if run.rules.levels.hp == "typed" and (sheet.level or 1) > 1:
            run.warn(f"These rules give HP for level 1 only. Type in {name}'s with max_hp=N.")
        extra = characters.extra_hp(run.referee.catalog, sheet)
        return sheet.hp if text == ROLLED else advancement.derived_hp(run.rules, sheet) + extra
    dice = parse_dice(sheet.hp_dice or text if text == ROLLED else text)
    return max(run.roll("hp", dice, f"{name}'s HP", None)[0], 1 if dice.pools else 0)


def _with_hp(run: Run, creature: Creature, amounts: dict[str, int | None], fresh: bool) -> Health:
    before = creature.health
    if None in amounts.values():
        return replace(before, hp=None, max_hp=None)
    hp, top = amounts.get("hp"), amounts.get("max_hp")
    if top is None:
        top = hp if fresh or before.max_hp is None else before.max_hp
    assert top is not None
    if hp is None:
        hp = max(0, top - before.taken) if fresh or before.hp is None else min(before.hp, top)
    elif hp > top:
        run.warn(f"{hp} HP is above {creature.name}'s maximum of {top}, which is raised to match.")
    return replace(before, hp=hp, max_hp=max(top, hp), taken=0, at_most=None)


def _consistent(run: Run, health: Health, edit: Edit, death_saves: bool) -> Health:
    """HP and status agree: whichever the GM gave decides the other."""
    if "status" in edit.health:
        up = health.status == "up"
        health = replace(
            health, hp=None if health.hp is None else max(1, health.hp) if up else 0, at_most=None
        )
    elif edit.hp and health.hp:
        health = replace(health, status="up")
    elif edit.hp and health.hp == 0 and health.status == "up":
        health = replace(health, status="dead" if run.rules.dying.foes_die and not death_saves else "down")
    if health.status in ("down", "dead"):
        return health
    return replace(health, successes=0, failures=0 if run.rules.dying.healing_clears else health.failures)


def correct(run: Run, who: int, edit: Edit) -> None:
    before = run[who]
    after = edited(run, before, edit)
    if after.name != before.name:
        roster.check_name(after.name)
        if after.name.casefold() != before.name.casefold() and roster.is_taken(run, after.name):
            raise Refusal(f"There is already a creature called {after.name}.")
    if after.label != before.label:
        run.emit(Labelled(who, after.label))
    if after.sheet != before.sheet:
        run.emit(SheetSet(who, after.sheet))
    if after.health != before.health:
        run.emit(HealthSet(who, after.health))
        if after.dead:
            conditions.let_go(run, who)
    counters.refill(run, who, edit.refilled)
    for counter in edit.emptied:
        counters.spend(run, who, counter, counters.left(run, who, counter))
    if edit.summoner is not None:
        summons.adopt(run, who, edit.summoner)
    for count in edit.initiative:
        initiative.set_initiative(run, [who], count)
