"""An xlsx workbook's worksheets as lines of text, with a tab between cells: row 7 is line 7."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from functools import cache
from itertools import product
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from referee import limits
from referee.formats.source import Worksheet
from referee.language import _
from referee.problem import Problem, refusal

Cells = dict[tuple[int, int], Any]
_SUM = re.compile(r"=SUM\((\$?[A-Z]{1,3}\$?\d{1,4}:\$?[A-Z]{1,3}\$?\d{1,4})\)", re.IGNORECASE)
_CURRENCY = re.compile(r"(?<!\[)\$|\[\$\$|€|£|₫|đ|VND")
_HIDDEN = re.compile(rb'<(?:\w+:)?(?:row|col) [^<>]*\bhidden="(?:1|true)"')
_FILLED_ROW = re.compile(rb'\br="[A-Z]{1,3}(\d{4,7})"[^<>]*(?<!/)>')
_SUMS = 50


def _opened(data: bytes, saved_values: bool) -> list[Any]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=saved_values, keep_links=False)
    return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"][: limits.WORKSHEETS]


def _cells(sheet: Any) -> Cells:
    sheet.reset_dimensions()
    rows = sheet.iter_rows(max_row=limits.SHEET_SIDE, max_col=limits.SHEET_SIDE)
    return {(cell.row, cell.column): cell for row in rows for cell in row if cell.value is not None}


def _sum(formula: object, cells: Cells) -> object:
    """A plain sum is worked out, since that is what its reader would see. Any other formula stays unknown."""
    if not (found := _SUM.fullmatch(str(formula))):
        return formula if isinstance(formula, str) else "=formula"
    left, top, right, bottom = (edge or 0 for edge in range_boundaries(found[1].upper()))
    if top != bottom and left != right:
        return formula
    places = product(range(top, min(bottom, limits.SHEET_SIDE) + 1), range(left, min(right, limits.SHEET_SIDE) + 1))
    inside = [cells[place] for place in places if place in cells]
    if any(
        cell.data_type == "f" or re.fullmatch(r"\W*\d.*", cell.value if cell.data_type == "s" else "")
        for cell in inside
    ):
        return formula
    return sum(cell.value for cell in inside if cell.data_type == "n")


def _text(value: object, number_format: str | None) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "minutes")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return " ".join(str(value).split()).lstrip('"')
    # Three decimals would be read as thousands.
    figure = re.sub(r"\.\d{3}$", r"\g<0>0", f"{value:.6f}".rstrip("0").rstrip("."))
    currency = _CURRENCY.search(number_format or "")
    return figure + (currency[0][-1] if currency[0] != "VND" else "₫") if currency else figure


def _lines(cells: Cells, saved_cells: Cells) -> Iterator[str]:
    if any(limits.SHEET_SIDE in place for place in cells):
        raise refusal(_("A worksheet may use at most {limit} rows and columns.", limit=limits.SHEET_SIDE - 1), 413)
    formulas = [place for place, cell in cells.items() if cell.data_type == "f"]
    saved = cells | saved_cells
    unsaved = [place for place in formulas if saved[place].data_type == "f"]
    worked_out = {place: _sum(cells[place].value, saved) for place in unsaved[-_SUMS:]}
    rows: dict[int, dict[int, str]] = {}
    for (row, column), cell in saved.items():
        text = _text(worked_out.get((row, column), cell.value), cell.number_format)
        rows.setdefault(row, {})[column] = f"~~{text}~~" if cell.font.strike else text
    for number in range(1, max(rows, default=0) + 1):
        texts = rows.get(number, {})
        yield "\t".join(texts.get(column, "") for column in range(1, max(texts, default=0) + 1))


def _unseen(xml: bytes) -> tuple[str, ...]:
    """openpyxl's quick way of reading tells of none of these."""
    beyond = any(int(row) > limits.SHEET_SIDE for row in _FILLED_ROW.findall(xml))
    found = {"hidden_cells": _HIDDEN.search(xml), "merged_cells": b"mergeCell " in xml, "cells_beyond": beyond}
    return tuple(code for code, there in found.items() if there)


def _filled(data: bytes, packed: zipfile.ZipFile) -> Iterator[Worksheet]:
    saved = cache(lambda: _opened(data, saved_values=True))
    for index, sheet in enumerate(_opened(data, saved_values=False)):
        if cells := _cells(sheet):
            has_formulas = any(cell.data_type == "f" for cell in cells.values())
            text = "\n".join(_lines(cells, _cells(saved()[index]) if has_formulas else {})) + "\n"
            yield Worksheet(_text(sheet.title, None), text, _unseen(packed.read(sheet._worksheet_path)))


def worksheets(data: bytes) -> list[Worksheet]:
    """Those that have anything in them; or one that is empty."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in packed.infolist()) > limits.WORKBOOK_BYTES:
                size = limits.WORKBOOK_BYTES >> 20
                raise refusal(
                    _(
                        "This workbook unpacks to more than the limit of {size} MiB. Paste its cells here.",
                        size=size,
                    ),
                    413,
                )
            return list(_filled(data, packed)) or [Worksheet("", "\n")]
    except Problem:
        raise
    except Exception:  # openpyxl lets out whatever a damaged part happens to raise.
        raise refusal(_("This workbook is damaged. Open it and save it again, or paste its cells here."), 400) from None
