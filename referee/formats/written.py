"""Reads what a person wrote: as a score sheet where it is one, and otherwise as a note."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress

from referee import limits
from referee.formats.choices import Choices
from referee.formats.media import XLSX
from referee.formats.notes import keywords
from referee.formats.notes.reader import Note, read_note
from referee.formats.sheets.doubts import is_a_turn_of_phrase
from referee.formats.sheets.reader import read_sheet
from referee.formats.sheets.signs import has_rows_of_scores, tells_of_moves
from referee.formats.sheets.unnamed_rules import take_as_written_unless_it_fits
from referee.formats.source import Source, UnreadRecord, Worksheet
from referee.formats.text import plain
from referee.game.log import Log
from referee.language import _
from referee.problem import Problem, refusal

_EMPTY, _LINE_ENDS = " \t\xa0,;", "\r\n\u2028\u2029\x85"
_LINE_END = re.compile(f"\r\n|[{_LINE_ENDS}]")


def _lines_of(text: str) -> list[str]:
    """A spreadsheet saves its empty rows too, as bare separators, and may have thousands under its last score."""
    end = len(text.rstrip(_EMPTY + _LINE_ENDS))
    lines = _LINE_END.split(text[: found.start()] if (found := _LINE_END.search(text, end)) else text, limits.LINES)
    if len(lines) > limits.LINES:
        raise refusal(_("A note or a sheet may have at most {limit} lines.", limit=limits.LINES), 413)
    lines = [line if line.strip(_EMPTY) else "" for line in lines]
    if 2 * lines.count("") > len(lines) + limits.EMPTY_LINES:
        raise refusal(_("This has too many empty lines. Remove them, and send it again."), 413)
    return lines


def _results_in(log: Log) -> int:
    return sum(bool(hand.scores or hand.places) for hand in log.hands)


def _instead_of_a_sheet(text: str, lines: list[str], as_a_sheet: Problem) -> Note:
    """What stopped it being a sheet must not be what the note glosses over."""
    of_scores, cause = has_rows_of_scores(lines), as_a_sheet.errors[0]
    headings = [found for line in lines if (found := keywords.HEADING.match(plain(line[:20]).strip()))]
    if of_scores and not headings:
        raise as_a_sheet
    try:
        note = read_note(text, lines, may_skip=False)
    except Problem as as_a_note:
        like_a_note = isinstance(as_a_note, UnreadRecord) or any(each[0] == each.string for each in headings)
        if like_a_note and not of_scores:
            return read_note(text, lines, may_skip=True)
        raise as_a_sheet from None
    glossed_over = cause.choices or any(each["line"] == cause.line for each in note.source.set_aside)
    if (glossed_over or any(map(is_a_turn_of_phrase, note.log.players))) if _results_in(note.log) else of_scores:
        raise as_a_sheet
    return note


def _sheet_or_note(text: str, lines: list[str], choices: Choices) -> Note:
    """What is both a sheet and an exact transcript is read as a transcript, since stored digests depend on that."""
    of_the_sheet = Choices(choices.answers)
    try:
        sheet = read_sheet(lines, of_the_sheet)
    except Problem as problem:
        return _instead_of_a_sheet(text, lines, problem)
    if sheet is None:
        return read_note(text, lines, may_skip=tells_of_moves(lines) or not has_rows_of_scores(lines))
    if sheet.may_be_a_transcript:
        with suppress(Problem):
            note = read_note(text, lines, may_skip=False)
            if _results_in(note.log) >= len(sheet.log.hands):
                if note.log.seating == "known":
                    return note
                # With no line of players it is as much a sheet, which may not say who wins.
                choices.forks += [fork for fork in of_the_sheet.forks if fork.code == "best_total"]
                return note._replace(exact=note.exact and sheet.exact)
    choices.forks += of_the_sheet.forks
    return Note(sheet.log, sheet.source, sheet.exact)


def _read(text: str, choices: Choices, unseen: Collection[str] = ()) -> tuple[Log, Source]:
    text = unicodedata.normalize("NFC", text)
    lines = _lines_of(text)
    log, source, exact = _sheet_or_note(text, lines, choices)
    if not (source.states_rules or source.grid):
        take_as_written_unless_it_fits(log, source)
    source.assumed += [{"code": code, "line": None, "data": {}} for code in unseen]
    source.text = "\n".join(lines) + "\n" * text.endswith("\n")
    choices.confirm("sheet" if source.grid else "moves", source.text.strip(), needed=bool(unseen) or not exact)
    source.forks = choices.forks
    return log, source


def read_written(text: str, answers: Collection[str]) -> tuple[Log, Source]:
    return _read(text, Choices(answers))


def _has_a_game(worksheet: Worksheet) -> bool:
    with suppress(Problem):
        log, source = read_written(worksheet.text, ())
        return bool(log.hands) and not source.faint
    return False


def read_workbook(worksheets: list[Worksheet], answers: Collection[str]) -> tuple[Log, Source]:
    choices = Choices(answers)
    games = (list(filter(_has_a_game, worksheets)) if len(worksheets) > 1 else []) or worksheets[:1]
    by_way = {f"worksheet{number}": each for number, each in enumerate(games, 1)}
    names, first = {way: each.name for way, each in by_way.items()}, next(iter(by_way))
    chosen = by_way[choices.choose("worksheet", games, by_way, first, by_way, names=names).taken]
    log, source = _read(chosen.text, choices, chosen.unseen)
    if others := [each.name for each in worksheets if each is not chosen]:
        source.assumed.append({"code": "worksheet", "line": None, "data": {"name": chosen.name, "others": others}})
    source.media_type = XLSX
    return log, source
