"""What the fights came to. Everything is a whole number, so the order of adding cannot change a result."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from msgspec import Struct

_Z = 1.959964  # 95%


class Estimate(NamedTuple):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


class Tally(Struct, frozen=True):
    """`rounds` counts the fights of each length. `drops` and `deaths` count fights, by creature."""

    fights: int = 0
    attacks: int = 0
    wins: int = 0
    stalemates: int = 0
    rounds: dict[int, int] = {}
    drops: dict[int, int] = {}
    deaths: dict[int, int] = {}
    used: frozenset[tuple[int, str]] = frozenset()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            self.attacks + other.attacks,
            self.wins + other.wins,
            self.stalemates + other.stalemates,
            _summed(self.rounds, other.rounds),
            _summed(self.drops, other.drops),
            _summed(self.deaths, other.deaths),
            self.used | other.used,
        )

    def chance(self, count: int) -> Estimate:
        """Wilson's interval, which stays honest near 0% and 100%."""
        n, share = self.fights, count / self.fights
        middle = (count + _Z**2 / 2) / (n + _Z**2)
        reach = _Z * sqrt(count * (1 - share) + _Z**2 / 4) / (n + _Z**2)
        return Estimate(share, middle - reach if count else 0.0, middle + reach if count < n else 1.0)

    @property
    def mean_rounds(self) -> Estimate:
        n = self.fights
        total, squares = (
            sum(length**power * count for length, count in self.rounds.items()) for power in (1, 2)
        )
        reach = _Z * sqrt((squares - total**2 / n) / max(1, n - 1) / n)
        return Estimate(total / n, max(1.0, total / n - reach), total / n + reach)

    @property
    def usual_rounds(self) -> tuple[int, int]:
        """The lengths that nine fights in ten lie between."""
        lengths = sorted(Counter(self.rounds).elements())
        return lengths[self.fights // 20], lengths[-1 - self.fights // 20]


def _summed(a: dict[int, int], b: dict[int, int]) -> dict[int, int]:
    return a | {key: a.get(key, 0) + count for key, count in b.items()}
