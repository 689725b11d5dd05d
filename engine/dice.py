"""Dice expressions such as `2d6 + 3` and `2d20kh1`: parsed, totalled and written. No game rules."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import Refusal
from engine.limits import MAX_DICE, MAX_FACES, MAX_NUMBER

_TERM = r"(?:([0-9]*)d([0-9]+|%)(?:k([hl]?)([0-9]*))?|([0-9]+))"
_SIGNED_TERM = re.compile(rf"([+-]*){_TERM}")
_EXPRESSION = re.compile(rf"[+-]?{_TERM}(?:[+-]{{1,2}}{_TERM})*")


class Pool(Struct, frozen=True):
    """Like dice rolled together. `keep` counts the highest kept, or the lowest if it is negative."""

    count: int
    sides: int
    sign: int = 1
    keep: int = 0

    def kept(self, faces: Sequence[int]) -> Sequence[int]:
        if not self.keep:
            return faces
        return sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{keep}"


class Dice(Struct, frozen=True):
    """Pools and a flat number."""

    pools: tuple[Pool, ...] = ()
    flat: int = 0

    @property
    def sides(self) -> tuple[int, ...]:
        """The size of each die, in the order that faces are given."""
        return _sides(self.pools)

    @property
    def average(self) -> int:
        """The mean rounded down, as stat blocks print it. Kept dice count as plain ones."""
        twice = sum(pool.sign * (abs(pool.keep) or pool.count) * (pool.sides + 1) for pool in self.pools)
        return twice // 2 + self.flat

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest total and the highest."""
        low, high = _bounds(self.pools)
        return low + self.flat, high + self.flat

    def total(self, faces: Sequence[int]) -> int:
        total, start = self.flat, 0
        for pool in self.pools:
            total += pool.sign * sum(pool.kept(faces[start : start + pool.count]))
            start += pool.count
        return total

    def plus(self, flat: int) -> "Dice":
        return Dice(self.pools, self.flat + flat) if flat else self

    def times(self, factor: int) -> "Dice":
        """More dice and the same flat number."""
        if factor == 1:
            return self
        pools = tuple(replace(p, count=p.count * factor, keep=p.keep * factor) for p in self.pools)
        return Dice(pools, self.flat)

    def working(self, faces: Sequence[int]) -> str:
        """`[4, 5] +3`."""
        shown = ", ".join(map(str, faces[:24])) + (", …" if len(faces) > 24 else "")
        return f"[{shown}]" + (f" {self.flat:+}" if self.flat else "")

    def __str__(self) -> str:
        return _written(self)


# Every roll asks for these, of the same few expressions.
@lru_cache(maxsize=2048)
def _sides(pools: tuple[Pool, ...]) -> tuple[int, ...]:
    return tuple(pool.sides for pool in pools for _ in range(pool.count))


@lru_cache(maxsize=2048)
def _bounds(pools: tuple[Pool, ...]) -> tuple[int, int]:
    ends = [sorted((pool.sign, pool.sign * pool.sides)) for pool in pools]
    counts = [abs(pool.keep) or pool.count for pool in pools]
    low, high = (sum(n * each[end] for n, each in zip(counts, ends, strict=True)) for end in (0, 1))
    return low, high


@lru_cache(maxsize=2048)
def _written(dice: Dice) -> str:
    pools = "".join(f"{'-' if pool.sign < 0 else '+'}{pool}" for pool in dice.pools)
    return (pools + (f"{dice.flat:+}" if dice.flat or not pools else "")).removeprefix("+")


def _squeezed(text: str) -> str:
    return re.sub(r" ?([+-]) ?", r"\1", " ".join(text.lower().replace("−", "-").split()))


def is_dice(text: str) -> bool:
    """Whether `text` has the form of an expression. A plain number has."""
    return _EXPRESSION.fullmatch(_squeezed(text)) is not None


@lru_cache(maxsize=2048)
def parse_dice(text: str) -> Dice:
    """Read an expression, or refuse it."""
    if not is_dice(text):
        raise Refusal(f'"{text[:40]}" is not a dice expression. Write it like 2d6+3 or 2d20kh1.')
    pools: list[Pool] = []
    flat = 0
    for term in _SIGNED_TERM.finditer(_squeezed(text)):
        signs, count, sides, end, keep, number = term.groups()
        sign = -1 if signs.count("-") % 2 else 1
        if number:
            flat += sign * _number(number)
        else:
            pools.append(_pool(sign, count, sides, end, keep))
    if sum(pool.count for pool in pools) > MAX_DICE:
        raise Refusal(f"That is more than {MAX_DICE:,} dice.")
    if abs(flat) > MAX_NUMBER:
        raise Refusal(f"Numbers stop at {MAX_NUMBER:,}.")
    return Dice(tuple(pools), flat)


def _number(digits: str) -> int:
    """The number, or just past every limit if it is absurdly long."""
    return int(digits) if len(digits) < 12 else MAX_NUMBER + 1


def _pool(sign: int, count: str, sides: str, end: str | None, keep: str | None) -> Pool:
    how_many, faces = _number(count or "1"), 100 if sides == "%" else _number(sides)
    if faces > MAX_FACES:
        raise Refusal(f"A die has at most {MAX_FACES:,} faces.")
    if not how_many or not faces:
        raise Refusal("A roll needs at least one die, and a die at least one face.")
    if end is None:
        return Pool(how_many, faces, sign)
    kept = _number(keep or "1")
    if not 1 <= kept <= how_many:
        raise Refusal(f"Of {how_many} dice, keep from 1 to {how_many}.")
    return Pool(how_many, faces, sign, -kept if end == "l" else kept)
