"""Reads what a person wrote: as a score sheet where it is one, and otherwise as a note."""

import re
import unicodedata
from contextlib import suppress

from referee.formats.notes import keywords
from referee.formats.notes.reader import read_note
from referee.formats.sheets.reader import read_sheet
from referee.formats.sheets.unnamed_rules import take_as_written_unless_it_fits
from referee.formats.source import Source
from referee.formats.text import plain
from referee.game.log import Log
from referee.problem import Problem

_LINE_END = re.compile("\r\n|[\r\n\u2028\u2029\x85]")


def _as_a_note(text: str, lines: list[str]) -> tuple[Log, Source]:
    log, source = read_note(text, lines)
    if not source.states_rules:
        take_as_written_unless_it_fits(log, source)
    return log, source


def read_written(text: str) -> tuple[Log, Source]:
    """What is both a sheet and an exact transcript is read as a transcript, since stored digests depend on that."""
    text = unicodedata.normalize("NFC", text)
    lines = _LINE_END.split(text)
    try:
        sheet = read_sheet(lines)
    except Problem as problem:
        if any(keywords.HEADING.match(plain(line[:20]).strip()) for line in lines):
            with suppress(Problem):
                log, source = _as_a_note(text, lines)
                if all(each["line"] != problem.errors[0].line for each in source.set_aside):
                    return log, source
        raise
    if sheet is None:
        return _as_a_note(text, lines)
    log, source, may_be_a_transcript = sheet
    if may_be_a_transcript:
        with suppress(Problem):
            as_a_note = _as_a_note(text, lines)
            if len(as_a_note[0].hands) == len(log.hands) and not any(hand.moves for hand in as_a_note[0].hands):
                return as_a_note
    return log, source
