"""Tới trắng: all that is scored in a hand won at the deal."""

from collections.abc import Iterator, Mapping

from referee.game.ending import Ending, Entry
from referee.game.ruleset import Ruleset


def payment_for(kind: str | None, rules: Ruleset) -> int | None:
    payment = rules.instant_win_payment
    return payment.get(kind or "", 0) if isinstance(payment, Mapping) else payment


def entries(ending: Ending, rules: Ruleset) -> Iterator[Entry]:
    payment = payment_for(ending.kind, rules)
    if payment is None:
        points = rules.points_at(ending.size)[0]
        yield Entry("instant_win", None, ending.winner, points, points)
    else:
        others = (seat for seat in range(ending.size) if seat != ending.winner)
        yield from (Entry("instant_win", seat, ending.winner, payment, payment) for seat in others)
