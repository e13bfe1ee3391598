"""One pass over a note's lines. Each is a row of a table, a chat's message, a keyword's line or sentences."""

import re
from collections.abc import Sequence

from referee import limits
from referee.formats.names import bare
from referee.formats.notes import keywords
from referee.formats.notes.cards import Style
from referee.formats.notes.cast import Cast
from referee.formats.notes.chats import Chat
from referee.formats.notes.columns import Cell, Columns, has_hands_across, may_start_further_right
from referee.formats.notes.draft import Draft, TooLong
from referee.formats.notes.keyword_lines import KeywordLines
from referee.formats.notes.moves import first_move, is_action
from referee.formats.notes.plain_lines import PlainLines
from referee.formats.notes.refusals import Why, refusal
from referee.formats.notes.remaining import read_remaining_hands
from referee.formats.notes.roster import Roster
from referee.formats.notes.sentences import Sentences
from referee.formats.notes.slips import mistyped_keyword
from referee.formats.notes.span import Span
from referee.formats.notes.stated_rules import StatedRules
from referee.formats.notes.story import Story
from referee.formats.text import Unreadable, plain
from referee.language import _
from referee.problem import Cause, Choice

_MORE_THAN_A_MOVE = re.compile(r"^[^A-Za-z]|[;/#]| $")
# Words that are not understood are the dearest to read.
_ERRORS_IN_PROSE = 300
_LONGEST_HEADING = 300
_RULER = "-=_*|:+~` "


class _MayBeASheet(Unreadable):
    pass


def _a_sheet() -> Unreadable:
    return _MayBeASheet(
        _("These numbers could be scores or cards. For scores, add a row of totals, or a + before each.")
    )


class Pass:
    """`title` has the lines at the top that say nothing about the game. `keyed` are those that a keyword or a heading
    wholly accounts for. Where an error `is_fatal`, what was read is no use even as a proposal."""

    def __init__(self, lines: Sequence[str], roster: Roster, style: Style) -> None:
        self.lines, self.roster, self.style = lines, roster, style
        self.draft = draft = Draft()
        self.story = Story(roster, draft, style, Cast(roster, draft, style.language), StatedRules(draft))
        self.keyword_lines = KeywordLines(self.story)
        self.chat = Chat(lines, roster, style)
        self.columns: Columns | None = None
        self.errors: list[Cause] = []
        self.title: list[tuple[int, str]] = []
        self.keyed: set[int] = set()
        self.too_long = self.is_fatal = False
        self._may_be_title = True
        roster.named.clear()
        roster.vouched.clear()
        roster.dealt_in = []
        for name in roster.players.names if roster.listed else ():
            self.story.cast.listed(name)
        self.plain_lines = PlainLines(self.story)
        self._read()

    def _read(self) -> None:
        draft, story, plain_lines = self.draft, self.story, self.plain_lines
        needs_context = False
        for draft.line, line in enumerate(self.lines, 1):
            try:
                if not needs_context and (move := plain_lines.move(line)):
                    draft.move(move)
                    continue
                if line.strip() and (needs_context or not self._plain_line(line)):
                    self._line(line)
            except Unreadable as error:
                self._may_be_title = False
                self.refuse(error)
                self.too_long = isinstance(error, TooLong)
            if self.too_long or len(self.errors) > (_ERRORS_IN_PROSE if draft.is_wordy else limits.LISTED):
                self.is_fatal = True
                return
            if not self.roster.listed:
                plain_lines.meet_the_players()
            needs_context = bool(story.winner or self.columns or self.chat.speaker)
        refused = {cause.line for cause in self.errors}
        for number, interruption in draft.interruptions()[: limits.LISTED]:
            draft.line = number
            if number not in refused:
                self.refuse(interruption)
        for finish in (story.end_hand, story.rules.finish, self._read_remaining_hands, self._refuse_a_sheet):
            try:
                finish()
            except Unreadable as error:
                self.refuse(error)

    def refuse(self, error: Unreadable) -> None:
        """Marks the words that it is about: those set aside there already, or else the rest of the line."""
        draft = self.draft
        self.errors.append(self._cause(error))
        self.is_fatal |= isinstance(error, _MayBeASheet)
        for words in reversed(draft.set_aside[-limits.LISTED :]):
            if words["line"] == draft.line and 0 <= error.offset + 1 - words["column"] < len(words["text"]):
                words["doubtful"] = True
                return
        if (rest := self.lines[draft.line - 1][error.offset :][: limits.TEXT].rstrip()).strip():
            draft.put_aside(rest, error.offset, doubtful=True)

    def _cause(self, error: Unreadable) -> Cause:
        line = self.lines[self.draft.line - 1]
        choices = tuple(
            Choice(each.label, line[: each.start] + each.text + line[each.end :]) for each in error.rewrites
        )
        return Cause(error.message, line=self.draft.line, column=error.offset + 1, choices=choices)

    def _plain_line(self, line: str) -> bool:
        if not _MORE_THAN_A_MOVE.search(line):
            return False
        text, _sign, comment = line.partition("#")
        moves = self.plain_lines.moves(text) if '"' not in text and len(line) <= limits.LINE else None
        for move in moves or ():
            self.draft.move(move)
        if moves and (comment := comment.strip("# ")):
            self.draft.put_aside(comment, line.rindex(comment))
        return bool(moves)

    def _line(self, line: str) -> None:
        if len(line) > limits.LINE:
            raise TooLong(_("A line may have at most {limit} characters.", limit=limits.LINE))
        whole = Span.of_line(line)
        alone = not (self.columns or self.chat.speaker)
        exact = alone and keywords.EXACT.match(whole.plain)
        # Of a keyword's or a heading's line, only what is left over is prose.
        keyed = exact or (alone and keywords.HEADING.match(whole.plain))
        if not keyed:
            self.draft.count_as_prose(len(whole.text) + 1)
        if not exact and self._table_line(line):
            return
        if comment := line[whole.end :].strip().lstrip("#").strip():
            self.draft.put_aside(comment, line.rindex(comment))
        if not whole.plain.strip(_RULER + ".?!"):
            if "..." in whole.plain and not self.roster.listed:
                self.draft.refuse_unless_last(refusal(Why.GAP, whole))
            return
        message = None if exact else self.chat.message(whole)
        speaker, text = message or (None, whole)
        if speaker:
            self.story.cast.speakers.add(bare(speaker.text))
        if not text:
            return
        was_empty = self.draft.empty
        rest = self.keyword_lines.read(stopless := text.without_stops())
        if rest is None and not speaker:
            self.keyed.add(self.draft.line)
        if rest is stopless:
            rest = text
            if not speaker and not self._opens_with_a_player(text):
                self._refuse_a_slip(stopless)
        self._may_be_title &= was_empty and self.draft.empty and not speaker
        if rest:
            if keyed:
                self.draft.count_as_prose(len(rest.text))
            self._sentences(Sentences(self.story, rest, speaker, in_a_chat=speaker is not None), whole)

    def _opens_with_a_player(self, span: Span) -> bool:
        if self.roster.listed and next(self.roster.known_at_start(span), None):
            return True
        label, colon, _rest = span.plain.partition(":")
        return bool(colon) and (self.roster.knows(span.text[: len(label)]) or is_action(first_move(span[len(label) :])))

    def _refuse_a_slip(self, span: Span) -> None:
        if slip := mistyped_keyword(span, len(self.draft.hands) + 1, self.roster.listed):
            raise slip

    def _sentences(self, sentences: Sentences, whole: Span) -> None:
        if error := sentences.read():
            sentences.put_aside()
            label = whole[: whole.plain.rfind(":")]
            if (
                self.roster.listed
                and ":" in whole.plain
                and label.text.count(":") == 0
                and is_action(whole[len(label.text) :])
            ):
                self.roster.player(label.trimmed())
            raise error
        self._may_be_title &= (
            not sentences.used and sum(len(text) + 1 for _line, text in self.title) + len(whole.text) <= limits.TEXT
        )
        if self._may_be_title:
            self.title.append((self.draft.line, whole.text))
        else:
            sentences.put_aside()

    def _table_line(self, line: str) -> bool:
        if not (self.columns or any(mark in line for mark in ("\t", "|", ";", ",", "  "))):
            return False
        span = Span(line, plain(line))
        if self.columns and (row := self.columns.row(span)):
            self._row(self.columns, span, row)
            return True
        if ":" in line and "|" not in line:
            return False
        if not self.draft.begun and len(line) < _LONGEST_HEADING and has_hands_across(span):
            raise _a_sheet()
        following = (each for each in self.lines[self.draft.line : self.draft.line + 3] if each.strip(_RULER + "\t"))
        below = next(following, "")[: limits.LINE]
        columns = Columns.headed_by(span, Span(below, plain(below)), self.roster, self.style)
        if columns is None:
            return False
        self.columns, self._may_be_title = columns, False
        self._header_line = self.draft.line
        if columns.players:
            self.draft.assume("columns")
            for name in columns.players.values():
                self.story.cast.named(name, labelled=True)
        return True

    def _row(self, columns: Columns, line: Span, row: list[Cell]) -> None:
        draft = self.draft
        top, before = draft.last_play(), len(draft.hands[-1]["moves"]) if draft.hands else 0
        for player, text in row:
            if text.plain in ("-", "--"):
                draft.move({"player": self.story.cast.named(player, labelled=True), "pass": True})
            else:
                self._sentences(Sentences(self.story, text, player), text)
        moves = draft.hands[-1]["moves"][before:] if draft.hands else []
        if columns.players and may_start_further_right(moves, top["player"] if top else None):
            message = _(
                "It is not clear who moved first in this row. Start a new row at each lead, in the leader's column."
            )
            raise Unreadable(message)
        for cell in columns.unread(line, row):
            draft.put_aside(cell.text, cell.start)

    def _read_remaining_hands(self) -> None:
        if not (self.errors or (self.roster.listed and self.story.players is None)):
            read_remaining_hands(self.draft)

    def _refuse_a_sheet(self) -> None:
        moves = self.draft.recent_moves() if self.story.about_scores else []
        if moves and all("".join(move.get("cards", "?")).isdigit() for move in moves):
            self.draft.line = 1
            raise _a_sheet()
        if self.columns and self.columns.players and not self.columns.shows_cards:
            self.draft.line = self._header_line
            self.errors.clear()
            raise _a_sheet()
