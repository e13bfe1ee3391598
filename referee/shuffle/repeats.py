"""Deals that come up twice, whoever gets which hand."""

import marshal
from collections import Counter
from math import comb, factorial

from scipy import special

from referee.game.cards import PACK_SIZE
from referee.shuffle.deal import Origin, WholeDeal
from referee.shuffle.odds import Test


def _possible(sizes: tuple[int, ...]) -> float:
    ways, left = 1, PACK_SIZE
    for size in sizes:
        ways, left = ways * comb(left, size), left - size
    return ways / factorial(len(sizes))


class Repeats:
    """`copies` counts second records of one game, which are no deals of their own."""

    def __init__(self) -> None:
        self.copies = self.repeated = 0
        # Packed, since there is one for every deal.
        self._first: dict[int, bytes] = {}
        self._of_sizes = Counter[tuple[int, ...]]()
        self._example: tuple[Origin, Origin] | None = None

    @property
    def deals(self) -> int:
        return len(self._first) + self.repeated

    def is_new(self, deal: WholeDeal) -> bool:
        key = sum(hand << PACK_SIZE * index for index, hand in enumerate(sorted(deal.hands.values())))
        first = Origin(*marshal.loads(self._first[key])) if key in self._first else None
        if first is not None and deal.origin.is_copy_of(first):
            self.copies += 1
            return False
        self._of_sizes[tuple(sorted(deal.sizes))] += 1
        if first is None:
            self._first[key] = marshal.dumps(tuple(deal.origin))
            return True
        self.repeated, self._example = self.repeated + 1, self._example or (first, deal.origin)
        return False

    def test(self) -> Test:
        if self.deals < 2:
            return Test("repeats", self.deals)
        expected = sum(comb(count, 2) / _possible(sizes) for sizes, count in self._of_sizes.items())
        p = float(special.pdtrc(self.repeated - 1, expected)) if self.repeated else 1.0
        return Test("repeats", self.deals, p, facts={"repeated": self.repeated, "example": self._example})
