"""Reads a score sheet into a log: finds its table, hears the lines around it, and says where each number came from."""

import re
from collections.abc import Sequence
from typing import Any

from referee import limits
from referee.formats.json_log import load_log
from referee.formats.notes import keywords
from referee.formats.sheets import grid, listings, spaced
from referee.formats.sheets.cells import Cell, Misread, delimited, is_a_ruler
from referee.formats.sheets.remarks import Remarks, said_in
from referee.formats.sheets.scores import Scoring
from referee.formats.sheets.sheet import Row, Sheet
from referee.formats.sheets.unnamed_rules import AS_WRITTEN, take_as_written_unless_it_fits
from referee.formats.sheets.words import sense_of
from referee.formats.source import UNSTATED_RULES, Lines, Source
from referee.formats.text import plain
from referee.game.log import Log
from referee.language import _
from referee.problem import Problem, pointer

Document = dict[str, Any]
_OF_A_RECORD = re.compile(
    r"^[ \t]*(?:(?:passes|bo luot|seating|leader|di truoc|start|instant win|toi trang|chops?|chat|left|leftovers|"
    r"thoi|thui|frozen|adjust|dealt in|vao van|last play|blamed|(?:deal|bai|held|giu) [^:\n]{1,80}) *: *[^\s]"
    r"|[^\n\t,;|()]{1,80}?[ :](?:pass|passes|passed|bo luot|(?:10|[2-9jqka])[♠♣♦♥]\u200b?) *$)",
    re.MULTILINE,
)
_LOOKED_AT = 3_000


def _table_in(lines: Sequence[str]) -> Sheet | None:
    for delimiter in "\t|;,":
        if sum(delimiter in line for line in lines) > 1 and (sheet := grid.in_a_grid(delimited(lines, delimiter))):
            return sheet
    if (sheet := listings.listed(lines)) and grid.shows_scores(sheet):
        return sheet
    rows, header = spaced.spaced(lines)
    if sheet := grid.in_a_grid(rows):
        sheet.used.update([header] if header else [])
    return sheet


def _read_totals_below(sheet: Sheet, line: str, number: int) -> None:
    """They may be written in another way than the table."""
    listing, numbers = listings.listing_on(line, number), spaced.numbers_on(line, number)
    if listing and len(listing.pairs) > 1 and listing.pairs[0][1].holds("amount"):
        if listing.kind == "total" or (listing.kind is None and len(listing.pairs) == len(sheet.names)):
            sheet.add_totals(listings.row_of(listing, sheet))
    elif numbers and sense_of(numbers.label.text) == "total" and not sheet.players_down:
        label, *cells = spaced.fitted(numbers, list(sheet.names.values()), False, False)
        sheet.add_totals(Row(label, dict(zip(sheet.names, cells, strict=False)), notes=cells[len(sheet.names) :]))
        sheet.used.add(number)


def _remarks(sheet: Sheet, lines: Sequence[str]) -> Remarks:
    remarks, last, length = Remarks(list(sheet.names)), max(sheet.used), 0
    for number, line in enumerate(lines, 1):
        text = " ".join(re.sub(r"^[\s,;|#]+|[\s,;|]+$", "", line).split())
        if number not in sheet.used and text and not is_a_ruler(line):
            length += len(text)
            if length > limits.PROSE:
                message = _("A sheet may have at most {limit} characters outside its table.", limit=limits.PROSE)
                raise Misread(Cell("", number), message)
            if number > last and sheet.totals is None:
                _read_totals_below(sheet, line, number)
            if number not in sheet.used:
                remarks.read(Cell(text, number, 0, max(line.find(text[:1]), 0)))
    notes = " ".join(note.text for row in sheet.hands for note in _notes_of(row))
    for name, text in (("payments", notes[: limits.PROSE]), ("running", lines[min(sheet.used) - 1])):
        if name in said_in(plain(text)):
            remarks.said.setdefault(name, min(sheet.used))
    return remarks


def _notes_of(row: Row) -> list[Cell]:
    in_cells = [cell._replace(text=cell.value.note) for cell in row.cells.values() if cell.value and cell.value.note]
    return [note for note in row.notes if not note.value] + in_cells


def _rules(scoring: Scoring, remarks: Remarks) -> Any:
    """Notes in `scoring` what was assumed about them."""
    said, written = remarks.said, remarks.log.get("ruleset")
    changes: Document = {}
    penalties = "cards_left" in said and "highest" not in said and not scoring.by_places
    never_negative = all(score >= 0 for hand in scoring.log["hands"] for score in hand.get("scores", {}).values())
    if "lowest" in said or (penalties and never_negative and written is None):
        changes["best_total"] = "lowest"
        scoring.assume("lowest_wins", said.get("lowest") or said["cards_left"])
    if points := scoring.place_points():
        changes["place_points"] = points
        scoring.assume("rules_in_words", said["points"], option="place_points", value=points)
    if written is not None:
        return ({"extends": written} if isinstance(written, str) else written) | changes if changes else written
    if "best_total" in changes and not scoring.by_places:
        scoring.assumed.pop("rules_in_words", None)
        scoring.assume("as_written", None)
        return AS_WRITTEN | {"best_total": "lowest"}
    if remarks.preset and not changes:
        scoring.assume("rules_in_words", said["preset"], preset=remarks.preset)
        return remarks.preset
    return UNSTATED_RULES | changes


def _where(sheet: Sheet, row: Row, name: str | None) -> Document:
    """A cell, or a whole hand, by its row and column as the sheet has them."""
    cell = row.cells.get(name or "", row.label)
    labels = (name, row.label.text or None) if sheet.players_down else (row.label.text or None, name)
    whole_column = name is None and sheet.players_down
    column = cell.column if name or whole_column else 0
    return {
        "row": None if whole_column else cell.line,
        "column": column or None,
        "row_label": labels[0],
        "column_label": labels[1],
    }


def _source(sheet: Sheet, remarks: Remarks, scoring: Scoring) -> Source:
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
    aside += [note for row in sheet.hands for note in _notes_of(row)]
    set_aside = [{"line": cell.line, "text": cell.text} for cell in sorted(aside, key=lambda cell: cell.line)]
    source = Source("text/plain", lines, list(scoring.assumed.values()), set_aside[: limits.LISTED])
    source.cells, source.grid, source.in_money = cells, {"players": list(sheet.names), "rows": rows}, scoring.in_money
    return source


def _is_a_transcript(sheet: Sheet, scoring: Scoring, remarks: Remarks, lines: Sequence[str]) -> bool:
    """One that the note reader has always read must go on being read by it, to the same log."""
    headed = all(keywords.HEADING.match(plain(lines[row.label.line - 1]).strip()) for row in sheet.hands)
    heard = scoring.assumed.keys() - {"blank_is_zero", "blank_is_absent", "place_left_out"}
    return headed and len(sheet.names) <= 4 and not heard and not any(cell.column for cell in sheet.cells())


def read_sheet(lines: Sequence[str]) -> tuple[Log, Source, bool] | None:
    """None where the lines are no sheet. The flag is whether they may be an exact transcript as well."""
    if len(lines) > limits.SHEET_LINES or _OF_A_RECORD.search(plain("\n".join(lines[:60])[:_LOOKED_AT])):
        return None
    if sum(map(len, lines)) > limits.SHEET_CHARACTERS or max(map(len, lines)) > limits.LINE:
        return None
    try:
        sheet = _table_in(lines)
        if sheet is None:
            return None
        if len(sheet.hands) > limits.HANDS + 1:
            raise Misread(
                sheet.hands[limits.HANDS].label, _("A log may have at most {limit} hands.", limit=limits.HANDS)
            )
        for row in sheet.hands[1:] if not sheet.players_down else ():
            row.ruled = is_a_ruler(lines[row.label.line - 2]) and not is_a_ruler(lines[sheet.hands[1].label.line - 2])
        remarks = _remarks(sheet, lines)
        listings.refuse_stray_names(sheet)
        scoring = Scoring(sheet, remarks)
    except Misread as error:
        raise error.problem(lines) from None
    rules = _rules(scoring, remarks)
    source = _source(sheet, remarks, scoring)
    assert source.lines is not None
    titles = [each.text for each in remarks.aside if each.line < min(sheet.used)]
    title = {"title": titles[0][: limits.TEXT]} if titles else {}
    try:
        log = load_log(title | remarks.log | scoring.log | {"ruleset": rules})
    except Problem as problem:
        raise source.lines.place(problem) from None
    source.states_rules = rules != UNSTATED_RULES
    if "ruleset" not in remarks.log and "as_written" not in scoring.assumed:
        take_as_written_unless_it_fits(log, source, "payments" in remarks.said)
    return log, source, _is_a_transcript(sheet, scoring, remarks, lines)
