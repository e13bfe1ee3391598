"""A ledger, described for a report."""

from referee.game.cards import codes
from referee.game.ending import Entry
from referee.report.parts import LedgerEntry


def named_ledger(entries: list[Entry], names: list[str | None]) -> list[LedgerEntry]:
    return [
        LedgerEntry(
            reason,
            None if payer is None else names[payer],
            None if payee is None else names[payee],
            points,
            move,
            codes(cards) if cards else None,
            count or None,
            note or None,
            most if most and most != points else None,
            times if times > 1 else None,
        )
        for reason, payer, payee, points, most, move, cards, count, note, times in entries
        if (payee is not None and names[payee] is not None) or (payer is not None and names[payer] is not None)
    ]
