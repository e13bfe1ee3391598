"""Whether a line that a transcript cannot have is a slip in one, or else prose."""

import re
from itertools import chain

from referee.formats.text import Unreadable
from referee.formats.transcript.reader import Transcript
from referee.formats.transcript.results import has_ordinals
from referee.formats.transcript.span import Span
from referee.interpret.source import Note
from referee.problem import Cause

_WORDS_OF_A_SLIP = 4
_LIKE_A_SETTING = re.compile(r"[^:]*: *[^ ,]+ *$|.*=")
_LIKE_CARDS = re.compile(r"[^:\d]*: *\d\d?(?: \w\w?)* *$")


def _is_a_slip(read: Transcript, line: int) -> bool:
    text = read.lines[line - 1]
    words = re.findall(r"[^\W\d]{3,}", text.partition(":")[2] if ":" in text else text)
    if line in read.keyed:
        return True
    try:
        tells_of_places = has_ordinals(Span.of_line(text))
    except Unreadable:
        return False
    is_terse = len(words) <= _WORDS_OF_A_SLIP if read.keyed else ":" in text and not words and "?" not in text
    return is_terse and not tells_of_places


def slips_in(read: Transcript, proposal: Note) -> list[Cause]:
    """The errors of what was meant as a transcript, but for those on lines that are understood as prose."""
    is_mostly_talk = not read.roster.listed and 2 * len(read.errors) > max(sum(map(bool, read.lines)), 4)
    if is_mostly_talk or not all(_is_a_slip(read, cause.line or 1) for cause in read.errors):
        return []
    marked = {
        each["line"] for each in proposal.set_aside if each["doubtful"] or (read.roster.listed and "suggests" in each)
    }
    understood = {*chain(*proposal.draft.lines.moves), *(each["line"] for each in proposal.assumed)} - marked
    unread = {cause.line or 1 for cause in read.errors} - understood
    like_slips = {
        line for line in unread if (_LIKE_A_SETTING if line in read.keyed else _LIKE_CARDS).match(read.lines[line - 1])
    }
    slips = unread if read.roster.listed else unread & (like_slips | marked)
    return [cause for cause in read.errors if cause.choices or cause.line in slips]
