"""The order: rolling for it, breaking ties, and changing it without anyone gaining or losing a turn."""

from collections.abc import Sequence
from itertools import groupby

from engine.record.creature import Creature
from engine.record.events import InitiativeSet, OrderSet, TurnPassed
from engine.resolve.core import d20
from engine.resolve.core.options import Options
from engine.resolve.core.prompts import Part
from engine.resolve.core.rolls import Test
from engine.resolve.core.run import Run


def _rank(run: Run, creature: Creature) -> tuple[bool, int, bool, int, int]:
    """Higher goes first. A lair loses every tie."""
    rule = run.rules.initiative
    score = creature.sheet.score(rule.ability) if rule.ties == "dexterity" else 0
    return creature.initiative is not None, creature.initiative or 0, not creature.lair, score, -creature.id


def _place(run: Run, order: Sequence[int], who: int) -> int:
    """Ahead of the first whom it outranks. One with a higher count needs no closer look."""
    creatures = run.state.creatures
    rank, count = _rank(run, creatures[who]), creatures[who].initiative
    for place, other in enumerate(order):
        theirs = creatures[other].initiative
        higher = theirs is not None and (count is None or theirs > count)
        if not higher and rank > _rank(run, creatures[other]):
            return place
    return len(order)


def set_initiative(run: Run, members: Sequence[int], count: int | None) -> None:
    """Give one count to all of `members`, and slot each in without disturbing anyone else."""
    group = members[0] if len(members) > 1 else None
    for who in members:
        run.emit(InitiativeSet(who, count, group))
    order = [who for who in run.state.order if who not in members]
    for who in members:
        order.insert(_place(run, order, who), who)
    if tuple(order) != run.state.order:
        run.emit(OrderSet(tuple(order)))


def group_the_alike(run: Run, given_one_count: Sequence[int]) -> None:
    """Those that share a stat block then share their turn, as if they had rolled together."""
    kinds: dict[str, list[int]] = {}
    for who in given_one_count:
        if not run[who].sheet.player:
            kinds.setdefault(run[who].sheet.name, []).append(who)
    for members in kinds.values():
        if members[1:]:
            set_initiative(run, members, run[members[0]].initiative)


def roll_initiative(run: Run, members: Sequence[int], options: Options) -> None:
    """One roll, with the first member's bonus, for all of them."""
    who, rule = members[0], run.rules.initiative
    creature, profile = run[who], run.profile(who)
    bonus = creature.sheet.init_bonus
    parts = [
        Part(rule.ability, value=creature.sheet.mod(rule.ability))
        if bonus is None
        else Part("bonus to initiative", value=bonus)
    ]
    effects = profile.find("initiative") + (
        profile.find("check", {"check", "initiative", rule.ability}) if rule.is_check else []
    )
    parts += d20.effect_parts(run, who, [effect for effect in effects if effect.modifier.effect != "fail"])
    name = creature.name + (f" and {len(members) - 1} more" if members[1:] else "")
    test = Test(
        who,
        "initiative",
        "initiative",
        f"Initiative for {name}",
        d20.with_options(parts, who, options),
        sides=rule.die,
        facts={"initiative", *(("check", rule.ability) if rule.is_check else ())},
    )
    result = d20.roll(run, test, f"initiative:{who}")
    run.say(f"{test.title}: {result}", *members)
    set_initiative(run, members, result.total)


def roll_missing(run: Run, grouped: bool, options: Options) -> None:
    """In the order of adding. With `grouped`, foes that share a stat block share a roll."""
    batches: dict[object, list[int]] = {}
    for creature in run.state.fighters:
        if creature.initiative is None:
            shared = grouped and not creature.sheet.player
            batches.setdefault(creature.sheet.name if shared else creature.id, []).append(creature.id)
    for members in batches.values():
        roll_initiative(run, members, options)


def roll_off_ties(run: Run) -> None:
    """Where ties are rolled off: the tied roll in the order of adding, and those still tied roll again."""
    if run.rules.initiative.ties != "roll-off":
        return
    leader = {c.id: c.id if c.group is None else c.group for c in run.state.creatures.values()}
    units: dict[tuple[int, int], Creature] = {}
    for creature in run.state.fighters:
        units.setdefault((creature.initiative or 0, leader[creature.id]), creature)
    scores = {unit: [unit[0]] for unit in units}
    while tied := [unit for unit in units if list(scores.values()).count(scores[unit]) > 1]:
        for unit in tied:
            scores[unit].append(_roll_off(run, units[unit].id))
    order: list[int] = []
    for count, run_of_ties in groupby(run.state.ordered, key=lambda creature: creature.initiative or 0):
        ranked = sorted(
            run_of_ties, key=lambda c: [] if c.lair else scores[count, leader[c.id]], reverse=True
        )
        order += [creature.id for creature in ranked]
    run.emit(OrderSet(tuple(order)))


def _roll_off(run: Run, who: int) -> int:
    result = d20.roll(
        run, Test(who, "roll-off", "roll-off", f"Roll-off for {run[who].name}", []), f"roll-off:{who}"
    )
    run.say(f"{result.test.title}: {result}", who)
    return result.total or 0


def break_newcomers_tie(run: Run, who: int) -> None:
    """A newcomer who rolled into a tie rolls off down the tied creatures until it beats one."""
    if run.rules.initiative.ties != "roll-off":
        return
    count = run[who].initiative
    for rival in [c.id for c in run.state.ordered if c.initiative == count and c.id != who and not c.lair]:
        theirs = ours = 0
        while theirs == ours:
            theirs, ours = _roll_off(run, rival), _roll_off(run, who)
        if ours > theirs:
            order = [each for each in run.state.order if each != who]
            order.insert(order.index(rival), who)
            run.emit(OrderSet(tuple(order)))
            return


def admit(run: Run, who: int) -> None:
    """A newcomer whose count has passed waits for the next round."""
    state, count = run.state, run[who].initiative or 0
    if state.active is None or state.count is None or not run.rules.turns.newcomers_wait:
        return
    ahead = state.order.index(who) < state.order.index(state.active)
    if count > state.count or (count == state.count and ahead):
        run.emit(TurnPassed(who))


def swap(run: Run, a: int, b: int) -> None:
    """Two who are tied become a group, so that no roll-off undoes the GM's order."""
    first, second = run[a], run[b]
    tied = first.initiative == second.initiative
    run.emit(InitiativeSet(a, second.initiative, min(a, b) if tied else None))
    run.emit(InitiativeSet(b, first.initiative, min(a, b) if tied else None))
    run.emit(OrderSet(tuple(b if who == a else a if who == b else who for who in run.state.order)))
    run.announce(f"{first.name} and {second.name} swap places in the order", a, b)
