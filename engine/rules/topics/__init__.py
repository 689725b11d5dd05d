"""A ruleset's settings put into words, with a function for each category. An empty line is left out."""

from engine.rules.meanings import ABILITY_TITLES, title_of
from engine.text import listed

Topic = tuple[str, str, list[str]]
"""A title, the command that does it, and the lines of its text."""


def names_of(names: tuple[str, ...], last: str = "or") -> str:
    return listed((ABILITY_TITLES.get(name) or title_of(name) for name in names), last)


def numbers_of(numbers: tuple[int, ...]) -> str:
    return ", ".join(map(str, numbers))
