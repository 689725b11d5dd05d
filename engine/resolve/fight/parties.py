"""A saved party coming into a fight, and its members being brought up to date there."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine.record import lasting
from engine.record.creature import Creature
from engine.record.events import ConditionsSet, HealthSet, Labelled, Placed, SheetSet, SpentSet
from engine.record.state import State
from engine.resolve.core.run import Run
from engine.resolve.fight import roster
from engine.text import listed, title_of


def bring_in(run: Run, party: str, members: Sequence[Creature]) -> list[int]:
    carried = [replace(each, label=replace(each.label, party=party)) for each in members]
    joined = [roster.join(run, each) for each in carried]
    if joined:
        run.announce(f"{party} joins the fight: {', '.join(run[who].name for who in joined)}", *joined)
        for who in joined:
            _warn_of_lost_features(run, who)
        roster.enter_order(run, joined, None)
    return joined


def _warn_of_lost_features(run: Run, who: int) -> None:
    """A party keeps only their names, so one whose file has gone would stop playing unnoticed."""
    sheet, playing = run[who].sheet, {each.name for each in run.profile(who).holdings.held}
    if lost := [title_of(name) for name in sheet.features if name not in {*playing, *sheet.only_kept}]:
        told = f"{run[who].name}'s {listed(lost)} will not play here"
        run.warn(f"{told}: no file in the content folder has {'them' if lost[1:] else 'it'}.", who)


def stand_in(run: Run, party: str, members: Sequence[Creature], leavers: Sequence[int]) -> None:
    """Newcomers take the squares of those who leave, where they are of a size."""
    squares = [(run[who].sheet.size, run[who].position) for who in leavers if run[who].mount is None]
    if leavers:
        roster.remove(run, leavers)
    for who in bring_in(run, party, [each for each in members if not roster.is_taken(run, each.name)]):
        if free := next((each for each in squares if each[1] and each[0] == run[who].sheet.size), None):
            squares.remove(free)
            run.emit(Placed(who, free[1]))


def bring_up_to_date(run: Run, party: str, members: Mapping[int, Creature]) -> None:
    """Give each creature all that lasts of a member. What belongs to this fight alone stays."""
    for who, member in members.items():
        before = run[who]
        _take(run, before, member)
        if run[who] is not before:
            what = lasting.described(lasting.changes_between(before, run[who])) or "a new sheet"
            run.announce(f"{before.name}, as {party} now stands: {what}", who)


def _take(run: Run, creature: Creature, member: Creature) -> None:
    who, kept = creature.id, lasting.between_fights(creature)
    clash = member.name.casefold() != creature.name.casefold() and roster.is_taken(run, member.name)
    label = replace(member.label, party=creature.label.party, name=creature.name if clash else member.name)
    label = replace(label, arrives=creature.label.arrives)
    if label != creature.label:
        run.emit(Labelled(who, label))
    if member.sheet != kept.sheet:
        run.emit(SheetSet(who, member.sheet))
    if member.health != kept.health:
        run.emit(HealthSet(who, member.health))
    if member.spent != kept.spent:
        brief = {name: used for name, used in creature.spent.items() if name in lasting.SPENT_FOR_A_ROUND}
        run.emit(SpentSet(who, brief | member.spent))
    staying = [
        each for each in creature.conditions if lasting.lasting_form(each) in (None, *member.conditions)
    ]
    conditions = (*staying, *(each for each in member.conditions if each not in kept.conditions))
    if conditions != creature.conditions:
        run.emit(ConditionsSet(who, conditions))


def play_again(run: Run, before: State, after: State) -> None:
    """Do to an amended fight what a `join` did between two states, whatever the party has done since."""
    for who, now in after.creatures.items():
        changes = lasting.changes_between(before.creatures.get(who, now), now)
        if changes and who in run.state.creatures:
            fields = lasting.fields_of(run[who])
            lasting.merge(fields, changes)
            bring_up_to_date(run, now.label.party, {who: lasting.creature_of(fields)})
    leavers = [who for who in before.creatures if who not in after.creatures and who in run.state.creatures]
    came = [each for who, each in after.creatures.items() if who not in before.creatures]
    members = [replace(lasting.between_fights(each), member=each.member) for each in came]
    stand_in(run, came[0].label.party if came else "", members, leavers)
