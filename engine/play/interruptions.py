"""A command given during a half-finished action. It goes first, and the action resumes with its dice."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language.parse import verb_of
from engine.language.words import without_actors
from engine.limits import MAX_WAITING
from engine.play.amending import Replay
from engine.play.machine import Done, Paused, Refused, Result
from engine.record.apply import fold
from engine.record.events import Event, Rolled
from engine.record.history import Command, History, Pending

Waiting = tuple[Pending, ...]


def as_command(history: History, text: str, selected: int | None, rehearse: Replay) -> Command | None:
    """What is no answer may be a command. A mistyped die is never taken for damage to whoever is selected."""
    if verb_of(without_actors(text)) is not None:
        return Command(text, selected)
    command = Command(text)
    is_words = re.match(r"[^\d=+-]", text) and " " in text
    return command if is_words and isinstance(rehearse(history.state, command), Done) else None


def check_can_wait(history: History, waiting: Pending, paused: Paused, first: Done, rehearse: Replay) -> None:
    """The action must still be the same creature's, and still make sense, once `first` has happened."""
    before = history.state
    after = fold(first.events, before)
    passes_the_turn = (after.round, after.active) != (before.round, before.active)
    if passes_the_turn or len(history.cursor.waiting) >= MAX_WAITING:
        raise half_finished(waiting)
    if waiting.amends is not None:
        return
    if isinstance(result := rehearse(after, waiting.command), Refused):
        raise Refusal(f'"{waiting.command.line}" is half finished, and could not go on: {result.reason}')
    slain = [
        before.creatures[who].name
        for who in _attackers(paused.events)
        if who in before.creatures and not before.creatures[who].dead
        if who not in after.creatures or after.creatures[who].dead
    ]
    if slain and _is_a_volley(rehearse(before, waiting.command)):
        raise Refusal(
            f"That would take back the attack that {slain[0]} has made."
            f' First answer "{waiting.command.line}", or cancel it.'
        )


def _attackers(events: Iterable[Event]) -> list[int]:
    return list(dict.fromkeys(each.who for each in events if type(each) is Rolled and each.kind == "attack"))


def _is_a_volley(result: Result) -> bool:
    """A lone attacker may be cut down before its blow lands, but a group's earlier blows have landed."""
    return isinstance(result, Done) and len(_attackers(result.events)) > 1


def half_finished(pending: Pending) -> Refusal:
    return Refusal(f'"{pending.command.line}" is half finished: answer it, or cancel it.')


def answered(pending: Pending) -> list[int]:
    """The places of the answers that the GM was stopped for."""
    return [n for n, answer in enumerate(pending.command.answers.values()) if answer.asked]


def overtaken(waiting: Waiting) -> Waiting:
    """The actions after one more entry has gone ahead of them."""
    return tuple(replace(each, asides=(*each.asides, len(answered(each)))) for each in waiting)


def came_last(pending: Pending) -> bool:
    """Whether an entry went ahead of the action since its last answer, so that undo means that entry."""
    return bool(pending.asides) and pending.asides[-1] >= len(answered(pending))


def taken_back(waiting: Waiting) -> Waiting:
    return tuple(replace(each, asides=each.asides[:-1]) for each in waiting)
