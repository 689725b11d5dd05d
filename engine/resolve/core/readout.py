"""Records the derived numbers of every creature that a command touched, and the features that it has."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.record.creature import Creature, Readout
from engine.record.events import ReadoutSet, Recorded
from engine.record.state import State
from engine.resolve.core import counters, stats
from engine.resolve.core.holdings import Holdings
from engine.resolve.core.profile import Profile
from engine.resolve.core.run import Run
from engine.text import in_words


def record_readouts(run: Run, before: State) -> list[int]:
    """Returns those for whom more may follow: their maximum is 0, or a condition is suppressed or back."""
    everyone, unsettled = run.state.rules is not before.rules, []
    for who, creature in run.state.creatures.items():
        if everyone or creature is not before.creatures.get(who):
            _record_holdings(run, run.profile(who).holdings)
            readout = _readout(run, who)
            if readout != creature.readout:
                switched: Sequence[str] = ()
                if readout.conditions != creature.readout.conditions:
                    switched = _switched(before.creatures.get(who), creature, readout)
                    if not run.quiet:
                        _tell_of_caused_conditions(run, creature, readout)
                        _tell_of_suppression(run, creature, switched)
                run.emit(ReadoutSet(who, readout))
                if switched or (readout.max_hp == 0 and creature.health.hp):
                    unsettled.append(who)
    return unsettled


def _tell_of_caused_conditions(run: Run, creature: Creature, now: Readout) -> None:
    """Nobody gave one that others add up to, so no other line names it. Of the fallen it goes unsaid."""
    known = {*creature.readout.conditions, *(each.name for each in creature.conditions)}
    for name in now.conditions if creature.health.status == "up" else ():
        if name not in known and run.rules.condition(name).caused_by:
            run.say(f"{creature.name} is now {in_words(name)}", creature.id)


def _switched(before: Creature | None, creature: Creature, now: Readout) -> list[str]:
    """The conditions that it has borne throughout, and that have just been suppressed or come back."""
    if before is None or not before.conditions or creature.dead:
        return []
    had, was = {each.name for each in before.conditions}, creature.readout.conditions
    borne = dict.fromkeys(each.name for each in creature.conditions if each.name in had)
    return [name for name in borne if (name in was) != (name in now.conditions)]


def _tell_of_suppression(run: Run, creature: Creature, switched: Sequence[str]) -> None:
    """They are neither given nor ended, so no other line tells of them."""
    for name in switched:
        change = "is suppressed for now" if name in creature.readout.conditions else "takes effect again"
        run.say(f"{creature.name}: {in_words(name)} {change}", creature.id)


def _record_holdings(run: Run, holdings: Holdings) -> None:
    if holdings.features or holdings.spells:
        state = run.state
        features = {
            name: each for name, each in holdings.features.items() if state.features.get(name) != each
        }
        spells = {name: each for name, each in holdings.spells.items() if state.spells.get(name) != each}
        if features or spells:
            run.emit(Recorded(features, spells))


def _of_a_body(run: Run, creature: Creature) -> Profile:
    """What would soon pass is kept in case it is revived, and is nothing to the table meanwhile."""
    lasting = tuple(each for each in creature.conditions if not (each.expiry or each.save))
    return run.referee.profile(replace(creature, conditions=lasting))


def _readout(run: Run, who: int) -> Readout:
    creature, profile, unit = run[who], run.profile(who), run.state.unit.feet
    if creature.lair:
        return Readout()
    full = counters.capacities(profile)
    left = {name: counters.left(run, who, name) for name in full}
    speeds = {mode: stats.speed(profile, mode) for mode in stats.speeds(profile)}
    return Readout(
        ac=stats.armor_class(profile),
        max_hp=stats.max_hp(profile, creature),
        speed=stats.speed(profile) // unit,
        movement=stats.movement_left(profile, creature) // unit,
        conditions=dict((_of_a_body(run, creature) if creature.dead else profile).conditions),
        counters=left,
        capacity={name: amount for name, amount in full.items() if amount != left[name]},
        speeds=None if speeds == creature.sheet.speeds else speeds,
        choices=tuple(profile.choices),
        features=tuple(
            dict.fromkeys((*creature.sheet.features, *(e.name for e in profile.holdings.held if not e.spell)))
        ),
    )
