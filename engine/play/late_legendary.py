"""A legendary action given just after the turn was passed belongs to the end of the turn before.

Played where it is typed, it would be paid from its owner's next round, and its effects would last too long.
"""

from msgspec.structs import replace

from engine.language.parse import verb_of
from engine.language.words import without_actors
from engine.play.amending import Replay
from engine.play.machine import Done
from engine.record.apply import fold
from engine.record.events import Said
from engine.record.history import Command, Entry, History
from engine.record.state import State
from engine.text import quote


def passes_the_turn(entry: Entry) -> bool:
    row = verb_of(entry.command.line)
    return row is not None and row.name == "next"


def before_the_turn(history: History, command: Command, rehearse: Replay) -> Command | None:
    """The command to play ahead of the last entry, if it is such an action and had its chance there."""
    head, now = history.head, history.state
    if head.parent is None or not passes_the_turn(head):
        return None
    if not any(each.sheet.legendary for each in now.creatures.values()):
        return None
    as_typed = rehearse(now, command)
    if not isinstance(as_typed, Done) or (who := _payer(now, as_typed)) is None:
        return None
    if who == now.active and without_actors(command.line) == command.line:
        command = replace(command, line=f"{quote(now.creatures[who].name)}: {command.line}")
    then = history.state_at(head.parent)
    earlier = rehearse(then, command)
    if not isinstance(earlier, Done) or _payer(then, earlier) != who:
        return None
    return command if _warnings(earlier) <= _warnings(as_typed) else None


def _payer(before: State, done: Done) -> int | None:
    after = fold(done.events, before).creatures
    for who, each in before.creatures.items():
        if who in after and after[who].spent.get("legendary", 0) > each.spent.get("legendary", 0):
            return who
    return None


def _warnings(done: Done) -> set[str]:
    return {each.text for each in done.events if isinstance(each, Said) and each.tone == "warning"}
