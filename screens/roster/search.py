"""Finding a monster among the SRD's and the GM's own, from a few letters that may be wrong."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bestiary import srd
from saves import library

_CLOSE_ENOUGH = 72
_SHORTEST_GUESS = 3
_MOST_GUESSES = 20


class Monster(NamedTuple):
    name: str
    cr: str | None
    type: str
    own: bool


def _plain(text: str) -> str:
    """Lower case words with no accents or punctuation. Text that has no words stays as it is."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(re.findall(r"\w+", re.sub("[\u0300-\u036f'’]", "", letters))) or letters.strip()


def count_and_name(typed: str) -> tuple[int | None, str]:
    """`4 gob` is four of whatever `gob` finds."""
    found = re.fullmatch(r"\s*([1-9][0-9]{0,2})(?: ?[x×])?\s+(.*)", typed)
    return (int(found[1]), found[2].strip()) if found else (None, typed.strip())


class Index:
    """Every monster as the library stood when this was made."""

    def __init__(self) -> None:
        monsters = [Monster(each.name, each.cr, each.type, False) for each in srd.monster_index()]
        monsters += [
            Monster(card.name, card.cr, _plain(card.type).partition(" ")[0], True) for card in library.index()
        ]
        self._named = sorted(((_plain(each.name), each) for each in monsters), key=lambda pair: pair[0])
        self.types = sorted({each.type for each in monsters} - {""})

    def find(
        self, typed: str, ratings: Collection[str] = (), kind: str = "", own: bool | None = None
    ) -> list[Monster]:
        """The likeliest first: names that begin so, words that begin so, then parts of words and slips."""
        named = [
            (name, each)
            for name, each in self._named
            if (not ratings or each.cr in ratings) and kind in ("", each.type) and own in (None, each.own)
        ]
        wanted = _plain(typed)
        starts = [f" {word}" for word in wanted.split()]
        found = [each for name, each in named if name.startswith(wanted)]
        if not wanted:
            return found
        # Literal names lead, since two may differ only in the punctuation that the search ignores.
        found.sort(key=lambda each: (each.name.casefold() != typed.casefold(), len(each.name)))
        found += [each for name, each in named if all(word in f" {name}" for word in starts)]
        found += [each for name, each in named if all(word in f" {name} {each.type}" for word in starts)]
        found += [each for name, each in named if wanted in name]
        if not found and len(wanted) >= _SHORTEST_GUESS:
            names = [name for name, _ in named]
            for scorer in (fuzz.ratio, _like_a_part):
                guesses = process.extract(
                    wanted, names, scorer=scorer, score_cutoff=_CLOSE_ENOUGH, limit=_MOST_GUESSES
                )
                found += [named[at][1] for _, _, at in guesses]
        return list(dict.fromkeys(found))


def _like_a_part(wanted: str, name: str, **_: object) -> float:
    """A short name inside a long search is no match: `Captain Vex` is not an Ape."""
    return fuzz.partial_ratio(wanted, name) if len(name) >= len(wanted) else 0
