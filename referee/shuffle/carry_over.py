"""How much of a deal follows from the hand before, as it does when a real pack is gathered and hardly shuffled.

A fair deal owes nothing to that hand, so each count has an exact mean and variance, which add up over the deals.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import comb, perm
from operator import eq
from typing import NamedTuple

from referee.game.cards import PACK_SIZE
from referee.shuffle.deal import WholeDeal
from referee.shuffle.odds import Test, of_sums

_FEWEST_DEALS = 10


class _Moments(NamedTuple):
    out_of: int
    mean: float
    variance: float


class _Pairs(NamedTuple):
    """Some pairs of cards: how many, and how many twos of those pairs have a card in common."""

    pairs: int
    touching: int


@lru_cache(maxsize=256)
def _within_hands(sizes: tuple[int, ...]) -> _Pairs:
    return _Pairs(sum(comb(size, 2) for size in sizes), sum(size * comb(size - 1, 2) for size in sizes))


@lru_cache(maxsize=4096)
def _in_one_hand(chosen: _Pairs, sizes: tuple[int, ...]) -> _Moments:
    """Of the number of these pairs whose two cards are dealt to one player (Mantel's statistic)."""
    dealt = _within_hands(sizes)
    mean = chosen.pairs * dealt.pairs / comb(PACK_SIZE, 2)
    touching = 4 * chosen.touching * dealt.touching / perm(PACK_SIZE, 3)
    apart = 16 * (comb(chosen.pairs, 2) - chosen.touching) * (comb(dealt.pairs, 2) - dealt.touching)
    return _Moments(chosen.pairs, mean, mean + touching + apart / perm(PACK_SIZE, 4) - mean**2)


@lru_cache(maxsize=256)
def _to_the_same_player(sizes: tuple[tuple[int, int], ...]) -> _Moments:
    """Of the number of cards that come back to a player, given how many each had and has."""
    ways = sum(had * has for had, has in sizes)
    margins = sum(had * has * (had + has) for had, has in sizes)
    variance = (ways - margins / PACK_SIZE + (ways / PACK_SIZE) ** 2) / (PACK_SIZE - 1)
    return _Moments(sum(had for had, _has in sizes), ways / PACK_SIZE, variance)


@dataclass(slots=True)
class _Tally:
    deals: int = 0
    observed: int = 0
    out_of: int = 0
    mean: float = 0
    variance: float = 0

    def add(self, observed: int, fair: _Moments) -> None:
        self.deals, self.observed, self.out_of = self.deals + 1, self.observed + observed, self.out_of + fair.out_of
        self.mean, self.variance = self.mean + fair.mean, self.variance + fair.variance

    def test(self, code: str) -> Test:
        if self.deals < _FEWEST_DEALS:
            return Test(code, self.deals)
        return Test.of(code, self.deals, of_sums(self.observed, self.out_of, self.mean, self.variance, self.deals))


class CarryOver:
    def __init__(self) -> None:
        self._returned, self._together, self._pile = _Tally(), _Tally(), _Tally()

    def add(self, deal: WholeDeal) -> None:
        if deal.before is None:
            return
        (earlier, pile), hands, sizes = deal.before, deal.hands, deal.sizes
        if both := [(had, hands[player]) for player, had in earlier.items() if player in hands]:
            fair = _to_the_same_player(tuple((had.bit_count(), has.bit_count()) for had, has in both))
            self._returned.add(sum((had & has).bit_count() for had, has in both), fair)
        if earlier:
            together = sum(comb((had & has).bit_count(), 2) for had in earlier.values() for has in hands.values())
            self._together.add(
                together, _in_one_hand(_within_hands(tuple(map(int.bit_count, earlier.values()))), sizes)
            )
        if len(pile) > 2:
            neighbours = [card | following for card, following in pairwise(pile)]
            together = sum(sum(map(eq, neighbours, map(has.__and__, neighbours))) for has in hands.values())
            self._pile.add(together, _in_one_hand(_Pairs(len(pile) - 1, len(pile) - 2), sizes))

    def tests(self) -> Iterator[Test]:
        yield self._returned.test("same_player")
        yield self._together.test("held_together")
        yield self._pile.test("played_together")
