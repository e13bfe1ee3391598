"""Who owes whom over many matches, and the repayments that have been made.

A repayment has an id of its own in the chain, so it is undone by a `void` entry and erased like a match.
"""

import secrets
from collections import defaultdict
from decimal import Decimal
from typing import Any

from sqlalchemy import Connection, Row, func, select

from referee.archive.access.keys import Caller
from referee.archive.audits.flags import FLAGGED
from referee.archive.chain.entries import Chain
from referee.archive.chain.record import has_kind, links_of
from referee.archive.search.columns import index, remove_rows
from referee.archive.search.merges import Merges
from referee.archive.search.money import Money, amount_of, winnings
from referee.archive.search.pages import Filters
from referee.archive.search.players import find_player, shown
from referee.archive.search.standings import counted
from referee.archive.storage.schema import match_money, repayments, searchable
from referee.game.settling_up import fewest_payments
from referee.language import _, listed
from referee.problem import refusal

Data = dict[str, Any]
Payments = dict[tuple[str, str], Decimal]
_WON = match_money.c


def _payment(connection: Connection, payer: str, payee: str, amount: Decimal, unit: str) -> Data:
    one, other = shown(connection, payer), shown(connection, payee)
    return {
        "from": one["player"],
        "to": other["player"],
        "amount": f"{amount:f}",
        "unit": unit or None,
        "from_id": one["player_id"],
        "to_id": other["player_id"],
    }


def _standing(connection: Connection) -> list[Row[Any]]:
    return list(connection.execute(select(repayments).where(repayments.c.seq.not_in(FLAGGED)).order_by("seq")))


def _shown(connection: Connection, row: Row[Any]) -> Data:
    payment = _payment(connection, str(row.payer), str(row.payee), amount_of(row.amount), str(row.unit))
    return {"id": str(row.id), "time": str(row.time), **payment}


def listed_repayments(connection: Connection) -> list[Data]:
    return [_shown(connection, row) for row in reversed(_standing(connection))]


def _pay_off(owed: dict[str, Decimal], payer: str, payee: str, most: Decimal) -> Decimal:
    """No more than the one owes and the other is owed."""
    paid = max(Decimal(0), min(most, -owed.get(payer, Decimal(0)), owed.get(payee, Decimal(0))))
    if paid:
        owed[payer] += paid
        owed[payee] -= paid
    return paid


def _settling(owed: dict[str, Decimal]) -> Payments:
    people = sorted(owed)
    places = max((-int(amount.as_tuple().exponent) for amount in owed.values()), default=0)
    payments = fewest_payments([int(owed[key].scaleb(places)) for key in people])
    return {(people[payer], people[payee]): Decimal(amount).scaleb(-places) for payer, payee, amount in payments}


def _outstanding(connection: Connection, filters: Filters) -> dict[str, Payments]:
    """Among only some matches, a repayment goes first to the debts of earlier ones, and never makes a debt.

    One that makes a listed payment, whole or in part, leaves the others as they were."""
    chosen, merges = counted(connection, filters, match_money), Merges(connection)
    first, last = connection.execute(select(func.min(_WON.seq), func.max(_WON.seq)).where(*chosen)).one()
    owed, earlier, listed_payments = winnings(connection, chosen), Money(), dict[str, Payments]()
    if is_a_part := filters != Filters():
        earlier = winnings(connection, [*counted(connection, Filters(), match_money), _WON.seq < (first or 0)])
    for row in _standing(connection):
        pair, amount = (merges.person(str(row.payer)), merges.person(str(row.payee))), amount_of(row.amount)
        balances = owed.setdefault(unit := str(row.unit), defaultdict(Decimal))
        payments = listed_payments.pop(unit, None) or (_settling(balances) if row.seq > (last or 0) else {})
        if is_a_part:
            amount = _pay_off(balances, *pair, amount - _pay_off(earlier.get(unit, {}), *pair, amount))
        else:
            balances[pair[0]] += amount
            balances[pair[1]] -= amount
        if payments and amount <= payments.get(pair, 0):
            listed_payments[unit] = payments | {pair: payments.get(pair, 0) - amount}
    return {unit: listed_payments.get(unit) or _settling(balances) for unit, balances in owed.items()}


def balances(connection: Connection, filters: Filters) -> list[Data]:
    return [
        _payment(connection, *pair, amount, unit)
        for unit, payments in _outstanding(connection, filters).items()
        for pair, amount in payments.items()
        if amount
    ]


def _known_unit(connection: Connection, unit: str | None) -> str:
    """A repayment in “d” for stakes in “đ” would settle nothing, and make a debt of its own."""
    units = sorted(connection.scalars(select(match_money.c.unit).distinct()))
    if searchable(unit or "") not in units:
        known = listed(f"“{each}”" if each else "null" for each in units) or _("none")
        raise refusal(_("No match was played for that unit. The units are: {units}.", units=known), 422, "/unit")
    return searchable(unit or "")


def repay(chain: Chain, payer: str, payee: str, amount: str, unit: str | None, caller: Caller) -> Data:
    connection = chain.connection
    one, other = find_player(connection, payer, "/from"), find_player(connection, payee, "/to")
    if len(set(map(Merges(connection).person, (one, other)))) == 1:
        raise refusal(_("Name two different players."), 422, "/to")
    content = {"payer": one, "payee": other, "amount": amount, "unit": _known_unit(connection, unit)}
    index(connection, [chain.append("repay", secrets.token_hex(16), caller.name, content)])
    return _shown(connection, connection.execute(select(repayments).where(repayments.c.seq == chain.head.size)).one())


def void_repayment(chain: Chain, repayment_id: str, caller: Caller, reason: str | None) -> Data:
    """A retry appends nothing."""
    links = links_of(chain.connection, repayment_id)
    if not (links and links[0].entry_intact() and links[0].header["kind"] == "repay"):
        raise refusal(_("No repayment is stored at this address."), 404)
    if not (has_kind(links, "void") or has_kind(links, "erase")):
        chain.append("void", repayment_id, caller.name, {"reason": reason})
        remove_rows(chain.connection, links[0].header["seq"])
    return {"id": repayment_id, "void": True}
