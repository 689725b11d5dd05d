"""What is typed just after the turn was passed, and belongs to the turn before.

That is a legendary action, a reaction by the one whose turn has begun, or the rest of the last turn.
Played where it is typed, it would be paid from the wrong round, and its effects would last too long.
"""

from collections.abc import Callable

from msgspec.structs import replace

from engine.language.parse import verb_of
from engine.language.words import without_actors
from engine.play.amending import Replay, unasked
from engine.play.machine import Done
from engine.play.resolving import closed_turn
from engine.record.apply import fold
from engine.record.events import HealthSet, Said
from engine.record.history import Command, Entry, History
from engine.record.state import State
from engine.resolve.core.economy import out_of_turn
from engine.resolve.core.referee import Referee
from engine.text import quote

_REACTING = frozenset({"opp", "reaction", "cast"})


def passes_the_turn(entry: Entry) -> bool:
    row = verb_of(entry.command.line)
    return row is not None and row.name == "next"


def before_the_turn(
    history: History,
    referee: Referee,
    command: Command,
    rehearse: Replay,
    answers: Callable[[Done], str | None],
) -> Command | None:
    """The command to play ahead of the last entry, if it is such an action and had its chance there.

    A reaction that `answers` an earlier action amends that instead.
    """
    head, now = history.head, history.state
    if head.parent is None or not passes_the_turn(head) or not _may_be_late(now, command):
        return None
    as_typed = rehearse(now, command)
    if not isinstance(as_typed, Done) or (as_typed.late and answers(as_typed)):
        return None
    then, counter = history.state_at(head.parent), "legendary"
    who = _payer(now, as_typed, counter)
    if who is None and _reacts_as_its_turn_begins(head, now, as_typed):
        who, counter = now.active, "reaction"
    if who is None and not _ends_the_last_turn(then, as_typed):
        return None
    if who is not None and who == now.active and without_actors(command.line) == command.line:
        command = replace(command, line=f"{quote(now.creatures[who].name)}: {command.line}")
    if who is not None and counter == "legendary" and referee.rules.turns.legendary_after:
        _, made = closed_turn(then, referee, unasked(head.command))
        command = replace(command, answers=made, after_turn=True)
    earlier = rehearse(then, command)
    if not isinstance(earlier, Done) or _payer(then, earlier, counter) != who:
        return None
    return command if _warnings(earlier) <= _warnings(as_typed) else None


def after_the_turn(
    state: State, referee: Referee, command: Command, rehearse: Replay, typed: tuple[str, ...]
) -> Command:
    """A legendary action ends a turn that has been had, where the rules put it after the turn.

    Dice that are `typed` on its line are its own, so no save may come ahead of them.
    """
    is_anothers = without_actors(command.line) != command.line
    if not (is_anothers and referee.rules.turns.legendary_after and _has_had_its_turn(state, referee)):
        return command
    done = rehearse(state, command) if _has_a_legend(state) else None
    if not isinstance(done, Done) or _payer(state, done, "legendary") in (None, state.active):
        return command
    if typed and closed_turn(state, referee, command)[1]:
        return command
    return replace(command, after_turn=True)


def _has_had_its_turn(state: State, referee: Referee) -> bool:
    if state.active is None:
        return False
    active = state.creatures[state.active]
    return ("action" in active.spent and not active.turn.attacks_left) or referee.profile(
        active
    ).incapacitated


def _may_be_late(state: State, command: Command) -> bool:
    """This is asked at each keystroke, so most lines are ruled out before they are rehearsed."""
    if without_actors(command.line) != command.line or _REACTING.intersection(
        command.line.casefold().split()
    ):
        return True
    return _has_a_legend(state)


def _has_a_legend(state: State) -> bool:
    return any(each.sheet.legendary for each in state.creatures.values())


def _reacts_as_its_turn_begins(passing: Entry, now: State, done: Done) -> bool:
    """With nothing in its own turn to answer, as being hurt by an aura would be."""
    hurt = (each.who for each in passing.events if isinstance(each, HealthSet) and each.cause == "damage")
    return now.active is not None and _payer(now, done, "reaction") == now.active and now.active not in hurt


def _ends_the_last_turn(then: State, done: Done) -> bool:
    return then.active is not None and out_of_turn(then.creatures[then.active].name) in _warnings(done)


def _payer(before: State, done: Done, counter: str) -> int | None:
    after = fold(done.events, before).creatures
    for who, each in before.creatures.items():
        if who in after and after[who].spent.get(counter, 0) > each.spent.get(counter, 0):
            return who
    return None


def _warnings(done: Done) -> set[str]:
    return {each.text for each in done.events if isinstance(each, Said) and each.tone == "warning"}
