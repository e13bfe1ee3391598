"""Đếm lá: each loser who is not frozen pays the winner for every card left in hand."""

from collections.abc import Iterator

from referee.game.ending import Ending, Entry
from referee.game.ruleset import Ruleset


def entries(ending: Ending, rules: Ruleset) -> Iterator[Entry]:
    for holding in ending.losers_holdings:
        if holding.seat not in ending.frozen:
            least, most = (count * rules.card_points for count in holding.cards)
            yield Entry("cards", holding.seat, ending.winner, least, most, number=holding.cards.least)
