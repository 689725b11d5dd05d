"""The monsters that an action or a spell allows as its form or its summons, as a list to pick from."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from engine.errors import Refusal
from engine.record.action import Action, Allowed, Step
from engine.record.binding import names_in, steps_in
from engine.record.creature import Creature
from engine.record.sheet import Sheet
from engine.resolve.core import knowing, stats
from engine.resolve.core.asking import Asker
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Origin, cue_of
from engine.resolve.effects import stat_blocks
from saves.playing import Fight
from screens.dialogs import Choice


def allowed_choices(fight: Fight, actor: Creature, action: Action) -> list[Choice[str]]:
    """The strongest first. There are none if it allows anything."""
    run = Run(fight.state, fight.encounter.referee_for(fight.state), Asker(Random(0)))
    cue = cue_of(Origin(actor.id, action.name), actor.id)
    found: dict[str, Sheet] = {}
    for allowed in _limits(run, cue, steps_in(action)):
        if not (allowed.types or allowed.names):
            return []
        for name in fight.encounter.catalog.monster_names_like(allowed.types, allowed.names):
            with suppress(Refusal):  # One that is damaged in the library.
                sheet = fight.encounter.catalog.monster(name)
                if not stat_blocks.fault_of(run, cue, sheet, allowed):
                    found[name] = sheet
    ranked = sorted(found, key=lambda name: (-stats.cr_eighths(found[name]), name))
    return [Choice(name, name, _summary(fight, found[name])) for name in ranked]


def _limits(run: Run, cue: Cue, steps: Iterable[Step]) -> Iterator[Allowed]:
    """What hangs on a target, a slot or a pick is not known yet, so it rules nothing out."""
    for step in steps:
        if step.allowed is None:
            continue
        is_settled = not any(word in each for each in step.when for word in ("chose:", "slot", "other"))
        with suppress(knowing.Unknown):
            if is_settled and not knowing.holds(run, cue, step.when):
                continue
        is_open = any(name == "slot" or name.startswith("other.") for name in names_in(step.allowed))
        yield replace(step.allowed, cr_eighths=None) if is_open else step.allowed


def _summary(fight: Fight, sheet: Sheet) -> str:
    speeds = [f"{mode} {fight.state.unit.show(feet)}" for mode, feet in sheet.speeds.items()]
    return ", ".join([f"CR {sheet.cr or 0}", f"AC {sheet.ac or '?'}", f"{sheet.hp or '?'} HP", *speeds])
