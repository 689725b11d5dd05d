"""The action economy. It never stands in the GM's way: what cannot be paid for is done with a warning."""

from msgspec.structs import replace

from engine.record.action import Cost
from engine.record.events import TurnUseSet
from engine.record.sheet import Sheet
from engine.record.state import State
from engine.resolve.core import conditions, counters, spare_action
from engine.resolve.core.marks import is_between_turns, mark, new_action
from engine.resolve.core.profile import Profile
from engine.resolve.core.run import Run
from engine.text import in_words

READIED = "readied"
MOVED = "moved"
MOVE_OVER = "move-over"
_ATTACKING = "attacking"


def pay(run: Run, who: int, cost: Cost, amount: int = 1, doing: frozenset[str] = frozenset()) -> None:
    """Pay for something that a creature does. The GM's `free`, `bonus-action` or `reaction` overrules.

    `doing` are the facts by which a spare action is judged.
    """
    creature, cost = run[who], run.options.cost or cost
    if creature.turn.marks:
        new_action(run, who)
    if cost == "free" or creature.lair:
        return
    profile = run.profile(who)
    if profile.incapacitated:
        run.warn(f"{creature.name} is {'dead' if creature.dead else 'incapacitated'} and cannot act.", who)
    elif not run.in_combat:
        return
    elif cost == "lair":
        _check_lair(run, who)
    elif cost == "legendary":
        pay_legendary(run, who, amount)
    elif cost == "reaction" or who == run.state.active:
        if cost != "reaction" and not profile.number("both-actions", 1):
            _warn_of_both(run, who, cost)
        if cost == "action" and profile.find("spare-action"):
            spare_action.before_paying(run, who, doing)
        counters.spend(run, who, cost)
        if cost == "action" and MOVED in creature.turn.marks and not run.rules.movement.split:
            mark(run, who, MOVE_OVER)
    elif conditions.remove(run, who, lambda each: each.name == READIED):
        counters.spend(run, who, "reaction")
    elif not shares_the_turn(run, who):
        run.warn(out_of_turn(creature.name), who)
    elif creature.conditions and who not in run.state.acted and (first := due_at_its_start(profile)):
        run.remind(f"{creature.name} acts before its turn begins, and so before {first}.", who)


def due_at_its_start(profile: Profile) -> str:
    """A condition that does something as its bearer's turn begins, which may leave it unable to act."""
    waiting = profile.triggers.get("turn-start", ())
    borne = (each for trigger in waiting for each in trigger.held.conditions)
    return next((each.spell or in_words(each.name) for each in borne), "")


def out_of_turn(name: str) -> str:
    return f"It is not {name}'s turn."


def _warn_of_both(run: Run, who: int, cost: Cost) -> None:
    if ("bonus-action" if cost == "action" else "action") in run[who].spent:
        run.warn(f"{run[who].name} can take an action or a bonus action, and not both.", who)


def shares_the_turn(run: Run, who: int) -> bool:
    """Whether it is in one initiative group with the active creature, and so may act along with it."""
    active = run.state.active
    return active is not None and run[who].group is not None and run[who].group == run[active].group


def pay_attack(run: Run, who: int) -> None:
    """One attack of the Attack action, which may hold several."""
    creature = run[who]
    turn, own_turn = creature.turn, who == run.state.active and run.options.cost is None
    if own_turn and turn.attacks_left:
        if turn.marks:
            warn_of_a_move_between(run, who)
        run.emit(TurnUseSet(who, replace(turn, attacks_left=turn.attacks_left - 1)))
        if turn.marks:
            spare_action.attack_again(run, who)
        return
    if own_turn and run.in_combat and _is_only_a_name(creature.sheet):
        able = not run.profile(who).incapacitated
        if mark(run, who, _ATTACKING) and able and not counters.left(run, who, "action"):
            return
    several = own_turn and creature.sheet.attacks > 1 and not spare_action.is_all_that_is_left(run, who)
    pay(run, who, "action", doing=spare_action.ONE_ATTACK)
    if several:
        run.emit(TurnUseSet(who, replace(run[who].turn, attacks_left=creature.sheet.attacks - 1)))


def warn_of_a_move_between(run: Run, who: int) -> None:
    marks = run[who].turn.marks
    if MOVED in marks and MOVE_OVER not in marks:
        run.warn(f"{run[who].name} has moved between attacks, which these rules do not allow.", who)


def _is_only_a_name(sheet: Sheet) -> bool:
    """Nobody has said how many attacks such a character has, so its player is believed."""
    return (
        sheet.player
        and sheet.attacks == 1
        and not (sheet.classes or sheet.weapons or sheet.scores or sheet.actions)
    )


def can_react(run: Run, who: int) -> bool:
    return not run.profile(who).incapacitated and counters.left(run, who, "reaction") > 0


def may_act_apart(run: Run, who: int) -> bool:
    """Whether it can use legendary and lair actions: not if it is surprised, or otherwise cannot act."""
    profile = run.profile(who)
    return not profile.incapacitated and "no-action" not in profile.tags and not run[who].awaited


def _check_lair(run: Run, who: int) -> None:
    active = run.state.active
    if not may_act_apart(run, who):
        run.warn(f"{run[who].name} cannot use lair actions now.", who)
    elif active is None or not run[active].lair:
        run.warn("Lair actions are taken on the lair's count.", who)


def legendary_mark(state: State) -> str:
    """Of a creature that has taken a legendary action at this turn.

    One taken before the turn's own action is the last turn's, played after the GM passed that.
    """
    active = state.creatures.get(state.active or 0)
    late = active is not None and "action" not in active.spent
    return f"legendary:{state.round}:{state.active}" + (":late" if late else "")


def pay_legendary(run: Run, who: int, amount: int) -> None:
    name = run[who].name
    if not may_act_apart(run, who):
        run.warn(f"{name} cannot use legendary actions now.", who)
    elif who == run.state.active:
        run.warn(f"Legendary actions follow another creature's turn, and this is {name}'s own.", who)
    elif mark(run, who, legendary_mark(run.state)):
        run.warn(f"{name} has already taken a legendary action at this turn.", who)
    elif (active := run.state.active) is not None and _follows_own_turn(run, who, active):
        told = f"The last turn was {name}'s own, and a legendary action follows another creature's."
        run.remind(f"{told} Unless {run[active].name}'s turn is over, undo this and play it then.", who)
    counters.spend(run, who, "legendary", amount)


def _follows_own_turn(run: Run, who: int, active: int) -> bool:
    """With no sign that the active creature has had its turn, which it may have spent doing nothing."""
    state, creature = run.state, run[active]
    has_begun = {"action", "bonus-action"} & creature.spent.keys() or creature.turn.moved_feet
    if has_begun or is_between_turns(run) or run.profile(active).incapacitated or active not in state.order:
        return False
    place = state.order.index(active)
    earlier = state.order[:place] if state.round == 1 else (*state.order[place + 1 :], *state.order[:place])
    return [each for each in earlier if not (run[each].dead or run[each].lair)][-1:] == [who]
