"""Formulas such as `min(slot + 1, 5) d8` and comparisons such as `other.hp <= 100`. No game rules.

Each is parsed once, into a function of the names that it uses.
"""

import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Dice, Pool, is_dice, parse_dice
from engine.errors import Refusal
from engine.limits import MAX_DICE, MAX_FACES, MAX_FORMULA, MAX_NUMBER

Values = Callable[[str], int]
"""The number that a name stands for."""

FUNCTIONS = ("min", "max", "table")
_NAME = r"(?!d[0-9]|d\b)[a-z_][a-z_.]*"
_TOKEN = re.compile(rf"\s*([0-9]{{1,7}}(?![0-9])|{_NAME}|<=|>=|==|!=|[-+*/(),:<>d])")
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class Formula(Struct, frozen=True):
    """One that `rolls` has dice in it. A comparison comes to 1 or 0."""

    work_out: Callable[[Values], Dice]
    names: frozenset[str] = frozenset()
    rolls: bool = False

    def number(self, values: Values) -> int:
        return self.work_out(values).flat


def is_comparison(text: str) -> bool:
    return "<" in text or ">" in text or "=" in text


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Formula:
    if is_dice(text):
        dice = parse_dice(text)
        return Formula(lambda values: dice, rolls=bool(dice.pools))
    if len(text) > MAX_FORMULA:
        raise Refusal(f"A formula has at most {MAX_FORMULA} characters.")
    return _Parser(text).whole()


def worked_out(text: str, values: Values) -> Dice:
    """What a formula comes to. Play works the same few out again and again, from the same numbers."""
    return _from_numbers(text, *map(values, _names_in_order(text)))


@lru_cache(maxsize=4096)
def _names_in_order(text: str) -> tuple[str, ...]:
    asked: dict[str, int] = {}
    parse_formula(text).work_out(lambda name: asked.setdefault(name, 0))
    return tuple(asked)


@lru_cache(maxsize=4096)
def _from_numbers(text: str, *numbers: int) -> Dice:
    return parse_formula(text).work_out(dict(zip(_names_in_order(text), numbers, strict=True)).__getitem__)


def filled_in(text: str, values: Mapping[str, int]) -> str:
    """The formula with these names as numbers, and worked out if no others are left."""
    formula = parse_formula(text)
    if formula.names <= values.keys():
        return str(formula.work_out(values.__getitem__))

    def number(name: re.Match[str]) -> str:
        value = values.get(name[0])
        return name[0] if value is None else str(value) if value >= 0 else f"({value})"

    return re.sub(rf"(?<![a-z_.]){_NAME}", number, text)


def _flat(number: int) -> Dice:
    return Dice(flat=max(-MAX_NUMBER, min(MAX_NUMBER, number)))


def summed(a: Dice, b: Dice) -> Dice:
    """Like dice become one pool, so that 2d8 and 1d8 more are asked for as 3d8."""
    pools = list(a.pools)
    for pool in b.pools:
        twin = next((n for n, each in enumerate(pools) if replace(each, count=pool.count) == pool), None)
        if twin is None or pool.keep:
            pools.append(pool)
        else:
            pools[twin] = replace(pool, count=pool.count + pools[twin].count)
    return _bounded(pools, a.flat + b.flat)


def _scaled(dice: Dice, factor: int) -> Dice:
    sign = -1 if factor < 0 else 1
    pools = [replace(each, count=each.count * abs(factor), sign=each.sign * sign) for each in dice.pools]
    return _bounded(pools, dice.flat * factor)


def _bounded(pools: list[Pool], flat: int) -> Dice:
    """A formula's numbers come from play, where a refusal would block the fight, so they are capped."""
    kept, room = [], MAX_DICE
    for pool in pools:
        if (count := min(pool.count, room)) > 0 and pool.sides > 0:
            kept.append(replace(pool, count=count, sides=min(pool.sides, MAX_FACES)))
            room -= count
    return Dice(tuple(kept), _flat(flat).flat)


def _table(key: int, *rows: int) -> int:
    """`table(level, 1: 2, 9: 3)` is the value of the last row that `level` has reached, or 0."""
    return next((value for start, value in zip(rows[-2::-2], rows[::-2], strict=True) if key >= start), 0)


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        lowered = text.casefold().rstrip()
        self._tokens: list[str] = _TOKEN.findall(lowered)[::-1]
        if stray := _TOKEN.sub("", lowered).strip():
            raise self._fault(f'"{stray[0]}" has no meaning in one')

    def _fault(self, why: str) -> Refusal:
        return Refusal(f'"{self._text[:60]}" is not dice or a formula: {why}. Write it like 2d6 + level.')

    def _takes(self, *tokens: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in tokens else None

    def _of_numbers(self, function: Callable[..., int], *parts: Formula) -> Formula:
        if any(part.rolls for part in parts):
            raise self._fault("dice can only be added, taken away, or multiplied by a number")
        names = frozenset[str]().union(*(part.names for part in parts))
        return Formula(lambda values: _flat(int(function(*[part.number(values) for part in parts]))), names)

    def whole(self) -> Formula:
        formula = self._sum()
        if sign := self._takes(*_COMPARISONS):
            formula = self._of_numbers(_COMPARISONS[sign], formula, self._sum())
        if self._tokens:
            raise self._fault(f'"{self._tokens[-1]}" is out of place')
        return formula

    def _sum(self) -> Formula:
        total = self._product()
        while sign := self._takes("+", "-"):
            term = self._product()
            total = _joined(summed, total, term if sign == "+" else _negated(term))
        return total

    def _product(self) -> Formula:
        result = self._dice()
        while sign := self._takes("*", "/"):
            factor = self._dice()
            if sign == "/":
                result = self._of_numbers(lambda a, b: a // b if b else 0, result, factor)
            elif result.rolls and factor.rolls:
                raise self._fault("dice cannot multiply dice")
            else:
                dice, number = (factor, result) if factor.rolls else (result, factor)
                result = _joined(lambda a, b: _scaled(a, b.flat), dice, number)
        return result

    def _dice(self) -> Formula:
        if self._takes("-"):
            return _negated(self._dice())
        count = parse_formula("1") if self._tokens[-1:] == ["d"] else self._atom()
        if not self._takes("d"):
            return count
        sides = self._atom()
        if count.rolls or sides.rolls:
            raise self._fault("the number and size of dice cannot be rolled")
        return replace(_joined(lambda a, b: _bounded([Pool(a.flat, b.flat)], 0), count, sides), rolls=True)

    def _atom(self) -> Formula:
        if not self._tokens:
            raise self._fault("it stops short")
        token = self._tokens.pop()
        if token.isdecimal():
            return parse_formula(token)
        if token == "(":
            return self._closed(self._sum())
        if token in FUNCTIONS and self._takes("("):
            return self._closed(self._call(token))
        if not re.fullmatch(_NAME, token):
            raise self._fault(f'"{token}" is out of place')
        return Formula(lambda values: _flat(values(token)), frozenset({token}))

    def _closed(self, inner: Formula) -> Formula:
        if not self._takes(")"):
            raise self._fault("a bracket is not closed")
        return inner

    def _call(self, name: str) -> Formula:
        parts = [self._sum()]
        while self._takes(","):
            parts.append(self._sum())
            if name == "table":
                if not self._takes(":"):
                    raise self._fault("a table's rows are like 9: 3")
                parts.append(self._sum())
        if not parts[1:]:
            raise self._fault(f"{name} needs more than one number")
        functions: dict[str, Callable[..., int]] = {"min": min, "max": max, "table": _table}
        return self._of_numbers(functions[name], *parts)


def _joined(join: Callable[[Dice, Dice], Dice], a: Formula, b: Formula) -> Formula:
    return Formula(
        lambda values: join(a.work_out(values), b.work_out(values)), a.names | b.names, a.rolls or b.rolls
    )


def _negated(formula: Formula) -> Formula:
    return replace(formula, work_out=lambda values: _scaled(formula.work_out(values), -1))
