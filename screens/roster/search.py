"""Finding a monster among the SRD's and the GM's own, from a few letters that may be wrong."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bestiary import editions
from engine.language.monster_names import form_rank, without_lair
from engine.record.sheet import Sheet
from engine.terms import Edition
from engine.text import quote, without_form
from saves import library

_CLOSE_ENOUGH = 72
_A_SLIP = 80
_SHORTEST_GUESS = 3
_MOST_GUESSES = 20


class Monster(NamedTuple):
    """One with no `edition` is the GM's own. `was` is what the first edition called it, if that differs."""

    name: str
    cr: str | None
    type: str
    edition: Edition | None = None
    was: str = ""

    @property
    def own(self) -> bool:
        return self.edition is None

    def sheet(self) -> Sheet:
        return editions.monster(self.name, self.edition) if self.edition else library.monster(self.name)

    def as_typed(self, fights_edition: Edition, in_lair: bool = False) -> str:
        """What `add` takes for it. `in_lair` puts it in its lair, if it has one."""
        where = " in lair" if in_lair and self.sheet().has_a_lair else ""
        if self.edition:
            name = self.name if all(form_rank(self.name)) else without_form(self.name)
            return (
                quote(name) + where + ("" if self.edition == fights_edition else f" edition={self.edition}")
            )
        listed = library.names_beside(editions.monsters(fights_edition))
        return quote(next((name for name, own in listed.items() if own == self.name), self.name)) + where


def _plain(text: str) -> str:
    """Lower case words with no accents or punctuation. Text that has no words stays as it is."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(re.findall(r"\w+", re.sub("[\u0300-\u036f'’]", "", letters))) or letters.strip()


def count_and_name(typed: str) -> tuple[int | None, str]:
    """`4 gob` is four of whatever `gob` finds, and so is `add 4 gob`."""
    typed = re.sub(r"^\s*add\s+(?=[^=]+$)", "", typed, flags=re.IGNORECASE)
    found = re.fullmatch(r"\s*([1-9][0-9]{0,2})(?: ?[x×])?\s+(.*)", typed)
    return (int(found[1]), found[2].strip()) if found else (None, typed.strip())


class Index:
    """Every monster as the library stood when this was made."""

    def __init__(self, edition: Edition = 2014) -> None:
        built_in, was = editions.monsters(edition), editions.former_names(edition)
        monsters = [Monster(e.name, e.cr, e.type, e.edition, was.get(e.name, "")) for e in built_in.values()]
        monsters += [
            Monster(card.name, card.cr, _plain(card.type).partition(" ")[0]) for card in library.index()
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
        found += [each for _, each in named if _plain(each.was).startswith(wanted)]
        found.sort(
            key=lambda each: (
                each.name.casefold() != typed.casefold(),
                len(without_form(each.was or each.name)),
                form_rank(each.name),
            )
        )
        found += [each for name, each in named if all(word in f" {name}" for word in starts)]
        found += [each for name, each in named if all(word in f" {name} {each.type}" for word in starts)]
        found += [each for name, each in named if wanted in name]
        if not found and (lord := without_lair(typed)):
            return self.find(lord, ratings, kind, own)
        if not found and len(wanted) >= _SHORTEST_GUESS:
            found = _guesses(wanted, named)
        return list(dict.fromkeys(found))


def is_meant(typed: str, monster: Monster) -> bool:
    """Whether it is more than a far guess: each typed word is in it, or is a slip for a word of it."""
    whole = _plain(f"{monster.name} {monster.was} {monster.type}")
    wanted = _plain(without_lair(typed) or typed)
    return fuzz.ratio(wanted, _plain(monster.name)) >= _A_SLIP or all(
        word in whole or any(fuzz.ratio(word, each) >= _A_SLIP for each in whole.split())
        for word in wanted.split()
    )


def _like_a_part(wanted: str, name: str, **_: object) -> float:
    """A short name inside a long search is no match: `Captain Vex` is not an Ape."""
    return fuzz.partial_ratio(wanted, name) if len(name) >= len(wanted) else 0


def _guesses(wanted: str, named: list[tuple[str, Monster]]) -> list[Monster]:
    """For a slip in a whole name, and then in a part of one."""
    found: list[Monster] = []
    names = [name for name, _ in named]
    for scorer in (fuzz.ratio, _like_a_part):
        guesses = process.extract(
            wanted, names, scorer=scorer, score_cutoff=_CLOSE_ENOUGH, limit=_MOST_GUESSES
        )
        found += [named[at][1] for _, _, at in guesses]
    return found
