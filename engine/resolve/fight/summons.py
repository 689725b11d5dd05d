"""Creatures that another brings into the fight, and creatures that change sides."""

from msgspec.structs import replace

from engine.errors import Refusal
from engine.limits import MAX_CREATURES
from engine.record.action import Feature, Step, Summon, Trigger
from engine.record.binding import steps_in
from engine.record.creature import Expiry, Side
from engine.record.events import InitiativeSet, Labelled, OrderSet, TurnPassed
from engine.record.sheet import Sheet
from engine.resolve.core import conditions, durations, position
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Origin
from engine.resolve.fight import roster
from engine.resolve.placing import tokens
from engine.text import listed

SUMMONED, CONTROLLED = "summoned", "controlled"
_LEAVES = Trigger("ending", (Step(leave=True),))
_VANISHES = Trigger("death", (Step(leave=True),))
_TURNS = Trigger("ending", (Step(side="against"),), ("not expired|self:dead",))
_OPPOSITE: dict[Side, Side] = {"party": "foes", "foes": "party", "neutral": "foes"}


def bring(run: Run, origin: Origin, summon: Summon, sheet: Sheet, count: int, near: int) -> list[int]:
    assert origin.source is not None
    if count > MAX_CREATURES:
        raise Refusal(f"A fight holds at most {MAX_CREATURES} creatures.")
    master = run[origin.source]
    fresh = roster.fresh(sheet)
    side = "neutral" if summon.neutral else master.label.side
    label = replace(fresh.label, side=side, hidden=master.label.hidden, summoned=True)
    members = [roster.join(run, replace(fresh, label=label), numbered=count > 1) for _ in range(count)]
    names = listed(run[who].name for who in members)
    run.announce(f"{names} {'join' if members[1:] else 'joins'} the fight", *members)
    expiry = durations.after_rounds(run.state, origin.rounds) if origin.rounds else None
    for who in members:
        if summon.ends != "stays":
            _hold(run, who, origin, summon, expiry, (_VANISHES,))
        if (beside := position.space(run.state, run[near])) is not None:
            tokens.put(run, who, beside.corner)
            tokens.put(run, who, tokens.room_near(run.state, who, beside.corner, beside))
    if summon.initiative == "summoner" and master.initiative is not None:
        _follow(run, master.id, members)
    else:
        roster.enter_order(run, members, None, grouped=summon.initiative == "group")
    return members


def _follow(run: Run, master: int, members: list[int]) -> None:
    """Straight after it in the order, and in its group, so that they may act on its turn."""
    count, group = run[master].initiative, run[master].group or master
    for who in (master, *members):
        run.emit(InitiativeSet(who, count, group))
    order = [who for who in run.state.order if who not in members]
    after = order.index(master) + 1
    run.emit(OrderSet((*order[:after], *members, *order[after:])))
    for who in members if master in run.state.acted and master != run.state.active else ():
        run.emit(TurnPassed(who))


def _hold(
    run: Run, who: int, origin: Origin, summon: Summon, expiry: Expiry | None, more: tuple[Trigger, ...] = ()
) -> None:
    turns = summon.ends == "turns"
    told = f"it leaves when {origin.name} {'runs out' if turns else 'ends'}"
    stays = replace(
        origin.condition(SUMMONED), expiry=expiry, effect=Feature(told, triggers=(_LEAVES, *more))
    )
    conditions.add(run, who, replace(stays, tied=origin.tied and not turns), quietly=bool(more))
    if turns:
        breaks = Feature("it turns on its summoner if concentration breaks", triggers=(_TURNS,))
        conditions.add(run, who, replace(origin.condition(CONTROLLED), effect=breaks), quietly=bool(more))


def adopt(run: Run, who: int, summoner: int) -> None:
    """It takes the summoner's side, and lasts as whatever that one is now concentrating on says."""
    master = run[summoner]
    run.emit(Labelled(who, replace(run[who].label, side=master.label.side, summoned=True)))
    if held := master.concentration:
        spell = run.referee.spell(held.spell, master.sheet.edition)
        own = (step.summon for step in steps_in(spell) if step.summon) if spell else iter(())
        origin = Origin(summoner, held.spell, magical=True, tied=True)
        summon = next(own, Summon())
        _hold(run, who, origin, summon, held.expiry if summon.ends == "turns" else None)


def change_side(run: Run, who: int, how: str, master: int | None) -> None:
    """One that serves another remembers its own side. One that has turned against it has no other."""
    label = run[who].label
    if how == "own":
        changed = replace(label, side=label.own_side, turned_from=None)
    elif master is None:
        return
    elif how == "against":
        changed = replace(label, side=_OPPOSITE[run[master].label.side], turned_from=None)
    else:
        changed = replace(label, side=run[master].label.side, turned_from=label.own_side)
    if changed != label:
        run.emit(Labelled(who, changed))
    if changed.side != label.side:
        told = {"party": "on the party's side", "foes": "among the foes", "neutral": "neutral"}
        run.say(f"{label.name} is now {told[changed.side]}", who)


def follow_suppression(run: Run, who: int) -> None:
    """One that serves another does so only while the condition that makes it is in force."""
    bonds = [each for each in run[who].conditions if each.effect and _sets_free(each.effect)]
    masters = [each.source for each in bonds if each.name in run[who].readout.conditions]
    if bonds:
        change_side(run, who, "ours" if masters else "own", masters[-1] if masters else None)


def _sets_free(effect: Feature) -> bool:
    return any(step.side == "own" for each in effect.triggers if each.at == "ending" for step in each.do)
