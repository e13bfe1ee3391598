"""Thối: twos and bombs left in hand are paid for."""

from collections.abc import Iterator

from referee.game.ending import Ending, Entry
from referee.game.ruleset import Ruleset


def entries(ending: Ending, rules: Ruleset) -> Iterator[Entry]:
    for held in ending.losers_holdings:
        seat, worth = held.seat, held.worth
        upward = rules.leftovers == "to_place_above" and seat in ending.places and seat not in ending.frozen
        payee = ending.places[ending.places.index(seat) - 1] if upward else ending.winner
        yield Entry("leftovers", seat, payee, worth.least, worth.most, cards=held.priced)
