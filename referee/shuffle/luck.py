"""Each player's twos, high cards, bombs and instant wins, and the whole table's, against what chance gives."""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from referee.game.cards import PACK_SIZE, RANKS, SUITS, TWOS
from referee.game.combinations import held_bombs
from referee.game.instant_wins import held_wins
from referee.shuffle.chances import SAMPLE, chance_of
from referee.shuffle.deal import WholeDeal
from referee.shuffle.odds import SUSPICIOUS, Count, Test, against_a_sample, binomial, of_sums

FEWEST_DEALS, MOST_LISTED = 5, 20
_HIGH = (1 << PACK_SIZE) - (1 << len(SUITS) * RANKS.index("J"))
_HIGH_SHARE = _HIGH.bit_count() / PACK_SIZE


class _Sums(NamedTuple):
    """Over some hands. Those that `may_bomb` or `may_win` were dealt under rules that have such things."""

    hands: float
    cards: float
    twos: float
    high: float
    high_variance: float
    may_bomb: float
    bombs: float
    fair_bombs: float
    may_win: float
    wins: float
    fair_wins: float

    def of_single_cards(self) -> Iterator[tuple[str, Count]]:
        hands, cards, each = int(self.hands), int(self.cards), len(SUITS)
        yield "twos", binomial(int(self.twos), cards, each * hands, cards * each / PACK_SIZE)
        yield "high_cards", of_sums(int(self.high), cards, cards * _HIGH_SHARE, self.high_variance, cards * each)

    def of_combinations(self) -> Iterator[tuple[str, Count]]:
        if self.may_bomb:
            yield "bombs", against_a_sample(int(self.bombs), int(self.may_bomb), self.fair_bombs, SAMPLE)
        if self.may_win:
            # Too few say nothing: when a hand is won at the deal, the others' cards are seldom written down.
            wins = against_a_sample(int(self.wins), int(self.may_win), self.fair_wins, SAMPLE)
            yield "instant_wins", wins._replace(at_most=None)


class Luck:
    """It keeps a few bytes of each hand and adds them up at the end, as an archive may have a new player in each."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._kinds: dict[tuple[int, tuple[str, ...], tuple[str, ...]], int] = {}
        self._holders, self._kind, self._held = array("i"), array("i"), array("B")

    def add(self, deal: WholeDeal) -> None:
        numbers, kinds, bombs, wins = self._numbers, self._kinds, deal.bombs, deal.instant_wins
        for player, hand in deal.hands.items():
            self._holders.append(numbers.setdefault(player, len(numbers)))
            self._kind.append(kinds.setdefault((hand.bit_count(), bombs, wins), len(kinds)))
            twos, high = (hand & TWOS).bit_count(), (hand & _HIGH).bit_count()
            self._held.extend((twos, high, bool(held_bombs(hand, bombs)), bool(held_wins(hand, wins))))

    def _columns(self) -> Iterator[np.ndarray]:
        """Each of `_Sums`, for each hand."""
        kind, (twos, high, bombs, wins) = np.array(self._kind), np.array(self._held).reshape(-1, 4).T
        sizes, bomb_kinds, win_kinds = zip(*self._kinds, strict=True)
        size = np.array(sizes)[kind]
        yield from (np.ones(len(size)), size, twos, high)
        yield size * _HIGH_SHARE * (1 - _HIGH_SHARE) * (PACK_SIZE - size) / (PACK_SIZE - 1)
        for held, kinds in ((bombs, bomb_kinds), (wins, win_kinds)):
            chances = np.array(list(map(chance_of, kinds, sizes)))[kind]
            yield from (chances > 0, held, chances)

    def tests(self, deals: int) -> tuple[list[Test], int]:
        """Those of everyone together, of the players with most deals and of any that may stand out; and how many more
        were made."""
        if deals < FEWEST_DEALS:
            return [Test("twos", deals)], 0
        holders, players = np.array(self._holders), list(self._numbers)
        hands = np.bincount(holders)
        tested = np.argsort(-hands, kind="stable")[: np.count_nonzero(hands >= FEWEST_DEALS)]
        totals, by_player = zip(*((c.sum(), np.bincount(holders, c)[tested]) for c in self._columns()), strict=True)
        listed, more = [Test.of(code, deals, count) for code, count in _Sums(*totals).of_combinations()], 0
        for place, (number, *figures) in enumerate(zip(tested, *by_player, strict=True)):
            sums = _Sums(*map(float, figures))
            for code, count in (*sums.of_single_cards(), *sums.of_combinations()):
                if place < MOST_LISTED or count.p * len(tested) < SUSPICIOUS:
                    listed.append(Test.of(code, int(sums.hands), count, players[number]))
                else:
                    more += 1
        return listed, more
