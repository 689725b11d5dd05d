"""Tab completion, by running the real parser up to the cursor and seeing what it wanted there."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from engine.errors import Refusal
from engine.language import matching
from engine.language.args import CURSOR, Args
from engine.language.parse import parse
from engine.language.words import Word, split_answers, split_words
from engine.record.state import State
from engine.resolve.core.referee import Referee
from engine.text import quote


class Completion(Struct, frozen=True):
    """`line` is the whole line with `word` put in."""

    word: str
    line: str


def complete(line: str, state: State, referee: Referee, selected: int | None) -> list[Completion]:
    if split_answers(line)[1]:
        return []
    try:
        words = split_words(line + '"' * (line.count('"') % 2))
    except Refusal:
        return []
    start = words.pop().start if words and words[-1].end >= len(line) else len(line)
    words.append(Word(CURSOR, start, len(line), parts=(CURSOR,)))
    args = Args(line, words, state, referee, selected)
    with suppress(Refusal):
        parse(args)
    found: dict[str, Completion] = {}
    for search in (_begun, matching.containing):
        for at, names in args.expected:
            begins = args.words[at].start
            # After a comma, only the last name of a list is being completed.
            if at == len(args.words) - 1 and '"' not in line[begins:] and "=" not in line[begins:]:
                begins += line[begins:].rfind(",") + 1
            for name in search(line[begins:].replace('"', ""), names):
                found.setdefault(name, Completion(name, line[:begins] + _written(name)))
    return list(found.values())


def _begun(text: str, names: Iterable[str]) -> list[str]:
    return matching.starting(text, names) if text.strip() else list(names)


def _written(name: str) -> str:
    key, equals, value = name.partition("=")
    if equals and key.replace("_", "").isalpha():
        return f"{name} " if value else name
    return f"{quote(name)} "
