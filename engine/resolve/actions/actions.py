"""Taking an action that is described as data: what it costs, and what it sets going."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.record.action import Action
from engine.record.binding import bound, names_in
from engine.record.events import TurnUseSet, Used
from engine.resolve.actions import multiattacks, outcomes, routines
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import (
    conditions,
    costs,
    counters,
    economy,
    scores,
    stats,
    triggers,
)
from engine.resolve.core.options import Options
from engine.resolve.core.prompts import Prompt
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Origin, Scene, cue_of
from engine.resolve.placing.movement import DISENGAGED
from engine.text import slug


def as_timed(run: Run, actor: int, action: Action) -> Action:
    """Out of its turn, a creature that names its Tail means the legendary action that makes that attack."""
    readied = economy.READIED in run.profile(actor).conditions
    if action.cost != "action" or run.state.active in (None, actor) or run.options.cost or readied:
        return action
    twins = (each for each in run[actor].sheet.actions if each.cost == "legendary")
    alone = (action.name,)
    able = sorted((each for each in twins if alone in each.routines), key=lambda each: len(each.routines))
    return replace(able[0], routines=(alone,)) if able else action


def attack_with(run: Run, actor: int, action: Action, target: int, strike: Strike) -> None:
    """Out of its turn it is the legendary action that makes this attack, while enough of those are left."""
    twin = as_timed(run, actor, action)
    if twin is action or counters.left(run, actor, "legendary") < twin.legendary_cost:
        use(run, actor, action, [target], run.options, strike=strike)
        return
    run.say(f"It is {run[actor].name}'s legendary action", actor)
    economy.pay(run, actor, "legendary", twin.legendary_cost)
    perform(run, actor, action, [target], run.options, strike=strike)


def only_moves(action: Action) -> bool:
    """Whether it is a legendary action that is nothing but a move which provokes nobody."""
    if action.cost != "legendary" or action.routines or action.attack or action.save or action.casts:
        return False
    given = [*action.conditions, *(step.give for step in action.do)]
    return bool(given) and all(each and each.condition == DISENGAGED for each in given)


def before_a_move(run: Run, actor: int) -> None:
    """Out of its turn, a move is the legendary action that is one, while enough of those are left."""
    if not run.in_combat or run.state.active == actor or run.options.cost:
        return
    profile = run.profile(actor)
    twin = next(filter(only_moves, run[actor].sheet.actions), None)
    if twin is None or profile.incapacitated or profile.conditions.keys() & {economy.READIED, DISENGAGED}:
        return
    if counters.left(run, actor, "legendary") >= twin.legendary_cost:
        use(run, actor, twin, [], run.options)


def use(
    run: Run,
    actor: int,
    action: Action,
    targets: Sequence[int],
    options: Options,
    routine: int | None = None,
    strike: Strike | None = None,
) -> None:
    """Pay for a stat block's action and play it. `strike` is its attack, if the GM has added to it."""
    if action.cost != "action" or not multiattacks.pay_as_a_part(run, actor, action.name):
        _pay(run, actor, action)
        multiattacks.note_paid(run, actor, action)
    if only_moves(action) and run.state.active != actor:
        run.emit(TurnUseSet(actor, replace(run[actor].turn, moved_feet=0, dashes=0)))
    perform(run, actor, action, targets, options, routine, strike)


def _pay(run: Run, actor: int, action: Action) -> None:
    if (action.attack or action.as_attack) and action.cost == "action":
        economy.pay_attack(run, actor)
    elif action.cost == "action" and actor == run.state.active and run.options.cost is None:
        _pay_on_its_turn(run, actor, action)
    else:
        economy.pay(run, actor, action.cost, action.legendary_cost)


def _pay_on_its_turn(run: Run, actor: int, action: Action) -> None:
    """What a Multiattack may open with, such as Frightful Presence, leaves its attacks still to be made."""
    sheet, turn = run[actor].sheet, run[actor].turn
    if action.routines and turn.attacks_left >= sheet.attacks:
        run.emit(TurnUseSet(actor, replace(turn, attacks_left=0)))
        return
    economy.pay(run, actor, "action")
    usual = [names for each in sheet.actions if each.cost == "action" for names in each.routines]
    if any(action.name in names and len(names) > sheet.attacks for names in usual):
        run.emit(TurnUseSet(actor, replace(run[actor].turn, attacks_left=sheet.attacks)))


def perform(
    run: Run,
    actor: int,
    action: Action,
    targets: Sequence[int],
    options: Options,
    routine: int | None = None,
    strike: Strike | None = None,
) -> bool:
    """Returns whether it landed."""
    scores.require_for_action(run, actor, action)
    if action.limit:
        if routines.out_of_order(run, actor, action):
            used = run[actor].spent.get(action.limit.counter, 0)
            run.warn(f"{action.name} is out of order: {run[actor].name} has used {used} so far.", actor)
        counters.spend(run, actor, action.limit.counter)
    if not action.attack:
        run.announce(f"{run[actor].name} uses {action.name}", actor, *targets)
    if not (action.attack or action.routines):
        run.note_use(Used(actor, action.name, "action", tuple(targets)))
    if action.circumstances:
        options = replace(options, facts={*options.facts, *action.circumstances})
    dc = (
        stats.save_dc(run.profile(actor), "spell")
        if action.save or (action.attack and action.attack.save)
        else None
    )
    origin = Origin(actor, action.name, dc, action.magical, facts=frozenset({f"named:{slug(action.name)}"}))
    if "using" in run.heard and not action.attack:
        triggers.fire(run, Scene("using", actor, facts=origin.facts, key=f"using:{actor}"))
    if action.routines:
        if any(names[1:] for names in action.routines):
            run.routine = run.routine or action.name
        triggers.find_reactors(run, targets)
        routines.play(run, actor, action, targets, options, routine, perform)
    if action.concentration:
        held = run[actor].concentration
        # A save that is still in force falls on one more creature, and lets nobody go.
        if not (action.save and held and held.spell == action.name):
            conditions.concentrate(run, actor, action.name)
        origin = replace(origin, tied=True)
    if action.spend and options.amount is None and "amount" in names_in(action):
        asked = Prompt(f"amount:{actor}", "dice", f"{action.name}: how much", actor)
        options = replace(options, amount=max(1, run.asker.fact(asked) or 1))
    if action.spend or options.amount is not None:
        origin = _paid_for(run, action, replace(origin, values={"amount": options.amount or 1}))
        # What it needs keeps its names, so that a warning can say which number is wrong.
        if names_in(action):
            action = replace(bound(action, origin.values), needs=action.needs)
    return outcomes.play(run, action, targets, origin, options, strike)


def _paid_for(run: Run, action: Action, origin: Origin) -> Origin:
    assert origin.source is not None
    cue = cue_of(origin, origin.source)
    for counter, amount in costs.priced(run, cue, action.spend).items():
        counters.spend(run, origin.source, counter, amount)
    return replace(origin, values=origin.values | cue.values)
