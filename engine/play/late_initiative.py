"""`ogre 14` straight after the start is damage, but may be an initiative that was called a moment late."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.language import matching
from engine.record.events import Event, InitiativeSet, Rolled, Said
from engine.record.history import Entry, History
from engine.record.state import State
from engine.text import quote

_NAME_AND_COUNT = re.compile(r'(?:"?(.+?)"? +)?([0-9]{1,2})')
_HIGHEST_COUNT = 40


def offer(history: History, line: str) -> Said | None:
    """One amendment of the start that takes this line, and those like it just before, as initiative."""
    entry, lines = history.head, [line]
    while _NAME_AND_COUNT.fullmatch(entry.command.line) and entry.parent and len(lines) <= _HIGHEST_COUNT:
        lines.insert(0, entry.command.line)
        entry = history.entries[entry.parent]
    if not _NAME_AND_COUNT.fullmatch(line) or not _rolls(entry.events):
        return None
    state = history.state_at(entry.id)
    calls = list(_calls(state, entry, lines))
    if len(calls) < len(lines) or state.phase != "combat" or history.state_at(entry.parent or 0).active:
        return None
    words = " ".join(f"{quote(state.creatures[who].name)} {count}" for who, count in calls)
    command = f"amend #{history.number(entry.id)} {words}"
    return Said(f"That was damage. If it was initiative: {command}", "reminder", offer=command)


def without_those_taken(
    history: History, start: Entry, amended: Sequence[Event], later: list[Entry]
) -> list[Entry]:
    """The entries after a start, less the damage that its amendment has made initiative."""
    if not _rolls(start.events):
        return later
    given = {(who, roll.total) for who, roll in _rolls(amended).items() if not roll.faces}
    calls = _calls(history.state_at(start.id), start, [each.command.line for each in later])
    return later[len(list(takewhile(given.__contains__, calls))) :]


def _rolls(events: Sequence[Event]) -> dict[int, Rolled]:
    return {each.who: each for each in events if type(each) is Rolled and each.kind == "initiative"}


def _calls(state: State, start: Entry, lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Who rolled and the count, for as long as the lines could be that. A bare number is the next foe's."""
    rolled = [who for who, roll in _rolls(start.events).items() if roll.faces]
    rollers = {each.who: each.group or each.who for each in start.events if type(each) is InitiativeSet}
    for line in lines:
        call = _NAME_AND_COUNT.fullmatch(line)
        if call is None or int(call[2]) > _HIGHEST_COUNT:
            return
        foes = [who for who in rolled if not state.creatures[who].sheet.player]
        named = {
            rollers.get(who, 0) for who in (matching.surely_named(state, call[1]) if call[1] else foes[:1])
        }
        if len(named) != 1 or (who := named.pop()) not in rolled:
            return
        rolled.remove(who)
        yield who, int(call[2])
