"""Whether a text that reads as a transcript was meant as one, and whether a line that does not is a slip in one."""

import re
from itertools import chain
from math import inf

from referee.formats.names import bare
from referee.formats.transcript.reader import Transcript
from referee.interpret.cards import with_cards
from referee.interpret.prose.house_rules import preset_in
from referee.interpret.prose.people import VERBS
from referee.interpret.source import Note
from referee.interpret.tokens import Style, style_of, words_of
from referee.problem import Cause

_NO_NAME = (
    *("doubt", "not", "if", "corrects", "sorry", "says", "after", "earlier", "then", "and", "or", "other", "round"),
    *("ask", "filler", "everyone", "both", "nobody", "preface", "deal", "scores", "holds", "pass", "figure", *VERBS),
)
_OF_PLAY = ("house", "we_play", "may", "forbids", "pass", "first_hand", "later_hand", "backwards", "unwritten")
_RANK_AND_C = re.compile(r"(?<![^\W\d])(?:10|[2-9JQKA])c(?![^\W\d])", re.IGNORECASE)
_LIKE_A_SETTING = re.compile(r"[^:]*: *[^ ,]+ *$|.*=")
_WORDS_OF_A_SLIP, _SAMPLE = 4, 4_000


def _is_a_name(name: str, names: list[str], style: Style) -> bool:
    """Where nothing lists the players, a stray word may have been taken for a name, or for part of one."""
    words = words_of(name, style)
    usual = [word.has("name", "title", "me") for word in words]
    if name != "You" and any(word.has(*_NO_NAME) and not is_usual for word, is_usual in zip(words, usual, strict=True)):
        return False
    parts = bare(name).split()
    others = (bare(other).split() for other in names if other != name)
    if len(parts) > 1 and any(other in (parts[: len(other)], parts[-len(other) :]) for other in others):
        return False
    return len(parts) == 1 or all(usual[:-1]) or name.istitle()


def writer_of(read: Transcript, style: Style) -> list[str]:
    """The names that mean “I”."""
    names = [] if read.roster.listed else read.roster.players.names
    return [
        name for name in names if len(words := words_of(name, style)) == 1 and words.have("me") and name not in "TE"
    ]


def _is_only_a_title(text: str, style: Style) -> bool:
    words = words_of(text, style)
    mentions = (word.meaning for word in with_cards(words, style))
    return not (
        words.have(*_OF_PLAY) or preset_in(words) or any(each and each.cards and not each.weak for each in mentions)
    )


def is_exact(read: Transcript) -> bool:
    """Free lines are a title above a keyword or a heading. Above a move they may be part of the story."""
    if read.errors or read.loose:
        return False
    if read.roster.listed and not read.title:
        return True
    sample = "\n".join(read.lines[:_SAMPLE])[:_SAMPLE]
    style, first_move = style_of(sample), min((lines[0] for lines in read.draft.lines.moves if lines), default=inf)
    is_above_a_keyword = min(read.keyed, default=inf) < first_move
    if read.title and not (is_above_a_keyword and all(_is_only_a_title(text, style) for _line, text in read.title)):
        return False
    if read.roster.listed:
        return True
    c_may_be_hearts = style.languages[0] == "vi" and not {*style.letters} & {*"sdh"} and _RANK_AND_C.search(sample)
    names = read.roster.players.names
    are_names = all(_is_a_name(name, names, style) for name in names)
    return are_names and not c_may_be_hearts and len(writer_of(read, style)) < 2


def _is_a_slip(read: Transcript, line: int) -> bool:
    text = read.lines[line - 1]
    words = re.findall(r"[^\W\d]{3,}", text.partition(":")[2] if ":" in text else text)
    return line in read.keyed or (
        len(words) <= _WORDS_OF_A_SLIP if read.keyed else ":" in text and not words and "?" not in text
    )


def slips_in(read: Transcript, proposal: Note) -> list[Cause]:
    """The errors of what was meant as a transcript, but for those on lines that are understood as prose."""
    if not all(_is_a_slip(read, cause.line or 1) for cause in read.errors):
        return []
    doubtful = {each["line"] for each in proposal.set_aside if each["doubtful"]}
    understood = {*chain(*proposal.draft.lines.moves), *(each["line"] for each in proposal.assumed)} - doubtful
    settings = {line for line in read.keyed if _LIKE_A_SETTING.match(read.lines[line - 1])}
    unread = {cause.line for cause in read.errors} - understood
    slips = unread if read.roster.listed else unread & (settings | doubtful)
    return [cause for cause in read.errors if cause.choices or cause.line in slips]
