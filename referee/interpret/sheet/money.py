"""A sheet that is kept in money, as whole points at a stake."""

import re
from decimal import Decimal
from math import gcd

from referee.formats.amounts import LEAST_MONEY, Amount, stake_of
from referee.interpret.sheet.cells import Cell, Misread, Value
from referee.interpret.sheet.patterns import agreeing
from referee.interpret.sheet.sheet import Row, Sheet
from referee.language import _

_THOUSANDS = re.compile(r"([.,])\d{3}(?!\d)")
_PARTS = 1_000_000


def _amounts(cells: list[Cell]) -> list[tuple[Cell, Amount]]:
    return [(cell, cell.value.amount) for cell in cells if cell.value and cell.value.amount.value]


def in_thousands_too(rows: list[Row]) -> Cell | None:
    """Beside “20k”, a bare 20 is taken as 20k. Gives the first that is."""
    if not any(amount.unit == "đ" for row in rows for _cell, amount in _amounts(list(row.cells.values()))):
        return None
    bare = [
        (row, name, cell, cell.value.amount)
        for row in rows
        for name, cell in row.cells.items()
        if cell.value and not cell.value.amount.unit and 0 < abs(cell.value.amount.value) < LEAST_MONEY
    ]
    for row, name, cell, amount in bare:
        row.cells[name] = cell.holding(1000 * amount.value)
    return bare[0][2] if bare else None


def take_totals_as_points(sheet: Sheet, stated: dict[str, str]) -> bool:
    """Hands may be kept in points, and only their totals in money. Whether most totals bear that out."""
    totals, written = sheet.totals, sheet.totals.amounts() if sheet.totals else {}
    points = {name: value / Decimal(stated["amount"]) for name, value in written.items()}
    is_so = 2 * agreeing(points, sheet.sums()) > len(points) and not any(value % 1 for value in points.values())
    if totals is None or points == written or not is_so:
        return False
    for name, value in points.items():
        totals.cells[name] = totals.cells[name]._replace(value=Value("amount", Amount(value)))
    return True


def may_be_dollars(cells: list[Cell], stated: dict[str, str] | None) -> bool:
    """At 25 cents a point, a cell of 2.00 is likelier to be money than points."""
    amounts = _amounts(cells) if stated and Decimal(stated["amount"]) % 1 else []
    return any(cell.text.endswith(".00") and not amount.unit for cell, amount in amounts)


def stake_for(cells: list[Cell], stated: dict[str, str] | None, has_rules: bool) -> dict[str, str] | None:
    """None where the cells are points. Without a `stated` stake, it is the largest amount that divides them all.

    Large whole numbers are money, unless the sheet `has_rules`, which may score in thousands.
    Beside cells such as 15k, a bare stake of 5 is 5k."""
    amounts = _amounts(cells)
    unit = next((amount.unit for _cell, amount in amounts if amount.unit), None)
    small = [(cell, amount) for cell, amount in amounts if abs(amount.value) < LEAST_MONEY]
    has_cents = any(amount.value % 1 for _cell, amount in amounts) or may_be_dollars(cells, stated)
    if unit is None and not has_cents and (small or not amounts or (has_rules and not stated)):
        return None
    for cell, amount in amounts:
        if amount.unit not in (None, unit):
            raise Misread(cell, _("This is in {one}, and other cells are in {other}.", one=amount.unit, other=unit))
    if any(amount.value % 1 for _cell, amount in amounts):
        marks = {cell.text.rstrip("0123456789 $€£)")[-1:] for cell, amount in amounts if amount.value % 1}
        for cell in (
            cell for cell, _amount in amounts if (grouped := _THOUSANDS.search(cell.text)) and grouped[1] in marks
        ):
            raise Misread(cell, _("This could be thousands, but other cells have decimals. Write them all alike."))
    if stated is None:
        return stake_of(Amount(Decimal(gcd(*(int(amount.value * _PARTS) for _cell, amount in amounts))) / _PARTS, unit))
    if unit == "đ" and "unit" not in stated and Decimal(stated["amount"]) < LEAST_MONEY:
        stated = stake_of(Amount(1000 * Decimal(stated["amount"]), unit))
    for cell, amount in amounts:
        if amount.value % Decimal(stated["amount"]):
            message = _(
                "{amount} is no whole number of points at a stake of {stake}.", amount=cell.text, stake=stated["amount"]
            )
            raise Misread(cell, message)
    return stated
