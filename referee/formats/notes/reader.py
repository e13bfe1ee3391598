"""Reads a transcript line by line into a log. No line is skipped: each is read, or is an error."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from referee import limits
from referee.formats.json_log import load_log
from referee.formats.names import name_key
from referee.formats.notes import header, keywords, results, title
from referee.formats.notes.draft import Draft, TooLong
from referee.formats.notes.moves import SEPARATOR, is_a_players_move, is_action, plain_move, read_move
from referee.formats.notes.roster import Roster
from referee.formats.notes.span import Span
from referee.formats.text import Unreadable, plain
from referee.judge.log import Log
from referee.language import _
from referee.problem import Cause, Problem

_LINE_END = re.compile("\r\n|[\r\n\u2028\u2029\x85]")
_PLAYERS = re.compile(r"(?:players|nguoi +choi) *:")
_SHORT_LINE = 100
_RULER = "-=_* "
# Refused, because searching for the end of a name backtracks through such a run.
_LONG_GAP = re.compile(r"[ :,;=]{100}")
_OF_A_HAND: dict[str, Callable[[Span, Roster], Any]] = {
    "instant_win": lambda span, roster: roster.player(span),
    "places": results.places,
    "scores": results.numbers,
    "chops": results.chops,
    "left": results.left,
    "frozen": results.names,
    "cards_left": lambda span, roster: {} if keywords.NOTHING.match(span.plain) else results.numbers(span, roster),
    "adjustments": results.adjustments,
}


def read_transcript(text: str) -> Log:
    lines = _LINE_END.split(unicodedata.normalize("NFC", text))
    roster = _roster(lines)
    reader = _Reader(roster)
    errors = reader.read(lines) or reader.omissions()
    draft = reader.draft
    players = roster.players.names
    if not errors or len(players) > 1:
        try:
            log = load_log(draft.finished(players, roster.listed))
        except Problem as problem:
            errors += draft.lines.place(problem).errors
    if errors:
        raise Problem(sorted(errors, key=lambda cause: cause.line or 0))
    log.lines = draft.lines
    return log


def _roster(lines: list[str]) -> Roster:
    roster = Roster()
    for line in lines:
        if ":" in plain(line[:40]) and (names := Span.of_line(line).without_stops().after(_PLAYERS)) is not None:
            try:
                header.seat_players(names, roster)
            except Unreadable:
                # The error is reported with the others. Meanwhile, names are gathered as if there were no list.
                roster = Roster()
                break
            roster.listed = True
            return roster
    roster.gathering = True
    _Reader(roster).read(lines)
    roster.gathering = False
    return roster


class _Reader:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.draft = Draft()
        self.title = ""
        self.begun = False

    def read(self, lines: list[str]) -> list[Cause]:
        draft, errors = self.draft, []
        # A name that is also a keyword needs the closer look.
        names = {name for name in self.roster.players.names if not keywords.KEYWORD.match(plain(name) + ":")}
        names = {
            name for name in names if name[0].isalpha() and "#" not in name and not keywords.HEADING.match(plain(name))
        }
        for draft.line, line in enumerate(lines, 1):
            name, _colon, rest = line.partition(":")
            try:
                if name in names and len(rest) < _SHORT_LINE and (move := plain_move(name, rest)):
                    self.begun = True
                    draft.move(move)
                elif line and line[0] != "#" and (span := Span.of_line(line)):
                    errors += self._line(span)
            except Unreadable as error:
                self.begun |= isinstance(error, TooLong)
                errors.append(self._cause(error))
                if isinstance(error, TooLong):
                    break
            if len(errors) > limits.LISTED:
                break
        if self.title:
            draft.log["title"] = f"{self.title} {draft.log.get('title', '')}".rstrip()
        return errors

    def omissions(self) -> list[Cause]:
        draft = self.draft
        if not draft.hands and (not self.roster.listed or "totals" in draft.log or "winners" in draft.log):
            message = _(
                "No moves or scores were found. Write each move on its own line, as in “An: 7 8 9” or “Bình: pass”."
            )
        elif len(self.roster.players.names) < 2:
            message = _("Fewer than two players are named. Add a line such as “Players: An, Bình”.")
        else:
            return []
        return [Cause(message, line=1, column=1)]

    def _cause(self, error: Unreadable) -> Cause:
        return Cause(error.message, line=self.draft.line, column=error.offset + 1)

    def _line(self, whole: Span) -> list[Cause]:
        if not (span := whole.without_stops()) or not span.plain.strip(_RULER):
            return []
        if len(span.plain) > _SHORT_LINE and (gap := _LONG_GAP.search(span.plain)):
            raise span[gap.start() :].unreadable(_("There are too many spaces or marks in a row here."))
        begun, self.begun = self.begun, True
        if not is_a_players_move(span, self.roster) and self._keyword_line(span):
            return []
        errors = self._moves(span)
        if errors and not title.opens_with_a_player(span, self.roster) and (mistyped := title.mistyped_keyword(span)):
            self.begun = begun
            raise mistyped
        if errors and not begun and self.draft.empty and not title.looks_like_play(span, self.roster):
            self.begun = False
            self.title = f"{self.title} {whole.text}".strip()
            if len(self.title) > limits.TEXT:
                raise TooLong(_("No move or keyword comes in the first {limit} characters.", limit=limits.TEXT))
            return []
        if errors and not begun and not title.opens_with_a_player(span, self.roster):
            hint = _("If this line is a title, put “Title:” before it.")
            return [replace(errors[0], message=f"{errors[0].message} {hint}"), *errors[1:]]
        return errors

    def _moves(self, span: Span) -> list[Cause]:
        errors = []
        for part in span.split(SEPARATOR, limits.MOVES):
            try:
                move = read_move(part.without_stops(), self.roster)
                if move.keys() == {"player", "out"}:
                    self.draft.mark_out(move["player"])
                else:
                    self.draft.move(move)
            except TooLong:
                raise
            except Unreadable as error:
                errors.append(self._cause(error))
                if len(errors) > limits.LISTED:
                    break
        return errors

    def _keyword_line(self, span: Span) -> bool:
        if word := keywords.KEYWORD.match(span.plain):
            rest = span[word.end() :].trimmed()
            key = keywords.KEYWORDS[" ".join(word[1].split())]
            if word[1] == "cong":
                by_accent = {"cóng": "frozen", "cộng": "adjustments"}.get(name_key(span.text[:4]))
                key = by_accent or ("adjustments" if re.search(r"(?<![a-z])\d", rest.plain) else "frozen")
            self._keyword(key, rest)
        elif (word := keywords.HEADING.match(span.plain)) and not _has_other_accents(span[: word.end(1)]):
            self._heading(int(word[2]), span[word.end() :].trimmed())
        elif dealt := span.after(keywords.DEAL):
            if self.draft.empty and not title.holds_cards(span) and not is_action(span[span.plain.index(":") :]):
                return False
            self.draft.state_of_hand("deal", results.deal(dealt, self.roster))
        elif keywords.CANCELLED.match(span.plain):
            if span.text.casefold() == "huy" and self.roster.players.matches(span.text):
                raise span.unreadable(_("Huy could be the player or “Huỷ”. Write “Cancelled”, or add Huy's move."))
            self.draft.state_of_hand("cancelled", True)
        else:
            return False
        return True

    def _heading(self, number: int, rest: Span) -> None:
        self.draft.heading(number)
        if rest and rest.plain[0] not in ":.)" and not rest.plain.startswith("- "):
            raise rest.unreadable(_("A heading stands alone, or has a colon and the result, as in “Hand 2: 2 0 1”."))
        row = rest[1:].trimmed()
        if keywords.CANCELLED.match(row.plain):
            self.draft.state_of_hand("cancelled", True)
        elif results.has_ordinals(row):
            self.draft.state_of_hand("places", results.places(row, self.roster))
        elif title.holds_cards(row) and re.search(r"[♠♣♦♥]|\d[scdh]\b", row.plain):
            raise row.unreadable(_("Moves go on the lines below the heading."))
        elif row:
            self.draft.state_of_hand("scores", results.numbers(row, self.roster))

    def _keyword(self, key: str, span: Span) -> None:
        draft, roster = self.draft, self.roster
        if not span:
            raise span.unreadable(_("Something is missing after the colon."))
        if key in _OF_A_HAND:
            draft.state_of_hand(key, _OF_A_HAND[key](span, roster))
        elif key == "leader":
            draft.state_start("leader", roster.player(span))
        elif key == "before":
            draft.state_start("totals", results.numbers(span, roster))
        elif key == "totals":
            draft.state(key, results.numbers(span, roster))
        elif key == "winners":
            draft.state(key, results.names(span, roster))
        elif key == "players":
            draft.state(key, header.seat_players(span, Roster()))
        elif key == "rules":
            draft.state("ruleset", header.rules(span))
        elif key == "start":
            draft.state(key, header.start(span))
        elif key in ("passes", "seating"):
            draft.state(key, header.choice(key, span))
        elif key == "date":
            draft.state("played_at", plain(span.unquoted()).upper())
        else:
            draft.state(key, span.unquoted())


def _has_other_accents(word: Span) -> bool:
    """Vân and Văn are names, not the heading Ván."""
    return not word.text.isascii() and name_key(word.text) not in keywords.ACCENTED
