"""Reads a transcript. Each line is a keyword's, a heading, moves or a title; any other is an error."""

import re
from collections.abc import Sequence
from contextlib import suppress

from referee import limits
from referee.formats.text import Unreadable, plain
from referee.formats.transcript import header, keywords, moves
from referee.formats.transcript.draft import Document, Draft, TooLong
from referee.formats.transcript.keyword_lines import KeywordLines
from referee.formats.transcript.mistyped import mistyped_keyword
from referee.formats.transcript.roster import Roster
from referee.formats.transcript.span import Span, comment_on
from referee.language import _
from referee.problem import Cause

_PLAYERS = re.compile(r"(?:players|nguoi +choi) *:")
_NO_TITLE = re.compile(r"[\dJQKA] ?[♠♣♦♥]|\b(?:10|[2-9JQKA])[SCDH]\b|^[^:]{1,30}: *\S{1,3}(?: \S)?$")
_WORD_AFTER_A_COMMA = re.compile(r", (?!out\b|het bai)[^\W\d]{2}[^\W\d]*+ ")
_RULER = "-=_*~ "


class Transcript:
    """One pass over the lines. `keyed` are those of a keyword or a heading, and `title` the free ones at the top.

    `comments` have their line, their column and how far the record had come. Past a limit it is `too_long`.
    It is `loose` where a move is in a form that a transcript has, but that prose uses in another sense."""

    def __init__(self, lines: Sequence[str], roster: Roster) -> None:
        self.lines, self.roster, self.draft = lines, roster, Draft()
        self.errors: list[Cause] = []
        self.title: list[tuple[int, str]] = []
        self.comments: list[Document] = []
        self.keyed: set[int] = set()
        self.too_long = self.loose = False
        self._keyword_lines = KeywordLines(self.draft, roster)
        self._known: dict[str, list[tuple[str | None, Document]]] = {}
        self._labels: set[str] = set()
        self._actions: dict[str, Document] = {}
        self._number = 0
        for self.draft.line, line in enumerate(lines, 1):
            try:
                self._line(line)
            except Unreadable as error:
                self.errors.append(error.cause(self.draft.line, line))
                self.too_long = isinstance(error, TooLong)
                if self.too_long or len(self.errors) > limits.LISTED:
                    break

    def _line(self, line: str) -> None:
        name, _colon, rest = line.partition(":")
        if line in self._known:
            self._record(self._known[line])
        elif name in self._labels and (done := self._actions.get(rest) or self._action(rest)):
            self.draft.move({"player": name, **done})
        elif line:
            whole = Span.of_line(line)
            if whole.end < len(line) and (comment := comment_on(line, self.draft.line)):
                self.comments.append(comment | self.draft.place)
            if whole.plain.strip(_RULER):
                self._statement(whole, line)

    def _action(self, text: str) -> Document | None:
        """Most lines are a known name, a colon and one move."""
        self._count_a_spelling()
        with suppress(Unreadable):
            done = moves.action(Span(text, plain(text)))
            if done.move is not moves.GOES_OUT and not (done.leads or done.needs_a_list or done.loose or "," in text):
                return self._actions.setdefault(text, done.move)
        return None

    def _count_a_spelling(self) -> None:
        if len(self._actions) + len(self._known) >= limits.DIFFERENT_MOVES:
            message = _(
                "A note may have at most {limit} differently written moves. Send more as JSON.",
                limit=limits.DIFFERENT_MOVES,
            )
            raise TooLong(message)

    def _statement(self, span: Span, line: str) -> None:
        was_empty = self.draft.empty and not self.errors
        try:
            if self._keyword_lines.read(span.without_stops()):
                self.keyed.add(self.draft.line)
                self._number = 0
                return
        except Unreadable:
            self.keyed.add(self.draft.line)
            raise
        by_a_player = self.roster.listed and any(self.roster.known_at_start(span))
        if not by_a_player and (
            slip := mistyped_keyword(span.without_stops(), len(self.draft.hands) + 1, self.roster.listed)
        ):
            self.keyed.add(self.draft.line)
            raise slip
        try:
            found = self._moves(span)
        except Unreadable as error:
            room = limits.TEXT - sum(len(text) + 1 for _line, text in self.title)
            if (
                not was_empty
                or error.rewrites
                or isinstance(error, TooLong)
                or _NO_TITLE.search(span.text)
                or len(span.text) > room
            ):
                raise
            self.title.append((self.draft.line, span.text))
            return
        is_settled = not self.roster.gathering or line.partition(":")[0] in self._labels
        if span.end == len(line) and not self._number and is_settled:
            self._known[line] = found
        self._record(found)

    def _moves(self, line: Span) -> list[tuple[str | None, Document]]:
        self._count_a_spelling()
        found: list[tuple[str | None, Document]] = []
        for number, clause in moves.clauses(line, self.roster):
            name, done = moves.move(clause, self.roster)
            # After a move that has no number, one that seems to may have taken that move's last card.
            out_of_order = number is not None and (number <= self._number or bool(found and not self._number))
            self._number = number or self._number
            self.loose |= done.loose or out_of_order or (done.needs_a_list and not self.roster.listed)
            self.loose |= done.leads and bool(found or any(self.draft.lines.moves))
            # After a comma, a word for cards may as well be the next player.
            self.loose |= not self.roster.listed and bool(_WORD_AFTER_A_COMMA.search(clause.plain))
            found.append((name, done.move))
            if name and not (keywords.KEYWORD.match(plain(name) + ":") or keywords.HEADING.match(plain(name))):
                self._labels.update([name] if clause.text.startswith(name + ":") else [])
        self.loose |= line.plain.endswith(" ?")
        return found

    def _record(self, found: list[tuple[str | None, Document]]) -> None:
        for name, move in found:
            if name and move is moves.GOES_OUT:
                self.draft.mark_out(name)
            else:
                self.draft.move({"player": name, **move} if name else move)


def listed_players(lines: Sequence[str]) -> list[str] | None:
    """The names on the `Players:` line. Any error in it is reported with the others."""
    for line in lines:
        if ":" in line and _PLAYERS.search(plain(line[:40])):
            with suppress(Unreadable):
                if (names := Span.of_line(line).without_stops().after(_PLAYERS)) is not None:
                    return header.seat_players(names)
    return None


def read_transcript(lines: Sequence[str]) -> Transcript:
    """Without a list of players it takes two passes, since a name may be needed before its first plain move."""
    if (listed := listed_players(lines)) is not None:
        return Transcript(lines, Roster(listed, listed=True))
    first = Transcript(lines, Roster(gathering=True))
    is_hopeless = first.too_long or len(first.errors) > limits.LISTED // 2
    return first if is_hopeless else Transcript(lines, Roster(first.roster.players.names))
