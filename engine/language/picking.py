"""Putting a creature that the GM points at into a half-typed line."""

from contextlib import suppress

from engine.errors import Refusal
from engine.language import matching
from engine.language.complete import complete
from engine.language.parse import arguments, parse
from engine.language.words import split_answers
from engine.record.state import State
from engine.resolve.core.referee import Referee
from engine.text import quote


def with_pick(line: str, who: int, state: State, referee: Referee) -> str | None:
    """The creature joins the names that end the line, or leaves them. None if no name can stand there."""
    line, name = line.rstrip(" ,"), state.creatures[who].name
    if not line or split_answers(line)[1]:
        return None
    with suppress(Refusal):
        args = arguments(line, state, referee, None)
        with suppress(Refusal):
            parse(args)
        last = args.words[-1]
        parts = matching.with_stems(state, last.parts) if args.mentioned else []
        named = [each for part in parts for each in matching.creatures_named(state, part) or ()]
        if named and args.mentioned[-len(named) :] == named:
            kept = [] if args.takes_one else [each for each in named if each != who]
            if who not in named:
                kept.append(who)
            names = ",".join(quote(state.creatures[each].name) for each in kept)
            return f"{line[: last.start]}{names}".rstrip() + " "
    fits = any(each.word == name for each in complete(f"{line} ", state, referee, None))
    return f"{line} {quote(name)} " if fits else None
