"""A second weapon's attack that halves the first, which is then played again with the same dice."""

from collections.abc import Callable

from engine.language.parse import verb_of
from engine.language.words import without_actors
from engine.play.amending import Replay, amended, unasked
from engine.play.later_entries import LaterEntries
from engine.play.machine import Done
from engine.record.apply import fold
from engine.record.events import Rolled
from engine.record.history import Entry, History
from engine.record.state import State
from engine.resolve.core.referee import Referee


def played_again(
    history: History,
    parent: int,
    results: list[Done],
    replay: Replay,
    referee_for: Callable[[State], Referee],
) -> tuple[int, list[Done]] | None:
    """`results` are to follow `parent`. Returns the entry to follow instead, and all that then follows it."""
    if results[0].first_weapon is None:
        return None
    who, words = results[0].first_weapon
    between, first = list[Entry](), history.entries[parent]
    while first.parent is not None and not _is_an_attack_by(first, who):
        between.insert(0, first)
        first = history.entries[first.parent]
    if first.parent is None:
        return None
    state = history.state_at(first.parent)
    again = replay(state, amended(unasked(first.command), words))
    if not isinstance(again, Done):
        return None
    played = [again, *LaterEntries(fold(again.events, state), replay, referee_for).play(history, between)]
    state = fold([event for each in played for event in each.events], state)
    for each in results:
        if not isinstance(result := replay(state, unasked(each.command)), Done):
            return None
        played.append(result)
        state = fold(result.events, state)
    return first.parent, played


def _is_an_attack_by(entry: Entry, who: int) -> bool:
    row = verb_of(without_actors(entry.command.line))
    rolls = (each for each in entry.events if type(each) is Rolled and each.kind == "attack")
    return (row is None or row.name in ("attack", "hit")) and any(each.who == who for each in rolls)
