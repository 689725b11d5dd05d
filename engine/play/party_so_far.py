"""The characters as a half-finished action has left them, for players who decide by their own numbers."""

from random import Random

from msgspec.structs import replace

from engine.play.encounter import Encounter
from engine.record.apply import fold
from engine.record.creature import Creature
from engine.record.state import State
from engine.resolve.core.asking import Asker
from engine.resolve.core.readout import record_readouts
from engine.resolve.core.run import Run
from engine.review.own_sheet import takes_a_seat
from engine.review.secrets import unseen_auras


def with_the_party_so_far(encounter: Encounter, shown: State) -> State:
    """Everyone else stays as `shown`. An amendment goes back in time, so takes only whoever it asks."""
    paused, pending = encounter.paused, encounter.history.cursor.pending
    if paused is None or pending is None:
        return shown
    base = encounter.base_of(pending)
    run = Run(fold(paused.events, base), encounter.referee_for(base), Asker(Random(0)))
    # AC and counters are otherwise worked out only as a command ends.
    record_readouts(run, base)
    own = {
        who: _as_it_stands(creature, run.state)
        for who, creature in shown.creatures.items()
        if takes_a_seat(shown, who) and takes_a_seat(run.state, who)
        if pending.amends is None or who == paused.prompt.who
    }
    return replace(shown, creatures=shown.creatures | own)


def _as_it_stands(shown: Creature, so_far: State) -> Creature:
    now = so_far.creatures[shown.id]
    unseen = unseen_auras(so_far, now)
    levels = {name: level for name, level in now.readout.conditions.items() if name not in unseen}
    return replace(
        shown,
        health=now.health,
        concentration=now.concentration,
        conditions=tuple(each for each in now.conditions if each.name not in unseen),
        readout=replace(now.readout, conditions=levels),
    )
