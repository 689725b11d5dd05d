"""What follows every command, once its plan has been played."""

from engine.record.events import ConcentrationSet
from engine.record.state import State
from engine.resolve.core import conditions
from engine.resolve.core.readout import record_readouts
from engine.resolve.core.run import Run
from engine.resolve.effects import dying, empty_spells, falling, reminders
from engine.resolve.fight import summons, turns
from engine.resolve.placing import carrying, zones


def wrap_up(run: Run, before: State) -> None:
    run.catch_up()
    _end_the_unheld(run)
    if not run.quiet:
        empty_spells.note_castings(run)
        reminders.of_a_late_legendary_action(run, before)
    if before.phase == run.state.phase == "ended":
        turns.get_up_after_the_fight(run, before)
    run.lent = {}
    carrying.settle(run, before)
    zones.settle(run)
    if not run.quiet:
        falling.tell_of_fliers(run, before)
    run.finish()
    if unsettled := record_readouts(run, before):
        for who in unsettled:
            summons.follow_suppression(run, who)
            # The end of a borrowed shape, or of whatever raised a maximum, can leave a drain with all of it.
            if run[who].readout.max_hp == 0 and run[who].health.hp:
                dying.die(run, who, " (its maximum HP is 0)")
        run.catch_up()
        zones.settle(run)
        record_readouts(run, before)


def _end_the_unheld(run: Run) -> None:
    """A spell that breaks its own caster's concentration has gone on to its later targets."""
    changed = {each.who for each in run.events if type(each) is ConcentrationSet}
    if lapsed := {who for who in changed if who in run.state.creatures and not run[who].concentration}:
        for bearer in run.state.creatures:
            conditions.remove(run, bearer, lambda each: each.tied and each.source in lapsed)
        run.catch_up()
