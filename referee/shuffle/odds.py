"""How a count falls under a fair shuffle. Where a distribution is not exact, it errs toward calling a count luck."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt
from typing import Any, NamedTuple

from scipy import special

SUSPICIOUS = 0.01
Tail = Callable[[int], float]


class Count(NamedTuple):
    """`observed` `out_of` so many. Without `at_most`, only a high count is odd."""

    observed: int
    out_of: int
    expected: float
    at_least: Tail
    at_most: Tail | None = None

    def _p_of(self, count: int) -> float:
        return self.at_least(count) if self.at_most is None else 2 * min(self.at_least(count), self.at_most(count))

    @property
    def p(self) -> float:
        return min(1.0, self._p_of(self.observed))

    def lucky(self, level: float) -> tuple[int, int]:
        """The least and the greatest count whose p is `level` or more."""
        middle = round(self.expected)
        low = bisect_left(range(middle), True, key=lambda count: self._p_of(count) >= level)
        above = bisect_left(range(middle, self.out_of + 1), True, key=lambda count: self._p_of(count) < level)
        return low, middle + above - 1


@dataclass
class Test:
    """`p` is not yet corrected for the number of tests, and is None where its `deals` are too few."""

    code: str
    deals: int
    p: float | None = None
    count: Count | None = None
    player: str | None = None
    facts: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, code: str, deals: int, count: Count, player: str | None = None) -> "Test":
        return cls(code, deals, count.p, count, player)


def _binomial_at_least(count: int, trials: float, chance: float) -> float:
    return float(special.betainc(count, trials - count + 1, chance)) if count else 1.0


def binomial(observed: int, out_of: int, trials: int, expected: float) -> Count:
    chance = expected / trials
    return Count(
        observed,
        out_of,
        expected,
        lambda count: _binomial_at_least(count, trials, chance) if count <= trials else 0.0,
        lambda count: _binomial_at_least(trials - count, trials, 1 - chance) if count < trials else 1.0,
    )


def against_a_sample(observed: int, out_of: int, expected: float, sample: int) -> Count:
    """For a chance that was itself counted in a `sample` of fair hands, whose error this allows for."""
    found, share = round(expected / out_of * sample), out_of / (out_of + sample)
    return Count(
        observed,
        out_of,
        expected,
        lambda count: _binomial_at_least(count, count + found, share),
        lambda count: _binomial_at_least(found, count + found, 1 - share),
    )


def of_sums(observed: int, out_of: int, expected: float, variance: float, terms: int) -> Count:
    """Its upper tail is that of a sum of so many squares, which no count here outweighs. Its lower one is normal."""

    def deviations(count: float) -> float:
        return (count - expected) / sqrt(variance)

    return Count(
        observed,
        out_of,
        expected,
        lambda count: float(special.chdtrc(terms, max(0, terms + deviations(count - 0.5) * sqrt(2 * terms)))),
        lambda count: float(special.ndtr(deviations(count + 0.5))),
    )
