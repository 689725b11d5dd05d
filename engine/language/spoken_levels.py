"""A spell's level as the table says it: `level 3`, `3rd`, `at 3rd level`."""

import re
from collections.abc import Sequence

from engine.language import matching
from engine.language.words import Word

_SPOKEN = re.compile(r"(?:at )?(?:level ([0-9])|([1-9])(?:st|nd|rd|th)(?:[ -]level)?)")
_MOST_WORDS = 3


def spoken_level(words: Sequence[Word], first: int, names: Sequence[str]) -> tuple[str, int] | None:
    """The level of such a phrase at `first`, and where it ends, unless it begins one of `names`."""
    for end in range(min(first + _MOST_WORDS, len(words)), first, -1):
        said = _SPOKEN.fullmatch(" ".join(each.plain for each in words[first:end]))
        if said and not matching.starting(said[0], names):
            return said[1] or said[2], end
    return None


def with_spoken_level(words: Sequence[Word], start: int, names: Sequence[str]) -> Sequence[Word]:
    """The words, with the first such phrase from `start` on as `level=N`."""
    for first in range(start, len(words)):
        if said := spoken_level(words, first, names):
            text, end = f"level={said[0]}", said[1]
            level = Word(text, words[first].start, words[end - 1].end, parts=(text,), key="level")
            return [*words[:first], level, *words[end:]]
    return words
