"""Reads a score sheet into a log: finds its table, and hears the lines around it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee import limits
from referee.formats.choices import Choices
from referee.formats.json_log import load_log
from referee.formats.notes import keywords
from referee.formats.sheets import grid, listings, signs, spaced
from referee.formats.sheets.cells import Cell, Misread, delimited, is_a_ruler
from referee.formats.sheets.doubts import is_exact, refuse_slips
from referee.formats.sheets.remarks import Remarks, said_in
from referee.formats.sheets.roles import choose_roles
from referee.formats.sheets.scores import Scoring
from referee.formats.sheets.sheet import Row, Sheet
from referee.formats.sheets.stated_rules import refuse_other_points, rules_of
from referee.formats.sheets.unnamed_rules import take_as_written_unless_it_fits
from referee.formats.sheets.whereabouts import layout_of, source_of
from referee.formats.sheets.words import sense_of
from referee.formats.source import UNSTATED_RULES, Source
from referee.formats.text import plain
from referee.game.log import Log
from referee.language import _
from referee.problem import Problem, refusal

_COMMENT = re.compile(r"\s*#+(?: |[^\W\d])")
_NUMBERS = re.compile(r"(?<![\w/:.-])[-+]?\d+k?(?![\w/:-])")


class ReadSheet(NamedTuple):
    log: Log
    source: Source
    exact: bool
    may_be_a_transcript: bool


def _tables_in(lines: Sequence[str]) -> Iterator[Sheet | None]:
    """Each way of reading them, the surest first."""
    for delimiter in "\t|;,":
        if sum(delimiter in line for line in lines) > 1:
            yield grid.in_a_grid(delimited(lines, delimiter))
    yield listings.listed(lines)
    rows, header = spaced.spaced(lines)
    if sheet := grid.in_a_grid(rows):
        sheet.used.update([header] if header else [])
        yield sheet


def _without_comments(lines: Sequence[str]) -> list[str]:
    """Above the numbers, a # may as well head the column that counts the hands."""
    first = next((at for at, line in enumerate(lines) if len(_NUMBERS.findall(line)) > 1), len(lines))
    return ["" if at >= first and _COMMENT.match(line) else line for at, line in enumerate(lines)]


def _read_totals_below(sheet: Sheet, line: str, number: int) -> None:
    """They may be written in another way than the table."""
    listing, numbers = listings.listing_on(line, number), spaced.numbers_on(line, number)
    if listing and len(listing.pairs) > 1 and listing.pairs[0][1].holds("amount"):
        if listing.kind == "total" or (listing.kind is None and len(listing.pairs) == len(sheet.names)):
            sheet.add(listings.row_of(listing, sheet), "totals")
    elif numbers and sense_of(numbers.label.text) == "total" and sheet.names_head_columns:
        label, *cells = spaced.fitted(numbers, list(sheet.names.values()), False, False)
        sheet.add(Row(label, dict(zip(sheet.names, cells, strict=False)), notes=cells[len(sheet.names) :]), "totals")
        sheet.used.add(number)


def _remarks(sheet: Sheet, lines: Sequence[str]) -> Remarks:
    remarks, last, length = Remarks(list(sheet.names)), max(sheet.used), 0
    for number, line in enumerate(lines, 1):
        text = " ".join(line.lstrip(" \t,;|#").rstrip(" \t,;|").split())
        if number not in sheet.used and text and not is_a_ruler(line):
            length += len(text)
            if length > limits.PROSE:
                message = _("A sheet may have at most {limit} characters outside its table.", limit=limits.PROSE)
                raise Misread(Cell("", number), message)
            is_a_comment = bool(_COMMENT.match(line))
            if number > last and sheet.totals is None and not is_a_comment:
                _read_totals_below(sheet, line, number)
            if number not in sheet.used:
                remarks.read(Cell(text, number, 0, max(line.find(text[:1]), 0)), is_a_comment)
    notes = " ".join(note.text for row in sheet.hands for note in row.words())
    for name, text in (("payments", notes[: limits.PROSE]), ("running", lines[min(sheet.used) - 1])):
        if name in said_in(plain(text)):
            remarks.said.setdefault(name, min(sheet.used))
    return remarks


def _is_a_transcript(sheet: Sheet, scoring: Scoring, lines: Sequence[str]) -> bool:
    """One that the note reader has always read must go on being read by it, to the same log."""
    headed = all(keywords.HEADING.match(plain(lines[row.label.line - 1]).strip()) for row in sheet.hands)
    heard = scoring.assumed.keys() - {"blank_is_zero", "blank_is_absent", "place_left_out"}
    plainly = all(row.role in ("hand", "totals") for row in sheet.rows) and not sheet.others
    return headed and plainly and len(sheet.names) <= 4 and not heard and not any(cell.column for cell in sheet.cells())


def _has_headings(lines: Sequence[str]) -> bool:
    return any(keywords.HEADING.match(plain(line[:20]).strip()) for line in lines[: limits.SHEET_LINES])


def read_sheet(lines: Sequence[str], choices: Choices) -> ReadSheet | None:
    """None where the lines are no sheet."""
    too_long = len(lines) - lines.count("") > limits.SHEET_LINES or sum(map(len, lines)) > limits.SHEET_CHARACTERS
    if too_long and signs.has_rows_of_scores(lines) and not signs.tells_of_moves(lines) and not _has_headings(lines):
        message = _(
            "A score sheet may have at most {lines} lines and {characters} characters.",
            lines=limits.SHEET_LINES,
            characters=limits.SHEET_CHARACTERS,
        )
        raise refusal(message, 413)
    if too_long or max(map(len, lines)) > limits.LINE or signs.tells_of_moves(table := _without_comments(lines)):
        return None
    try:
        sheet = next((each for each in _tables_in(table) if each and signs.shows_scores(each, lines)), None)
        if sheet is None:
            return None
        ruled = [is_a_ruler(lines[row.label.line - 2]) for row in sheet.hands[1:][-2:]]
        sheet.hands[-1].ruled = not sheet.players_down and ruled in ([True], [False, True])
        remarks = _remarks(sheet, lines)
        columns, rows = choose_roles(sheet, remarks, choices)
        refuse_slips(sheet, remarks)
        scoring = Scoring(sheet, remarks, choices)
    except Misread as error:
        raise error.problem(lines) from None
    rules = rules_of(scoring, remarks)
    source = source_of(sheet, remarks, scoring)
    source.layout = layout_of(sheet, columns, rows)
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
    if scoring.by_places and not (scoring.place_points() or source.states_rules):
        refuse_other_points(log, sheet, lines)
    exact = scoring.is_exact and is_exact(sheet, remarks, table)
    return ReadSheet(log, source, exact, _is_a_transcript(sheet, scoring, lines))
