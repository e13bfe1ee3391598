"""How a sheet was read: its grid, what was set aside, and the cell behind each part of its log."""

from typing import Any

from referee import limits
from referee.formats.lines import Lines
from referee.formats.text import plain
from referee.interpret.choices import Fork
from referee.interpret.sheet.doubts import unexplained
from referee.interpret.sheet.remarks import Remarks, said_in
from referee.interpret.sheet.scores import Scoring
from referee.interpret.sheet.sheet import Row, Sheet
from referee.interpret.source import Source
from referee.problem import clipped, pointer

Document = dict[str, Any]


def _where(sheet: Sheet, row: Row, name: str | None) -> Document:
    """A cell, or a whole hand, by its row and column as the sheet has them."""
    cell = row.cells.get(name or "", row.label)
    label = row.label.text if any(map(str.isalpha, row.label.text)) else None
    labels = (name, label) if sheet.players_down else (label, name)
    whole_column = name is None and sheet.players_down
    column = cell.column if name or whole_column else 0
    return {
        "row": None if whole_column else cell.line,
        "column": column or None,
        "row_label": labels[0],
        "column_label": labels[1],
    }


def source_of(sheet: Sheet, remarks: Remarks, scoring: Scoring) -> Source:
    lines, cells, rows = Lines(dict(remarks.lines_of)), {}, []
    lines.of.setdefault("/ruleset", remarks.said.get("points", 1))
    parts = [(index + 1, pointer("hands", index), "/scores", row) for index, row in enumerate(sheet.hands)]
    for hand, at, key, row in [*parts, *([(None, "/totals", "", sheet.totals)] if sheet.totals else [])]:
        lines.of[at], cells[at + key] = min(cell.line for cell in row.cells.values()), _where(sheet, row, None)
        for name, cell in row.cells.items():
            lines.of[at + key + pointer(name)], cells[at + key + pointer(name)] = cell.line, _where(sheet, row, name)
        texts = [(row.cells[name].text or None) if name in row.cells else None for name in sheet.names]
        note = "; ".join(note.text for note in row.notes if not note.value) or None
        rows.append({"hand": hand, "label": row.label.text or str(hand or ""), "cells": texts, "note": note})
    used = {each["line"] for each in scoring.assumed.values()}
    aside = [each for each in remarks.aside if each.line not in used] + sheet.aside
    aside += [note for row in sheet.hands for note in row.words()]
    aside += [row.first_cell._replace(text=row.text) for row in sheet.unused()] + list(sheet.others.values())
    doubtful = set(unexplained(sheet, remarks))
    set_aside = [
        {"line": cell.line, "column": cell.start + 1, "text": cell.text, "doubtful": cell in doubtful}
        for cell in sorted(aside, key=lambda cell: cell.line)
    ]
    uncounted = next((each.text for each in aside if "payments" in said_in(plain(each.text))), "")
    for name in sheet.totals.cells if sheet.totals and uncounted else ():
        cells[pointer("totals", name)]["uncounted"] = clipped(" ".join(uncounted.split()).rstrip(". "))
    source = Source("text/plain", lines, list(scoring.assumed.values()), set_aside[: limits.LISTED])
    source.cells, source.grid, source.in_money = cells, {"players": list(sheet.names), "rows": rows}, scoring.in_money
    source.hand_numbers = sheet.numbers()
    return source


def layout_of(sheet: Sheet, columns: dict[str, Fork], forks: list[Fork]) -> Document:
    """Every column and row of numbers, counted or not, each with the fork that gave it its role."""
    hands = {row: number for number, row in enumerate(sheet.hands, 1)}
    rows = [
        {
            "fork": fork,
            "hand": hands.get(row),
            "is_totals": row is sheet.totals,
            "label": row.label.text,
            "cells": [cell.text if (cell := (row.cells | row.others).get(name)) else "" for name in columns],
            "note": "; ".join(note.text for note in row.notes if not note.value),
        }
        for row, fork in zip(sheet.rows, forks, strict=True)
    ]
    return {"columns": columns, "rows": rows}
