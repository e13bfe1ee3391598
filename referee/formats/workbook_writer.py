"""A ruling as a spreadsheet: the scores as a plain grid, which can be sent in again, and the rest on a second sheet."""

import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from referee.formats.amounts import written_stake
from referee.formats.json_writer import json_text
from referee.formats.packing import packed
from referee.game.log import Hand, Log
from referee.game.ruleset import OPTIONS
from referee.language import LANGUAGES, _, speaking
from referee.wording.context import place_of
from referee.wording.numbering import called
from referee.wording.options import option_text
from referee.wording.words import capitalised

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Data = dict[str, Any]
Look = Literal["title", "heading", "score", "sum", "wrong", "odd", "prose"]
KEPT_LOG = "referee-log"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_REMARKS_IN_A_ROW = 13
_LINE, _TALLEST_ROW = 16, 409


class _Cell(NamedTuple):
    value: str | int | None
    look: Look = "score"


def fingerprint(grid: str) -> str:
    """Of a grid's words and figures. Once anybody has changed them, the log that is kept beside it no longer counts."""
    return "grid-" + hashlib.sha256(" ".join(re.findall(r"-?\w+", grid)).encode()).hexdigest()


def is_a_ruling(sheet: Any) -> bool:
    """Whether it is the one that `ruled_workbook` puts beside the grid, which records no game."""
    titles = []
    for code in LANGUAGES:
        with speaking(code):
            titles.append(_("Ruling"))
    return sheet.title in titles and _style_name("prose") in sheet.parent.named_styles


def ruled_workbook(log: Log, report: Data, whole: bool = False) -> bytes:
    """`report` is the log's, worded in the current language. A `whole` workbook has the log too, out of sight."""
    # Imported here so that the commands start without it.
    from openpyxl import Workbook

    book = Workbook()
    book.properties.creator = "Tiến Lên referee"
    _add_looks(book)
    grid, ruling = book.worksheets[0], book.create_sheet(_("Ruling"))
    grid.title, grid.freeze_panes, grid.print_title_rows = _("Score sheet"), "B3", "2:2"
    _fill(grid, _grid(log, report), [14, *(min(max(len(name) + 3, 9), 24) for name in log.players), 70])
    _fill(ruling, _ruling(report), [32, 90])
    if whole:
        (kept := book.create_sheet(KEPT_LOG)).sheet_state = "hidden"
        shown = " ".join(str(value) for row in grid.values for value in row if value is not None)
        text = packed(json_text(log))
        _fill(kept, ([_Cell(each, "title")] for each in (fingerprint(shown), *re.findall(r".{1,30000}", text))), [14])
    written = io.BytesIO()
    book.save(written)
    return written.getvalue()


def _grid(log: Log, report: Data) -> Iterator[list[_Cell]]:
    faults: dict[int | None, list[Data]] = defaultdict(list)
    for finding in report["findings"]:
        faults[finding["hand"]].append(finding)
    odd = {note["hand"]: note["message"] for note in report["notes"] if note["code"] == "odd_hand"}
    yield [_Cell(log.title or _("Score sheet"), "title")]
    yield [_Cell(heading, "heading") for heading in (_("Hand"), *log.players, _("Notes"))]
    if before := log.start and log.start.totals:
        yield [_Cell(_("Carried over")), *(_Cell(before.get(player)) for player in range(len(log.players)))]
    for number, (hand, result) in enumerate(zip(log.hands, report["hands"], strict=True), 1):
        scores, wrong = _scores(log, hand, result), _wronged(faults[number], "wrong_score")
        look: Look = "odd" if number in odd else "score"
        remarks = _remarks(faults[number], odd.get(number), _("cancelled") if hand.cancelled else None)
        yield [
            _Cell(called(report, number), "wrong" if faults[number] else look),
            *(
                _Cell(scores[name], "wrong" if name in wrong else look) if name in scores else _Cell(None)
                for name in log.players
            ),
            remarks,
        ]
    totals = report["totals"] | {log.players[player]: total for player, total in log.totals.items()}
    wrong = _wronged(faults[None], "wrong_total")
    cells = (_Cell(totals[name], "wrong" if name in wrong else "sum") for name in log.players)
    yield [_Cell(_("Total"), "wrong" if faults[None] else "sum"), *cells, _remarks(faults[None])]
    if log.stake:
        yield [_Cell(_("Stake: {stake}", stake=written_stake(*log.stake)), "title")]


def _scores(log: Log, hand: Hand, result: Data) -> dict[str, int | str | None]:
    names = log.dealt_into(hand)
    ruled = {name: None if hand.cancelled else (result["scores"] or {}).get(name, "?") for name in names}
    return ruled | {names[seat]: score for seat, score in hand.scores.items()}


def _wronged(faults: list[Data], code: str) -> set[str | None]:
    """Where only the sum is wrong, any cell may be, so only the row's label is marked."""
    return {fault["player"] for fault in faults if fault["code"] == code}


def _remarks(faults: list[Data], odd: str | None = None, more: str | None = None) -> _Cell:
    lines = [f"✗ {fault['message']}" for fault in faults[:_REMARKS_IN_A_ROW]]
    if len(faults) > _REMARKS_IN_A_ROW:
        lines.append("✗ …")
    return _Cell("\n".join(filter(None, [*lines, odd and f"⚠ {odd}", more])) or None, "prose")


def _ruling(report: Data) -> Iterator[list[_Cell]]:
    yield [_Cell(_("Ruling"), "title")]
    yield [_Cell(None), _Cell(report["summary"], "prose")]
    settling = [report["settling"], *(payment["message"] for payment in report["payments"] or ())]
    rules = [
        (_(OPTIONS[key].words.label), capitalised(option_text(key, each))) for key, each in report["ruleset"].items()
    ]
    sections: dict[str, Sequence[tuple[str | None, str | int]]] = {
        _("The referee's totals"): list(report["totals"].items()),
        _("Who pays whom"): [(None, line) for line in settling if line],
        _("Faults"): [(place_of(finding, report), finding["message"]) for finding in report["findings"]],
        _("Notes"): [(None, note["message"]) for note in report["notes"]],
        _("Not checked"): [(None, gap["message"]) for gap in report["unchecked"]],
        _("Rules"): [(None, report["judged_by"]), *rules],
    }
    for heading, rows in sections.items():
        if rows:
            yield []
            yield [_Cell(heading, "heading"), _Cell(None, "heading")]
            yield from ([_Cell(label, "prose"), _Cell(value, "prose")] for label, value in rows)


def _style_name(look: Look) -> str:
    return f"Referee {look}"


def _add_looks(book: Any) -> None:
    from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side

    def add(name: Look, bold: bool = False, size: int = 11, fill: str | None = None, **more: Any) -> None:
        more.setdefault("alignment", Alignment(horizontal="center", vertical="center", wrap_text=True))
        filled = PatternFill("solid", fgColor=fill) if fill else PatternFill()
        book.add_named_style(NamedStyle(_style_name(name), Font("Calibri", size, bold=bold), filled, **more))

    line = Side("medium")
    add("title", bold=True, size=14, alignment=Alignment())
    add("heading", bold=True, fill="E7E6E6", border=Border(bottom=Side("thin")))
    add("score")
    add("sum", bold=True, border=Border(top=Side("thin")))
    # The signs are in the number's format, so they show in black and white and the cell is still a number.
    add(
        "wrong",
        bold=True,
        fill="FFC7CE",
        border=Border(line, line, line, line),
        number_format='0" ✗";-0" ✗";0" ✗";@" ✗"',
    )
    add("odd", fill="FFEB9C", number_format='0" ?";-0" ?"')
    add("prose", alignment=Alignment(horizontal="left", vertical="center", wrap_text=True))


def _lines(cell: _Cell, width: int) -> int:
    """Not every program makes a row as tall as its text."""
    if not isinstance(cell.value, str) or cell.look == "title":
        return 1
    return sum(1 + len(line) // width for line in cell.value.split("\n"))


def _fill(sheet: "Worksheet", rows: Iterator[list[_Cell]], widths: list[int]) -> None:
    from openpyxl.utils import get_column_letter

    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True  # type: ignore[union-attr]
    for row, cells in enumerate(rows, 1):
        if (lines := max(map(_lines, cells, widths), default=1)) > 1:
            sheet.row_dimensions[row].height = min(_LINE * lines, _TALLEST_ROW)
        for column, (value, look) in enumerate(cells, 1):
            if value is None and look != "heading":
                continue
            cell = sheet.cell(row, column, _NOT_IN_XML.sub("\ufffd", value) if isinstance(value, str) else value)
            cell.style = _style_name(look)
            if isinstance(value, str):
                # openpyxl takes “=…” for a formula; and without the prefix, so would Excel once the cell is edited.
                cell.data_type, cell.quotePrefix = "s", value.startswith(("=", "+", "-", "@"))
