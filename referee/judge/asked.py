"""The cards that a question names."""

from typing import NamedTuple

from referee.game.cards import HAND_SIZE, RANKS, Card, codes
from referee.game.instant_wins import BY_SUIT, may_win, shows_suits_of
from referee.game.ruleset import Ruleset
from referee.report import Data


class Cards(NamedTuple):
    """Cards as a question has them. Where it names only their `kind`, `examples` stand for all of that kind."""

    examples: tuple[tuple[Card, ...], ...]
    kind: str | None = None

    def data(self) -> Data:
        return {"kind": self.kind, "cards": codes(self.examples[0])}


def instant_wins_in(hand: Cards, rules: Ruleset) -> list[str]:
    """Of a few cards, the kinds that they make by themselves."""
    cards = hand.examples[0]
    whole, nothing_more = len(cards) >= HAND_SIZE, [0] * len(RANKS)
    possible = [kind for kind in rules.instant_wins if may_win(kind, cards, nothing_more, 0)]
    return [kind for kind in possible if kind not in BY_SUIT or shows_suits_of(kind, cards, whole)]
