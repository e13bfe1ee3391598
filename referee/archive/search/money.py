"""What the counted matches have brought each player in money."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from typing import TypeAlias

from sqlalchemy import ColumnElement, Connection, func, select

from referee.archive.search.merges import Merges
from referee.archive.storage.schema import match_money

# By unit, and then by player. A stake with no unit has the unit "".
Money: TypeAlias = dict[str, dict[str, Decimal]]
_WON = match_money.c


def amount_of(stored: object) -> Decimal:
    """A row that was edited may hold anything. An audit finds that, and it must not take a page down first."""
    with suppress(ArithmeticError):
        if (amount := Decimal(str(stored))).is_finite() and amount.adjusted() < 40:
            return amount
    return Decimal(0)


def winnings(connection: Connection, counted: Iterable[ColumnElement[bool]]) -> Money:
    """`counted` are conditions on `match_money`. The units that the most seats played for come first."""
    alike = _WON.player, _WON.unit, _WON.amount
    sums = select(*alike, func.count()).where(*counted).group_by(*alike)
    merges, seats = Merges(connection), defaultdict[str, int](int)
    money: Money = defaultdict(lambda: defaultdict(Decimal))
    for key, unit, amount, count in connection.execute(sums):
        money[str(unit)][merges.person(str(key))] += amount_of(amount) * count
        seats[str(unit)] += count
    return {unit: money[unit] for unit in sorted(money, key=lambda unit: (-seats[unit], unit))}
