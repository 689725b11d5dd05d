"""When a timed thing ends. Every creature has one turn a round, so a round and a creature name a moment."""

from typing import Literal

from engine.record.creature import Expiry
from engine.record.state import State
from engine.terms import ROUNDS_A_MINUTE

Edge = Literal["start", "end"]
ROUNDS_IN_AN_HOUR = 60 * ROUNDS_A_MINUTE


def after_rounds(state: State, rounds: int, edge: Edge = "start") -> Expiry:
    """That edge of the active creature's turn, `rounds` later. Before combat the count waits for it."""
    distant = rounds > ROUNDS_IN_AN_HOUR
    if state.phase != "combat":
        return Expiry(state.round + 1 + rounds, distant=distant)
    return Expiry(state.round + rounds, state.active, edge, distant)


def until(state: State, who: int, edge: Edge, whole_turn: bool = False) -> Expiry:
    """That creature's next start or end of turn. With `whole_turn`, the turn under way does not count."""
    under_way = who == state.active and edge == "end" and not whole_turn
    still_to_come = state.phase == "combat" and (who not in state.acted or under_way)
    return Expiry(state.round if still_to_come else state.round + 1, who, edge)


def this_turn(state: State) -> Expiry:
    return Expiry(state.round + 1) if state.active is None else Expiry(state.round, state.active, "end")


def is_due(expiry: Expiry | None, round: int, anchor: int | None, edge: Edge) -> bool:
    """Whether it ends at this moment, which with no anchor is the top of the round."""
    if expiry is None:
        return False
    return expiry.round < round or (expiry.round == round and expiry.anchor == anchor and expiry.edge == edge)


def without(state: State, expiry: Expiry | None, leaver: int) -> Expiry | None:
    """The same moment once `leaver` is gone: the start of the turn that would have followed."""
    if expiry is None or expiry.anchor != leaver:
        return expiry
    following = state.order[state.order.index(leaver) + 1 :]
    if expiry.round == state.round:
        following = tuple(who for who in following if who not in state.acted)
    round, anchor = (expiry.round, following[0]) if following else (expiry.round + 1, None)
    return Expiry(round, anchor, distant=expiry.distant)


def _span(rounds: int) -> str:
    """From ten minutes up, nobody counts rounds."""
    minutes, odd = divmod(rounds, ROUNDS_A_MINUTE)
    if odd or minutes < 10:
        return f"{rounds} round{'s' if rounds != 1 else ''}"
    hours, odd = divmod(minutes, 60)
    return f"{minutes} minutes" if odd else f"{hours} hour{'s' if hours != 1 else ''}"


def describe(state: State, expiry: Expiry) -> str:
    rounds = expiry.round - after_rounds(state, 0).round
    if expiry.anchor is None or (rounds > 1 and expiry == after_rounds(state, rounds)):
        return f"for {_span(rounds)}"
    if (expiry.anchor, expiry.round) == (state.active, state.round):
        return "until this turn ends"
    return f"until {state.creatures[expiry.anchor].name}'s next turn {expiry.edge}s"
