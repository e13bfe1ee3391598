"""An xlsx workbook's worksheets as lines of text, with a tab between cells: row 7 is line 7."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import product
from typing import Any, NamedTuple

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.packaging.relationship import get_rels_path
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import WorkSheetParser

from referee import limits
from referee.formats.media import damaged_workbook
from referee.formats.packing import unpacked
from referee.formats.workbook_writer import KEPT_LOG, fingerprint, is_a_ruling
from referee.interpret.source import Worksheet
from referee.language import _
from referee.problem import Problem, refusal

Place = tuple[int, int]
Cells = dict[Place, Any]
_SUM = re.compile(r"=SUM\((\$?[A-Z]{1,3}\$?\d{1,5}:\$?[A-Z]{1,3}\$?\d{1,5})\)", re.IGNORECASE)
_CURRENCY = re.compile(r"(?<!\[)\$|\[\$\$|[€£¥₫đ¢]|VND|USD|EUR|GBP")
_SYMBOLS = {"[$$": "$", "VND": "₫", "USD": "$", "EUR": "€", "GBP": "£"}
# A comma before the k has the format itself divide by a thousand.
_IN_THOUSANDS = re.compile(r'[0#](?:\\? ?" ?(?:[kK]|[.,]000|nghìn|ngàn)\b|\\[kK])')
_RECALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_SUMS, _STRAY_CELLS, _WIDEST_MERGE = 50, 10, limits.PLAYERS


class _Parsed(NamedTuple):
    """`merged` are ranges, as left, top, right and bottom."""

    cells: Cells
    hidden_rows: set[int]
    hidden_columns: set[int]
    merged: list[tuple[Any, ...]]


def _is_hidden(attributes: dict[str, str]) -> bool:
    return attributes.get("hidden") in ("1", "true")


def _parsed(sheet: Any, saved_values: bool) -> _Parsed:
    """With openpyxl's own parser, since its read-only rows pad every gap and tell nothing of hidden or merged cells."""
    with sheet._get_source() as xml:
        parser: Any = WorkSheetParser(
            xml, sheet._shared_strings, saved_values, sheet.parent.epoch, sheet.parent._date_formats
        )
        cells = {
            (cell["row"], cell["column"]): ReadOnlyCell(sheet, **cell)
            for _number, row in parser.parse()
            for cell in row
            # A formula whose saved result is an empty text has only its type to show for it.
            if cell["value"] is not None or cell["data_type"] == "str"
        }
    hidden = [(int(each["min"]), int(each["max"])) for each in parser.column_dimensions.values() if _is_hidden(each)]
    return _Parsed(
        cells,
        {int(number) for number, each in parser.row_dimensions.items() if _is_hidden(each)},
        {column for column in range(1, limits.SHEET_SIDE) if any(low <= column <= high for low, high in hidden[:99])},
        [each.bounds for each in (parser.merged_cells.mergeCell if parser.merged_cells else ())],
    )


def _sum(formula: object, cells: Cells) -> object:
    """A plain sum is worked out, since that is what its reader would see. Any other formula stays unknown."""
    if not (found := _SUM.fullmatch(str(formula))):
        return formula if isinstance(formula, str) else "=formula"
    left, top, right, bottom = (edge or 0 for edge in range_boundaries(found[1].upper()))
    if top != bottom and left != right:
        return formula
    places = product(range(top, min(bottom, limits.WORKSHEET_ROWS) + 1), range(left, min(right, limits.SHEET_SIDE) + 1))
    inside = [cells[place] for place in places if place in cells]
    if any(
        cell.data_type == "f" or re.fullmatch(r"\W*\d.*", cell.value if cell.data_type == "s" else "")
        for cell in inside
    ):
        return formula
    return sum(cell.value for cell in inside if cell.data_type == "n")


def _text(value: object, number_format: str | None) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "minutes")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return " ".join(str(value).split()).lstrip('"')
    # Three decimals would be read as thousands.
    figure = re.sub(r"\.\d{3}$", r"\g<0>0", f"{value:.6f}".rstrip("0").rstrip("."))
    currency = _CURRENCY.search(number_format or "")
    thousands = "k" if _IN_THOUSANDS.search(number_format or "") else ""
    return figure + thousands + (_SYMBOLS.get(currency[0], currency[0]) if currency else "")


def _texts(sheet: Any, cells: Cells, is_recalculated: bool) -> tuple[dict[Place, str], list[Place]]:
    """Also the placeholders: a program that works out no formula saves 0, and marks the file to be recalculated."""
    formulas = [place for place, cell in cells.items() if cell.data_type == "f"]
    saved = cells | _parsed(sheet, saved_values=True).cells if formulas else cells
    placeholders = formulas if is_recalculated and all(saved[place].value == 0 for place in formulas) else []
    saved = cells if placeholders else saved
    unsaved = [place for place in formulas if saved[place].data_type == "f"]
    worked_out = {place: _sum(cells[place].value, saved) for place in unsaved[-_SUMS:]}
    texts = ((place, _text(worked_out.get(place, cell.value), cell.number_format)) for place, cell in saved.items())
    return {place: f"~~{text}~~" if saved[place].font.strike else text for place, text in texts if text}, placeholders


def _spread(parsed: _Parsed, texts: dict[Place, str]) -> dict[Place, str]:
    """One score that is merged over several players is each one's."""
    return {
        (top, column): texts[top, left]
        for left, top, right, _bottom in parsed.merged
        if (top, left) in texts and parsed.cells[top, left].data_type == "n" and right - left < _WIDEST_MERGE
        for column in range(left + 1, right + 1)
    }


def _lines(texts: dict[Place, str]) -> Iterator[str]:
    rows: dict[int, dict[int, str]] = {}
    for (row, column), text in texts.items():
        rows.setdefault(row, {})[column] = text
    for cells in (rows.get(number, {}) for number in range(1, max(rows, default=0) + 1)):
        yield "\t".join(cells.get(column, "") for column in range(1, max(cells, default=0) + 1))


def _has_comments(sheet: Any) -> bool:
    """Its read-only cells do not have them."""
    packed, path = sheet.parent._archive, get_rels_path(sheet._worksheet_path)  # type: ignore[no-untyped-call]
    return path in packed.namelist() and b'/comments"' in packed.read(path)


def _worksheet(sheet: Any, is_recalculated: bool) -> Worksheet | None:
    """As it looks. Hidden rows still count, unless its totals are SUBTOTALs, which pass over them."""
    parsed = _parsed(sheet, saved_values=False)
    texts, placeholders = _texts(sheet, parsed.cells, is_recalculated)
    texts |= (spread := _spread(parsed, texts))
    beyond = {place for place in texts if place[0] > limits.WORKSHEET_ROWS or place[1] >= limits.SHEET_SIDE}
    if len(beyond) > _STRAY_CELLS:
        message = _(
            "A worksheet may use at most {rows} rows and {columns} columns.",
            rows=limits.WORKSHEET_ROWS,
            columns=limits.SHEET_SIDE - 1,
        )
        raise refusal(message, 413)
    in_hidden_rows = {place for place in texts if place[0] in parsed.hidden_rows}
    skips_rows = any(str(cell.value).upper().startswith("=SUBTOTAL(") for cell in parsed.cells.values())
    left_out = {place for place in texts if place[1] in parsed.hidden_columns} | (
        in_hidden_rows if skips_rows else set()
    )
    unseen = {
        "hidden_left_out": left_out,
        "hidden_rows": in_hidden_rows - left_out,
        "merged_cells": spread,
        "cells_beyond": beyond,
        "placeholders": placeholders,
        "cell_comments": _has_comments(sheet),
    }
    text = "\n".join(_lines({place: texts[place] for place in texts.keys() - left_out - beyond}))
    return Worksheet(_text(sheet.title, None), text + "\n", tuple(filter(unseen.get, unseen))) if text else None


def _kept_log(book: Any, grid: Worksheet) -> list[Worksheet]:
    cells = _parsed(book[KEPT_LOG], saved_values=True).cells if KEPT_LOG in book.sheetnames else {}
    mark, *parts = [str(cell.value) for cell in cells.values()] or [""]
    return [Worksheet(grid.name, unpacked("".join(parts).encode()))] if parts and mark == fingerprint(grid.text) else []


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
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"][: limits.WORKSHEETS]
            is_recalculated = any(
                _RECALCULATED.search(packed.read(name)) for name in packed.namelist() if name.endswith("workbook.xml")
            )
            games = (_worksheet(sheet, is_recalculated) for sheet in shown if not is_a_ruling(sheet))
            found = list(filter(None, games)) or [Worksheet("", "\n")]
            return _kept_log(book, found[0]) or found
    except Problem:
        raise
    except Exception:  # openpyxl lets out whatever a damaged part happens to raise.
        raise damaged_workbook() from None
