"""Reads what a person wrote: as a score sheet where it is one, and otherwise as a note."""

import re
import unicodedata
from contextlib import suppress

from referee.formats.notes import keywords
from referee.formats.notes.reader import read_note
from referee.formats.sheets.reader import read_sheet
from referee.formats.sheets.signs import has_rows_of_scores
from referee.formats.sheets.unnamed_rules import take_as_written_unless_it_fits
from referee.formats.source import Source, UnreadRecord
from referee.formats.text import plain
from referee.game.log import Log
from referee.problem import Problem

_LINE_END = re.compile("\r\n|[\r\n\u2028\u2029\x85]")


def _as_a_note(text: str, lines: list[str]) -> tuple[Log, Source]:
    log, source = read_note(text, lines)
    if not source.states_rules:
        take_as_written_unless_it_fits(log, source)
    return log, source


def _as_a_note_instead(text: str, lines: list[str], as_a_sheet: Problem) -> tuple[Log, Source]:
    """What stopped it being a sheet must not be what the note sets aside."""
    try:
        log, source = _as_a_note(text, lines)
    except Problem as as_a_note:
        headed = any(keywords.HEADING.fullmatch(plain(line[:20]).strip()) for line in lines)
        raise (
            as_a_sheet
            if has_rows_of_scores(lines) or not (headed or isinstance(as_a_note, UnreadRecord))
            else as_a_note
        ) from None
    has_moves, cause = any(hand.moves for hand in log.hands), as_a_sheet.errors[0]
    glossed_over = cause.choices or any(each["line"] == cause.line for each in source.set_aside)
    if has_rows_of_scores(lines) if has_moves else glossed_over:
        raise as_a_sheet
    return log, source


def read_written(text: str) -> tuple[Log, Source]:
    """What is both a sheet and an exact transcript is read as a transcript, since stored digests depend on that."""
    text = unicodedata.normalize("NFC", text)
    lines = _LINE_END.split(text)
    try:
        sheet = read_sheet(lines)
    except Problem as problem:
        return _as_a_note_instead(text, lines, problem)
    if sheet is None:
        return _as_a_note(text, lines)
    log, source, may_be_a_transcript = sheet
    if may_be_a_transcript:
        with suppress(Problem):
            as_a_note = _as_a_note(text, lines)
            if len(as_a_note[0].hands) == len(log.hands) and not any(hand.moves for hand in as_a_note[0].hands):
                return as_a_note
    return log, source
