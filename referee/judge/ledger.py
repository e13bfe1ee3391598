"""A ledger, described for a report."""

from referee.game.cards import codes
from referee.game.ending import Entry
from referee.report.parts import LedgerEntry


def _named(entry: Entry, names: list[str | None]) -> LedgerEntry:
    return LedgerEntry(
        entry.reason,
        None if entry.payer is None else names[entry.payer],
        None if entry.payee is None else names[entry.payee],
        entry.points,
        entry.move,
        codes(entry.cards) if entry.cards else None,
        entry.number or None,
        entry.note or None,
        entry.most if entry.most and entry.most != entry.points else None,
        entry.times if entry.times > 1 else None,
    )


def named_ledger(entries: list[Entry], names: list[str | None]) -> list[LedgerEntry]:
    return [each for entry in entries if (each := _named(entry, names)).payer is not None or each.payee is not None]
