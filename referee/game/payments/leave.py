"""Whoever leaves during a hand pays its winner."""

from collections.abc import Iterator

from referee.game.ending import Ending, Entry
from referee.game.ruleset import Ruleset


def entries(ending: Ending, rules: Ruleset) -> Iterator[Entry]:
    payment = rules.leave_payment
    return (Entry("leave", seat, ending.winner, payment, payment) for seat in ending.leavers if seat != ending.winner)
