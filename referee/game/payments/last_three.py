"""Về 3 bích: a winner who goes out on the 3♠ alone is paid by all, and the stakes are multiplied."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.game.ending import Ending, Entry
from referee.game.ruleset import Ruleset

_MULTIPLIED = ("place", "cards", "frozen")


def entries(ending: Ending, rules: Ruleset) -> Iterator[Entry]:
    payment = rules.last_three_payment
    others = [seat for seat in range(ending.size) if seat != ending.winner] if ending.on_the_three else []
    return (Entry("last_three", seat, ending.winner, payment, payment) for seat in others)


def revised(ledger: list[Entry], ending: Ending, rules: Ruleset) -> list[Entry]:
    times = rules.last_three_times if ending.on_the_three else 1
    return [
        replace(entry, points=entry.points * times, most=entry.most * times, times=times)
        if entry.reason in _MULTIPLIED
        else entry
        for entry in ledger
    ]
