"""Finding a spell at the start of words that go on to say something else."""

from collections.abc import Iterable

from engine.record.spell import Spell
from engine.resolve.core.referee import Referee
from engine.text import slug

_LONGEST_NAME = 5


def leading_spell(referee: Referee, text: str) -> Spell | None:
    """The one whose whole name the words begin with, as in `hold person when he runs`."""
    words = slug(text).split("-")[:_LONGEST_NAME]
    names = ("-".join(words[:count]) for count in range(len(words), 0, -1))
    return next(filter(None, map(referee.spell, names)), None)


def run_together(word: str, names: Iterable[str]) -> str | None:
    """The name of several words that this one spells, as `firebolt` does."""
    return next((name for name in names if slug(name).replace("-", "") == word.casefold()), None)
