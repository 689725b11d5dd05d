"""What a passage's name says in brackets: recharge, uses a day, and legendary cost."""

import re
from typing import NamedTuple

from bestiary.prose.wording import number_after, pattern, tidy
from engine.record.action import Limit
from engine.text import one_line, slug

_BRACKETS = re.compile(r" ?\(([^()]{1,120})\)")
_USAGE = pattern(r"recharge|\d ?/ ?(?:day|(?:short|long)?[\w ]{0,14}rest)|costs? \d|^\d actions")


class Title(NamedTuple):
    """`name` keeps any bracket that says something else, such as "(Hybrid Form Only)"."""

    name: str
    limit: Limit | None
    legendary_cost: int


def read_title(printed: str) -> Title:
    usage: list[str] = []

    def without_usage(bracket: re.Match[str]) -> str:
        notes = [note.strip() for note in bracket[1].split(";")]
        usage.extend(note.lower() for note in notes if _USAGE.search(note))
        kept = "; ".join(note for note in notes if not _USAGE.search(note))
        return f" ({kept})" if kept else ""

    name = _BRACKETS.sub(without_usage, one_line(tidy(printed))).strip(" .:") or "Unnamed"
    said = " ".join(usage)
    cost = number_after(r"(?:costs? |^(?=\d actions))(\d)", said) or 1
    return Title(name, _limit(slug(name), said), cost)


def _limit(counter: str, said: str) -> Limit | None:
    if recharge := number_after(r"recharges?(?: on(?: a)?)?:? ([1-6])", said):
        return Limit(counter, recharge=recharge)
    uses = number_after(r"(\d{1,2}) ?/", said)
    if uses or "rest" in said:
        return Limit(counter, uses or 1, rest="short" if "short" in said else "long")
    return None
