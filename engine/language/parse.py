"""From a line to a plan. Nothing is rolled or changed until the whole line has made sense."""

import re

from engine.catalog import Catalog
from engine.errors import Refusal, did_you_mean
from engine.language import matching
from engine.language.args import Args
from engine.language.table import VERBS, Plan, Verb
from engine.language.words import Word, split_words
from engine.record.state import State
from engine.rules.schema import Rules

_WRONG_PHASE = {
    "combat": "The fight is already on.",
    "ended": "The fight has ended. Take it up again with start.",
}


def takes(state: State, name: str) -> bool:
    """Whether the fight's phase takes a command."""
    return state.phase in VERBS[name].phases


def verb_of(line: str) -> Verb | None:
    """The command that a line begins with, if it begins with one."""
    return VERBS.get(line.split(maxsplit=1)[0].casefold()) if line.strip() else None


def name_first(line: str, state: State) -> str:
    """An exact name wins over a command: with a creature called M, `M 3` is damage and not a move."""
    begins = re.match(r"(\w+) +[+-]?[0-9]", line)
    word = begins[1].casefold() if begins else ""
    clash = word in VERBS and any(each.name.casefold() == word for each in state.creatures.values())
    return f"damage {line}" if clash else line


def arguments(line: str, state: State, rules: Rules, catalog: Catalog, selected: int | None) -> Args:
    # A note is all text, so an odd quotation mark in it is no mistake.
    note = re.fullmatch(r'(note)\s+(?!"[^"]*"$)(.+)', line, re.IGNORECASE)
    words = [Word(note[n], *note.span(n), quoted=n == 2) for n in (1, 2)] if note else split_words(line)
    return Args(line, words, state, rules, catalog, selected)


def parse(args: Args) -> tuple[Verb, Plan]:
    _read_actor(args)
    args.expect(sorted({row.name for row in VERBS.values() if takes(args.state, row.name)}))
    word = args.peek()
    if word is None:
        raise Refusal("Type a command, such as: add 4 goblin")
    row = VERBS.get(word.plain)
    if row is None:
        row = VERBS["damage"]
        _check_it_names_someone(args, word)
    else:
        args.at += 1
    if row.read is None:
        raise Refusal(f"{row.name} stands at the start of its own line.")
    if not takes(args.state, row.name):
        raise Refusal(_WRONG_PHASE.get(args.state.phase, "The fight has not begun. Begin it with start."))
    args.usage = row.usage
    plan = row.read(args)
    args.finish()
    return row, plan


def _read_actor(args: Args) -> None:
    """`Brute: attack Ana`. The name may be several words, but a command's own colons are not this."""
    words = args.words[args.at : args.at + 8]
    count = next((n for n, word in enumerate(words, 1) if word.colon), 0)
    if not count or words[0].key:
        return
    name = " ".join(word.text for word in words[:count])
    known = any(matching.fold(name) == creature.name.casefold() for creature in args.state.creatures.values())
    if count == 1 or known or words[0].plain not in VERBS:
        args.named_actor = matching.one_creature(args.state, name)
        args.at += count


def _check_it_names_someone(args: Args, word: Word) -> None:
    """A line with no verb is damage or healing: `g1 7`, or `+7` for the selected creature."""
    start = args.at
    found = args.maybe_creatures(spare=1) is not None or (
        args.selected is not None and args.dice() is not None
    )
    args.at = start
    if not found:
        names = [
            *(row.name for row in VERBS.values()),
            *(each.name for each in args.state.creatures.values()),
        ]
        hint = did_you_mean(word.text, matching.starting(word.text, names) or names)
        raise Refusal(f'"{word.text[:40]}" is not a command or a creature.{hint}')
