"""Tới trắng: all that is scored in a hand won at the deal."""

from collections.abc import Iterator

from referee.game.ending import Ending, Entry
from referee.game.ruleset import Ruleset


def entries(ending: Ending, rules: Ruleset) -> Iterator[Entry]:
    payment = rules.instant_win_payment
    if payment is None:
        points = rules.points_at(ending.size)[0]
        yield Entry("instant_win", None, ending.winner, points, points)
    else:
        others = (seat for seat in range(ending.size) if seat != ending.winner)
        yield from (Entry("instant_win", seat, ending.winner, payment, payment) for seat in others)
