"""A called hit that names no weapon, by one who last attacked with another than the one assumed."""

from engine.language import matching
from engine.language.parse import verb_of
from engine.language.words import split_words, without_actors
from engine.play import amending, recall
from engine.play.machine import Done
from engine.record.events import Rolled, Said
from engine.record.history import History
from engine.text import quote


def offer(history: History, done: Done, rehearse: amending.Replay) -> Said | None:
    """`done` is not yet in the history."""
    line = without_actors(done.command.line)
    if verb_of(line) is not verb_of("hit"):
        return None
    rolls = [each for each in done.events if isinstance(each, Rolled) and each.kind == "attack"]
    last = recall.last_turn(history, rolls[0].who) if len(rolls) == 1 else None
    if last is None:
        return None
    used, meant = rolls[0].what, last.rolls[-1].what
    weapons = {each.name: each for each in history.state.creatures[rolls[0].who].sheet.weapons}
    if meant not in weapons or used != next(iter(weapons)) or any(each.what == used for each in last.rolls):
        return None
    words = [each.plain for each in split_words(line)[2:] if each.plain]
    kinds = {part.type for part in weapons[used].damage} - {part.type for part in weapons[meant].damage}
    if any(word in kinds or matching.starting(word, [used]) for word in words):
        return None
    # A line that names its weapon takes no second one.
    if not isinstance(rehearse(history.state, amending.amended(done.command, quote(meant))), Done):
        return None
    command = f"amend {quote(meant)}"
    return Said(f"{used} was assumed. If it was {meant} again: {command}", "reminder", offer=command)
