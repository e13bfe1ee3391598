"""Which cards, and which suits, reach which seat."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from referee.game.cards import CODES, PACK, PACK_SIZE, SUITS
from referee.shuffle.deal import WholeDeal
from referee.shuffle.odds import Test

_FEWEST_DEALS, _FEWEST_EXPECTED = 20, 5
_SUIT_CODES = [CODES[card][-1] for card in PACK[: len(SUITS)]]


class Reached(NamedTuple):
    """How often each card (a row) reached each seat (a column), in so many deals at tables of one size."""

    deals: int
    counts: NDArray[np.int64]

    @property
    def expected(self) -> NDArray[np.float64]:
        return np.asarray(self.counts.mean(axis=0))

    @property
    def deviations(self) -> NDArray[np.float64]:
        """In standard deviations, or about so for suits."""
        return np.asarray((self.counts - self.expected) / np.sqrt(self.expected * (1 - self.expected / self.deals)))

    def by_suit(self) -> "Reached":
        ranks = PACK_SIZE // len(SUITS)
        return Reached(self.deals * ranks, self.counts.reshape(ranks, len(SUITS), -1).sum(axis=0))

    def p(self) -> float:
        """Pearson's test, with the cards left in the pack as one more seat."""
        undealt = self.deals - self.counts.sum(axis=1)
        table = np.column_stack([self.counts, undealt]) if undealt.mean() >= _FEWEST_EXPECTED else self.counts
        table = table[table.any(axis=1)]
        expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
        # A pack is dealt without replacement, which makes the sum larger by 52/51.
        squares = ((table - expected) ** 2 / expected).sum() * (PACK_SIZE - 1) / PACK_SIZE
        return float(special.chdtrc((table.shape[0] - 1) * (table.shape[1] - 1), squares))

    def furthest(self, names: list[str]) -> dict[str, object]:
        row, seat = divmod(int(np.abs(self.deviations).argmax()), self.counts.shape[1])
        share, fair = self.counts[row, seat] / self.deals, self.expected[seat] / self.deals
        return {"what": names[row], "seat": seat + 1, "share": float(share), "fair": float(fair)}


class SeatTests:
    def __init__(self) -> None:
        self._hands: defaultdict[int, array[int]] = defaultdict(lambda: array("Q"))

    def add(self, deal: WholeDeal) -> None:
        if deal.knows_seats:
            self._hands[len(deal.hands)].extend(deal.hands.values())

    def _reached(self, players: int) -> Reached:
        hands = np.array(self._hands[players], np.uint64).reshape(-1, players)
        return Reached(len(hands), np.array([(hands >> card & 1).sum(axis=0) for card in range(PACK_SIZE)], np.int64))

    def tests(self) -> Iterator[Test]:
        if not self._hands:
            yield Test("seats", 0)
        for players in sorted(self._hands, reverse=True):
            cards, table = self._reached(players), {"players": players}
            if cards.deals < _FEWEST_DEALS:
                yield Test("seats", cards.deals, facts=table)
                continue
            suits, furthest = cards.by_suit(), cards.furthest([CODES[card] for card in PACK])
            yield Test("seats", cards.deals, cards.p(), facts=table | furthest | {"reached": cards})
            yield Test("suits", cards.deals, suits.p(), facts=table | suits.furthest(_SUIT_CODES))
