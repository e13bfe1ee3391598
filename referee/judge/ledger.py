"""A ledger, described for a report."""

from referee.game.cards import codes
from referee.game.ending import Entry
from referee.report.parts import LedgerEntry


def named_ledger(entries: list[Entry], names: list[str | None]) -> list[LedgerEntry]:
    found = []
    for each in entries:
        payer, payee = (
            None if each.payer is None else names[each.payer],
            None if each.payee is None else names[each.payee],
        )
        if payer is not None or payee is not None:
            cards, most = (
                codes(each.cards) if each.cards else None,
                each.most if each.most and each.most != each.points else None,
            )
            details = cards, each.number or None, each.note or None, most, each.times if each.times > 1 else None
            found.append(LedgerEntry(each.reason, payer, payee, each.points, each.move, *details))
    return found
