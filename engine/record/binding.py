"""Putting numbers in place of names, all through a feature or an action.

A feature is written once, over `level` and `slot`. It is bound as soon as those are known, so that whatever
reads it afterwards finds plain dice, and a condition keeps the numbers of whoever gave it.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import is_dice
from engine.errors import Refusal
from engine.formula import filled_in, is_comparison, parse_formula
from engine.record.action import Step, Trigger

R = TypeVar("R", bound=Struct)

# At these moments `base_level` is that of the spell that sets the trigger off.
_OF_ANOTHER_SPELL = ("casting", "cast", "affected")
ALWAYS, NEVER = "1 == 1", "0 == 1"
# The keys that hold formulas, by what else may stand beside one. Those of the first kind may be numbers.
NUMBERS = frozenset({"value", "bonus", "dc", "level", "rounds", "uses", "radius", "die"})
FORMULAS = NUMBERS | {
    *("feet", "most", "out_of", "add_damage", "reroll_damage"),
    *("number", "hp", "size", "cr_eighths", "attacks", "explodes", "leaps"),
    *("dice", "damage", "heal", "healing", "temp_hp", "stay", "count", "roll", "face"),
    *("revive", "dispel", "teleport", "stride", "slip", "forgo", "drift", "pool"),
    *("push", "pull", "add", "ac", "decoy", "reduce"),
}
CLAUSES = frozenset({"when", "needs", "only", "advantage", "disadvantage", "maximised", "fails", "succeeds"})
PRICES = frozenset({"cost", "spend", "regain"})
TEXTS = frozenset({"remind", "warn", "says", "reminder", "summary", "for_players"})
# Stands for a formula that has no names, and must be worked out all the same.
_ARITHMETIC = ""
_BLANK = re.compile(r"\{([^{}]+)\}")


@lru_cache(maxsize=1024)
def price_of(text: str) -> tuple[str, str]:
    """`2 ki` as its formula and its counter. A bare counter is one of it."""
    amount, _, counter = text.strip().rpartition(" ")
    return amount or "1", counter


def _rewritten(key: str, text: str, change: Callable[[str], str]) -> str:
    """`text` with each formula in it changed."""
    if key in FORMULAS:
        return change(text)
    if key in PRICES:
        amount, counter = price_of(text)
        return text if amount == "1" else f"{change(amount)} {counter}"
    if key in TEXTS:
        return _BLANK.sub(lambda blank: _in_words(blank, change), text)
    if key in CLAUSES and is_comparison(text):
        negation, alternatives = re.findall(r"^(not )?(.*)", text, re.DOTALL)[0]
        parts = (change(each) if is_comparison(each) else each for each in alternatives.split("|"))
        return str(negation) + "|".join({"1": ALWAYS, "0": NEVER}.get(each, each) for each in parts)
    return text


def _in_words(blank: re.Match[str], change: Callable[[str], str]) -> str:
    """A stat block's own braces are no formula, and stay as they are."""
    try:
        changed = change(blank[1])
        return f"{{{changed}}}" if changed == blank[1] or parse_formula(changed).names else changed
    except Refusal:
        return blank[0]


def formulas_in(key: str, text: str) -> list[str]:
    found: list[str] = []

    def noted(formula: str) -> str:
        parse_formula(formula)
        found.append(formula)
        return formula

    _rewritten(key, text, noted)
    return found


def with_each(item: Any, change: Callable[[Struct], Struct]) -> Any:
    """With that change to every record in it."""
    if isinstance(item, tuple):
        return tuple(with_each(each, change) for each in item)
    if not isinstance(item, Struct):
        return item
    return change(
        replace(item, **{key: with_each(getattr(item, key), change) for key in item.__struct_fields__})
    )


def parts_of(record: Struct) -> Iterator[tuple[str, Any]]:
    """Each key and its value, or each item of its list."""
    for key in record.__struct_fields__:
        value = getattr(record, key)
        for item in value if isinstance(value, tuple) else (value,):
            yield key, item


@lru_cache(maxsize=8192)
def steps_in(record: Struct) -> tuple[Step, ...]:
    steps: list[Step] = []
    for _, part in parts_of(record):
        if isinstance(part, Step):
            steps.append(part)
        if isinstance(part, Struct):
            steps += steps_in(part)
    return tuple(steps)


@lru_cache(maxsize=8192)
def names_in(record: Struct) -> frozenset[str]:
    names: set[str] = set()
    for key, item in parts_of(record):
        if isinstance(item, Struct):
            names |= names_in(item)
        elif isinstance(item, str) and item:
            for each in formulas_in(key, item):
                names |= parse_formula(each).names or (set() if is_dice(each) else {_ARITHMETIC})
    return frozenset(names)


def bound(record: R, values: Mapping[str, int]) -> R:
    """The record itself if it uses none of these names."""
    used = tuple((name, values.get(name, 0)) for name in names_in(record) if name in values or not name)
    result: R = _bound(record, used) if used else record
    return result


@lru_cache(maxsize=4096)
def _bound(record: Any, used: tuple[tuple[str, int], ...]) -> Any:
    values = dict(used)
    if isinstance(record, Trigger) and record.at in _OF_ANOTHER_SPELL:
        values.pop("base_level", None)

    def rebuilt(key: str, item: Any) -> Any:
        if isinstance(item, tuple):
            return tuple(rebuilt(key, each) for each in item)
        if isinstance(item, Struct):
            return bound(item, values)
        if not (item and isinstance(item, str)):
            return item
        text = _rewritten(key, item, lambda formula: filled_in(formula, values))
        return int(text) if key in NUMBERS and text != item and re.fullmatch("-?[0-9]+", text) else text

    return replace(record, **{key: rebuilt(key, getattr(record, key)) for key in record.__struct_fields__})
