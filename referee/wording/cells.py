"""Where on a score sheet something is, and what it comes to in money."""

from typing import Any

from referee.game.log import Stake
from referee.language import _
from referee.wording.words import money


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def _labelled(place: object, label: str | None) -> str:
    return f"{place} ({label})" if place and label else str(place or label)


def cell_text(data: dict[str, Any]) -> str:
    cell = data.get("cell") or {}
    row = _labelled(cell.get("row"), cell.get("row_label"))
    column = _labelled(_letters(cell.get("column") or 0), cell.get("column_label"))
    has_column = cell.get("column") or cell.get("column_label")
    if cell.get("row"):
        return (
            _("See row {row}, column {column}.", row=row, column=column) if has_column else _("See row {row}.", row=row)
        )
    return _("See column {column}.", column=column) if has_column else ""


def uncounted_text(data: dict[str, Any]) -> str:
    words = (data.get("cell") or {}).get("uncounted")
    return _("Nothing was added for words on the sheet, such as “{words}”.", words=words) if words else ""


def in_money(data: dict[str, Any], written: object, right: object) -> str:
    stake = data.get("stake")
    if not (stake and isinstance(written, int) and isinstance(right, int)):
        return ""
    amounts = [
        "−" * (points < 0) + money(Stake(**stake).times(abs(points)), stake["unit"]) for points in (written, right)
    ]
    return _("In money, that is {written} where {right} is expected.", written=amounts[0], right=amounts[1])
