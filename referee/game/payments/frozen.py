"""Cóng: whoever played no card before the winner went out pays the winner."""

from collections.abc import Iterator

from referee.game.ending import Ending, Entry
from referee.game.ruleset import Ruleset


def entries(ending: Ending, rules: Ruleset) -> Iterator[Entry]:
    payment = rules.frozen_payment or 0
    return (Entry("frozen", seat, ending.winner, payment, payment) for seat in ending.frozen)
