"""Creatures joining and leaving the fight."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from engine.errors import Refusal
from engine.limits import MAX_CREATURES, MAX_NAME
from engine.record.creature import Condition, Creature, Health, Label
from engine.record.events import ConcentrationSet, ConditionsSet, Joined, Left, Mounted
from engine.record.sheet import Sheet
from engine.resolve.core import conditions, durations, triggers
from engine.resolve.core.options import Options
from engine.resolve.core.run import Run
from engine.resolve.fight import initiative, turns
from engine.resolve.placing import mounts

LAIR = "Lair"


def check_name(name: str) -> None:
    if not name:
        raise Refusal("A creature needs a name.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name has at most {MAX_NAME} characters.")


def is_taken(run: Run, name: str) -> bool:
    return any(creature.name.casefold() == name.casefold() for creature in run.state.creatures.values())


def join(run: Run, creature: Creature, numbered: bool = False) -> int:
    """Add a creature under its name, with the next number never used if one is wanted or needed."""
    if len(run.state.creatures) >= MAX_CREATURES:
        raise Refusal(f"A fight holds at most {MAX_CREATURES} creatures.")
    name = creature.name
    check_name(name)
    stem, number = name.casefold(), run.state.numbers.get(name.casefold(), 0) + 1
    own_number = re.fullmatch(r"(.+) ([0-9]{1,4})", stem)
    if numbered or is_taken(run, name) or (number > 1 and not creature.sheet.player and not creature.lair):
        number = max(number, 1 if numbered else 2)
        while is_taken(run, f"{name} {number}"):
            number += 1
        name = f"{name} {number}"
    elif own_number:
        stem, number = own_number[1], int(own_number[2])
    who = run.state.next_id
    run.emit(Joined(replace(creature, id=who, label=replace(creature.label, name=name)), stem, number))
    run.profile(who)  # So that its triggers are waited for.
    return who


def fresh(sheet: Sheet, name: str | None = None) -> Creature:
    """A creature as it would come off its sheet, with no id yet."""
    label = Label(name or sheet.name, "party" if sheet.player else "foes", death_saves=sheet.player)
    return Creature(0, label, sheet, Health(sheet.hp, sheet.hp))


def enter_order(run: Run, members: Sequence[int], count: int | None, grouped: bool = False) -> None:
    """Place newcomers. In combat those with no count roll for one, and wait if it has passed."""
    if count is not None:
        initiative.set_initiative(run, members, count)
    elif run.in_combat:
        for batch in [members] if grouped else [[who] for who in members]:
            initiative.roll_initiative(run, batch, Options())
            if len(batch) == 1:
                initiative.break_newcomers_tie(run, batch[0])
    if run.in_combat:
        for who in members:
            initiative.admit(run, who)
    for who in members if run.in_combat else ():
        triggers.happens(run, "initiative", who)


def lord_of_the_lair(run: Run) -> int | None:
    """The one creature that has a lair's actions or numbers, or else legendary actions."""
    sheets = {creature.id: creature.sheet for creature in run.state.fighters}
    lords = [who for who, e in sheets.items() if e.has_a_lair]
    lords = lords or [who for who, sheet in sheets.items() if sheet.legendary]
    return lords[0] if len(lords) == 1 else None


def add_lair(run: Run, owner: int | None) -> None:
    if any(creature.lair and creature.lair_of == owner for creature in run.state.creatures.values()):
        raise Refusal("That lair is already in the order.")
    hidden = owner is not None and run[owner].label.hidden
    who = join(run, Creature(0, Label(LAIR, hidden=hidden), Sheet(LAIR, speed=0), lair=True, lair_of=owner))
    whose = "The" if owner is None else f"{run[owner].name}'s"
    run.announce(f"{whose} lair joins the order", who)
    enter_order(run, [who], run.rules.initiative.lair_count)


def remove(run: Run, leavers: Sequence[int], how: str = "leaves the fight", overcome: bool = False) -> None:
    """If the active creature is among them, the turn passes on. Foes that are `overcome` earn their XP."""
    lairs = [c.id for c in run.state.creatures.values() if c.lair_of in leavers and c.id not in leavers]
    for who in [*lairs, *sorted(leavers, key=lambda who: not run[who].lair)]:
        run.announce(f"{run[who].name} {'leaves the fight' if run[who].lair else how}", who)
        conditions.let_go(run, who)
        conditions.remove(run, who, lambda each: each.held)
        for rider in mounts.riders(run, who):
            run.emit(Mounted(rider, None))
        for other in run.state.creatures:
            _forget(run, other, who)
        run.emit(Left(who, overcome and not run[who].lair))
    if run.in_combat and run.state.active is None:
        turns.begin_next_turn(run)


def _forget(run: Run, who: int, leaver: int) -> None:
    """Nothing may point at a creature that has left, and what it timed keeps running."""

    def freed(condition: Condition) -> Condition:
        source = None if condition.source == leaver else condition.source
        return replace(
            condition, source=source, expiry=durations.without(run.state, condition.expiry, leaver)
        )

    creature = run[who]
    kept = tuple(freed(each) for each in creature.conditions if each.against != leaver)
    if kept != creature.conditions:
        run.emit(ConditionsSet(who, kept))
    if (spell := creature.concentration) and spell.expiry and spell.expiry.anchor == leaver:
        run.emit(
            ConcentrationSet(who, replace(spell, expiry=durations.without(run.state, spell.expiry, leaver)))
        )
