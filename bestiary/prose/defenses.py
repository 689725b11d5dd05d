"""Resistances, immunities and vulnerabilities."""

import re

from bestiary.prose.wording import CONDITION, DAMAGE_TYPE, MAX_PARSED, pattern, tidy
from engine.record.sheet import Defense
from engine.text import slug

_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_CONDITION = pattern(rf"\b(?:{CONDITION}|exhaust(?:ion|ed))\b(?: \([^()]*\))?")
_TYPE = pattern(rf"\b{DAMAGE_TYPE}\b")
_PASSED_BY = {
    "magical": pattern(r"non[- ]?magic(?:al)?|(?:aren't|not|isn't) magic(?:al)?"),
    "silvered": pattern(r"(?:non[- ]?)?silver(?:ed)?"),
    "adamantine": pattern(r"(?:non[- ]?)?adamantine"),
}
_JOINTS = pattern(r"\b(?:and|or|damage)\b|[^\w(]")
_FILLER = pattern(r"\b(?:from|attacks?|weapons?|that|are|is|aren't|isn't|not|made|with|of)\b")


def read_defenses(line: str) -> tuple[Defense, ...]:
    """The damage that a line such as "cold; bludgeoning from nonmagical attacks" names."""
    groups = _CONDITION.sub("", tidy(line[:MAX_PARSED])).replace("\n", " ").split(";")
    return tuple(dict.fromkeys(each for group in groups for each in _group(group.strip(" ,."))))


def conditions_named(line: str) -> list[str]:
    """The conditions among the damage types of a 2024 Immunities line."""
    return read_conditions(", ".join(_CONDITION.findall(line[:MAX_PARSED])))


def read_conditions(line: str) -> list[str]:
    items = re.split(r"[,;]| and ", re.sub(r"\([^()]*\)", "", tidy(line[:MAX_PARSED])))
    names = [slug(item.strip()) for item in items if re.search(r"\w", item)]
    return ["exhaustion" if name == "exhausted" else name for name in names if name != "none"]


def _group(group: str) -> list[Defense]:
    types = [each.lower() for each in _TYPE.findall(group)]
    rest = _TYPE.sub("", group)
    if not _JOINTS.sub("", rest) or group.lower() == "none":
        return [Defense(each) for each in types]
    items = [item.strip() for item in group.split(",") if item.strip()]
    if all(item.isalpha() for item in items):
        return [Defense(item.lower()) for item in items]
    unless = tuple(name for name, phrase in _PASSED_BY.items() if phrase.search(rest))
    for phrase in _PASSED_BY.values():
        rest = phrase.sub("", rest)
    understood = unless and not _JOINTS.sub("", _FILLER.sub("", rest))
    # "Silvered weapons" with no word of negation says what it applies to, not what gets past it.
    if not understood or not re.search(r"non|not|n't", group.lower()):
        unless, note = (), group
    else:
        note = ""
    # Formats that join with commas alone run "cold, fire" into the weapons that the qualifier is about.
    qualified = [each for each in types if each in _PHYSICAL] or (types[-1:] if note else types)
    return [Defense(each, unless, note) if each in qualified else Defense(each) for each in types] or [
        Defense("all", unless, note)
    ]
