"""Reads what a person wrote: as a score sheet where it is one, and otherwise as a note."""

import re
import unicodedata
from contextlib import suppress

from referee.formats.notes import keywords
from referee.formats.notes.reader import read_note
from referee.formats.sheets.doubts import is_a_turn_of_phrase
from referee.formats.sheets.reader import read_sheet
from referee.formats.sheets.signs import has_rows_of_scores
from referee.formats.sheets.unnamed_rules import take_as_written_unless_it_fits
from referee.formats.source import Source, UnreadRecord
from referee.formats.text import plain
from referee.game.log import Log
from referee.problem import Problem

_LINE_END = re.compile("\r\n|[\r\n\u2028\u2029\x85]")


def _results_in(log: Log) -> int:
    return sum(bool(hand.scores or hand.places) for hand in log.hands)


def _as_a_note(text: str, lines: list[str]) -> tuple[Log, Source]:
    log, source = read_note(text, lines)
    if not source.states_rules:
        take_as_written_unless_it_fits(log, source)
    return log, source


def _as_a_note_instead(text: str, lines: list[str], as_a_sheet: Problem) -> tuple[Log, Source]:
    """What stopped it being a sheet must not be what the note glosses over."""
    of_scores, cause = has_rows_of_scores(lines), as_a_sheet.errors[0]
    headings = [found for line in lines if (found := keywords.HEADING.match(plain(line[:20]).strip()))]
    if of_scores and not headings:
        raise as_a_sheet
    try:
        log, source = _as_a_note(text, lines)
    except Problem as as_a_note:
        like_a_note = isinstance(as_a_note, UnreadRecord) or any(each[0] == each.string for each in headings)
        raise (as_a_note if like_a_note and not of_scores else as_a_sheet) from None
    glossed_over = cause.choices or any(each["line"] == cause.line for each in source.set_aside)
    if (glossed_over or any(map(is_a_turn_of_phrase, log.players))) if _results_in(log) else of_scores:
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
            if _results_in(as_a_note[0]) >= len(log.hands):
                return as_a_note
    return log, source
