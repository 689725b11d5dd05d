"""Traits and actions that formats keep as data, put back as a book prints them."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from bestiary.block import Passage
from bestiary.importers.markup import plain
from bestiary.importers.values import Data, mapping, sequence, words

_BULLET = re.compile(r"^ *[•*-] *", re.M)
_OWN_NAME = re.compile(r"((?:[A-Z][\w'’-]* ?){1,4})\. (.+)", re.S)
_HAS_USAGE = re.compile(r"\([^()]*(?:recharge|/ ?day|costs)", re.I)


def passage(name: Any, text: Any, usage: str = "") -> Passage:
    """`usage`, such as "Recharge 5-6", joins the name unless the name has its own."""
    title = plain(words(name)).strip(" .,:")
    if usage and not _HAS_USAGE.search(title):
        title = f"{title} ({usage})"
    return Passage(title, plain(words(text, "\n")))


def described(records: Any, usage: Callable[[Data], str] = lambda record: "") -> list[Passage]:
    """Passages from a list of `{"name", "desc"}`, the shape that most formats share."""
    return [
        passage(each.get("name"), each.get("desc") or each.get("description"), usage(each))
        if isinstance(each, dict)
        else passage("", each)
        for each in sequence(records)
        if mapping(each) or words(each)
    ]


def recharge(lowest: int) -> str:
    return "Recharge 6" if lowest >= 6 else f"Recharge {lowest}-6"


def bullets(text: str) -> list[str]:
    """The points of a list without its introduction, or the whole text if it has no list."""
    intro, *points = _BULLET.split(text)
    return [each.strip() for each in points or [intro] if each.strip()]


def lair_actions(passages: Iterable[Passage]) -> list[Passage]:
    """One passage for each option. Books list them without names, so those are numbered."""
    options: list[Passage] = []
    for each in passages:
        if each.name and "lair" not in each.name.lower():
            options.append(each)
            continue
        for point in bullets(each.text):
            if named := _OWN_NAME.fullmatch(point):
                options.append(Passage(named[1], named[2]))
            elif not (point.endswith(":") and "initiative count" in point.lower()):
                options.append(Passage(f"Lair Action {len(options) + 1}", point))
    return options


def regional_effects(passages: Iterable[Passage]) -> list[str]:
    effects: list[str] = []
    for each in passages:
        if each.name and "regional" not in each.name.lower():
            effects.append(f"{each.name}. {each.text}")
        else:
            effects += [point for point in bullets(each.text) if not point.endswith(":")]
    return effects
