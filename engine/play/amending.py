"""Which entry an amendment means, and the command that resolves it again."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language.parse import verb_of
from engine.language.words import tidy, without_actors
from engine.play.machine import Done, Result
from engine.record.events import Event, Offered, Rolled, Said, SheetSet
from engine.record.history import Answer, Command, Entry, History
from engine.record.state import State
from engine.resolve.core.d20 import D20_KEY
from engine.resolve.core.options import reaction_title
from engine.rules.schema import Rules
from engine.text import quote

Replay = Callable[[State, Command], Result]
LOOK_BACK = 20


def _tests_in(entry: Entry) -> list[Rolled]:
    return [event for event in entry.events if isinstance(event, Rolled)]


def _is_action(entry: Entry) -> bool:
    """Whether an entry is something that a creature did, or holds a roll that options could change."""
    if _tests_in(entry):
        return True
    row = verb_of(without_actors(entry.command.line))
    return row is None or row.kind == "action"


def _unmarked(events: tuple[Event, ...]) -> list[Event]:
    """Lines in older saves have no spans and are never fleeting, and are the same lines for all that."""
    return [replace(each, spans=(), fleeting=False) if isinstance(each, Said) else each for each in events]


def is_an_amendment(history: History, entry: Entry) -> bool:
    """A new attack that had an earlier one played again is not, although it too replaces the head."""
    if entry.replaces is None:
        return False
    return not (_tests_in(entry) and history.number(entry.id) == history.number(entry.replaces) + 1)


def latest_action(history: History) -> Entry:
    entry = next(filter(_is_action, reversed(history.path()[1:])), None)
    if entry is None:
        raise Refusal("There is no action to amend yet.")
    return entry


def numbered_entry(history: History, words: str) -> tuple[Entry, str] | None:
    """The entry that a leading `#N` names, and the words after it."""
    numbered = re.match(r"#([0-9]{1,9})(?: +|$)", words)
    if numbered is None:
        return None
    path = history.path()[1:]
    if not 1 <= int(numbered[1]) <= len(path):
        raise Refusal(f"There is no entry #{numbered[1]} in the log.")
    return path[int(numbered[1]) - 1], words[numbered.end() :]


def choose_entry(history: History, words: str, reroll: bool, rehearse: Replay) -> tuple[Entry, str]:
    """The entry that is meant, and the options for it: `#N`, or else the last action.

    A move or a change of turn that the options would leave as it is gives way to the attack before it.
    An action with a d20 test never does, even if its total was called and so has no stakes.
    """
    path = history.path()[1:]
    if named := numbered_entry(history, words):
        return named
    if reroll:
        entry = next((entry for entry in reversed(path) if entry.command.answers or _is_action(entry)), None)
        if entry is None:
            raise Refusal("Nothing has been rolled yet.")
        return entry, words
    for entry in reversed(path[-LOOK_BACK:]):
        if not (_is_action(entry) or any(isinstance(each, Offered) for each in entry.events)):
            continue
        result = rehearse(history.state_at(entry.parent or 0), amended(entry.command, words))
        if not isinstance(result, Done) or _unmarked(result.events) != _unmarked(entry.events):
            return entry, words
        if result.kind == "action" and (result.stakes or _tests_in(entry)):
            return entry, words
    return latest_action(history), words


def offer_of_an_outcome(history: History, entry: Entry, again: Done) -> Said | None:
    """Advantage has no die to work on once a total is called, so the GM says what it comes to."""
    attacks = [test for test in _tests_in(entry) if test.kind == "attack"]
    if len(attacks) != 1 or attacks[0].faces or _unmarked(again.events) != _unmarked(entry.events):
        return None
    outcome, verb = ("hit", "hits") if attacks[0].outcome == "miss" else ("miss", "misses")
    command = f"amend #{history.number(entry.id)} {outcome}"
    return Said(
        f"The roll was called, so that changed nothing. If it now {verb}: {command}",
        "reminder",
        offer=command,
    )


def word_of_no_change(history: History, entry: Entry, again: Done) -> Said | None:
    """An amendment that is accepted and does nothing would otherwise pass for one that worked."""
    if again.command.line == entry.command.line or _unmarked(again.events) != _unmarked(entry.events):
        return None
    retype = f"amend #{history.number(entry.id)} instead LINE"
    return Said(f"That amendment changed nothing. To type the line again: {retype}", "reminder")


def amended(command: Command, options: str) -> Command:
    return replace(command, line=tidy(f"{command.line} {options}")) if options else command


def unasked(command: Command) -> Command:
    """With none of its answers a place for undo to step back to."""
    return replace(
        command, answers={key: replace(each, asked=False) for key, each in command.answers.items()}
    )


def rerolled(command: Command, rules: Rules) -> Command:
    """Without its first d20s, or only the lowest of them, or else without its first dice."""
    answers = dict(command.answers)
    rolled = [key for key in answers if key.startswith(D20_KEY)]
    rolled = rolled or [key for key, answer in answers.items() if answer.choice is None]
    if not rolled:
        raise Refusal("That entry rolled no dice.")
    first = answers[rolled[0]]
    if rules.advantage.reroll == "lowest" and rolled[0].startswith(D20_KEY) and first.faces[1:]:
        faces = list(first.faces)
        faces.remove(min(faces))
        answers[rolled[0]] = Answer(faces=tuple(faces), sides=first.sides[1:], by_app=first.by_app)
    else:
        del answers[rolled[0]]
    return replace(command, answers=answers)


def with_dropped_dice(history: History, entry: Entry) -> Command:
    """An entry's command with the dice that earlier amendments dropped, as a miss does its damage."""
    answers = dict(entry.command.answers)
    if entry is history.head and entry.replaces is None:
        return entry.command  # It was typed afresh, so a like line that was undone is nothing to it.
    for earlier in reversed(history.entries[entry.parent or 0 : entry.id]):
        if earlier.parent == entry.parent and entry.command.line.startswith(f"{earlier.command.line} "):
            answers = answers | {k: v for k, v in earlier.command.answers.items() if k not in answers}
    return replace(entry.command, answers=answers)


def late_option(
    state: State, action: Command, late: Done, rehearse: Replay, may_learn: bool = False
) -> str | None:
    """If `late` is a reaction for which `action` had a moment, the option that adds it to that action.

    A casting that stands by itself is not turned into one that puts the spell on a sheet, unless `may_learn`
    or it is a reaction that the ruleset lets anyone name.
    """
    if late.late is None or late.late[0] not in state.creatures:
        return None
    who, name = late.late
    value = re.search(r"\blevel=([0-9])\b" if late.events else r"=([\w,-]+)$", late.command.line)
    picked = f" {name}={value[1]}" if value else ""
    option = f"{name}={quote(state.creatures[who].name)}{picked}"
    before, after = (rehearse(state, amended(action, each)) for each in ("", option))
    if isinstance(after, Done) and name in after.singling_out:
        option = picked.strip() or name  # Its owner's name would be read as whom it falls on.
        after = rehearse(state, amended(action, option))
    may_learn = may_learn or name in state.rules.get("reactions", ())
    if late.events and not may_learn and isinstance(after, Done):
        sheets = (each.sheet for each in after.events if isinstance(each, SheetSet) and each.who == who)
        if any(each.spells != state.creatures[who].sheet.spells for each in sheets):
            return None
    already = isinstance(before, Done) and late.late in before.reacted
    return option if isinstance(after, Done) and late.late in after.reacted and not already else None


def no_moment(state: State, late: tuple[int, str]) -> Refusal:
    whose = f"{state.creatures[late[0]].name}'s {reaction_title(late[1])}"
    return Refusal(f"The last action had no moment for {whose}. For an earlier one: amend #N {late[1]}")
