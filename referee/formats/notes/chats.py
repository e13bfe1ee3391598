"""Peels a pasted chat's stamps off its messages, and finds who wrote each."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from referee.formats.notes import keywords
from referee.formats.notes.cards import RANKED, Style
from referee.formats.notes.grammar import Grammar
from referee.formats.notes.roster import Roster
from referee.formats.notes.span import Span
from referee.formats.notes.words import Words

_TIME = r"\d{1,2}[:.h]\d\d(?::\d\d)?(?: ?(?:[ap]\.?m\.?|sa|ch)(?![a-z]))?"
_DAY = r"today|yesterday|hom nay|hom qua|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}"
_DATE = rf"(?:\d{{1,4}}[/.-]\d{{1,2}}(?:[/.-]\d{{2,4}})?|{_DAY})"
_WHEN = rf"(?:(?:{_DATE},? (?:at |luc )?)?{_TIME}(?:,? {_DATE})?)"
_NAME = r"(?P<name>[^:\[\]]{1,60}?)"
_MESSAGES = [
    re.compile(rf"(?:\[{_WHEN}\]|\({_WHEN}\)|{_WHEN}(?: -)?) +(?:~ ?)?{_NAME} ?:"),
    re.compile(rf"{_NAME},? (?:\[{_WHEN}\]|\({_WHEN}\)) ?:?"),
    re.compile(rf"{_NAME}(?: -|,)? {_WHEN}(?::? *$|: )"),
]
_UNSTAMPED = re.compile(r"<(?P<nick>[^<>=]{1,40})> |(?P<sender>[^:]{1,40}?) (?:sent|da gui) ?(?::|$)")
_STAMP_ALONE = re.compile(rf"[\[(]?{_WHEN}[\])]?(?: -)?(?: +|$)")
_DISCORD = re.compile(rf"^\S+ - {_WHEN} *$")
_CRIES = ("chatter", "verdict", "ask", "not", "chops", "sorry")
_ENDS_IN_CARDS = re.compile(r"(?:\d[♠♣♦♥]|\d \d+| pass| passes)$")
_LOOKED_AT = 400


class Message(NamedTuple):
    speaker: Span | None
    text: Span


class Chat:
    """`speaker` wrote the last message, and so any lines below it that have no stamp of their own."""

    def __init__(self, lines: Sequence[str], roster: Roster, style: Style) -> None:
        self.lines, self.roster, self.style = lines, roster, style
        self.speaker: Span | None = None

    def message(self, line: Span) -> Message | None:
        """None for a line that is no part of a chat."""
        head = line.plain[:140].replace("\u200b", " ")
        stamped = re.search(r"\d[:.h]\d", head)
        if stamped and _STAMP_ALONE.fullmatch(head):
            return Message(self.speaker, line[:0]) if self.speaker else None
        for pattern in _MESSAGES if stamped else ():
            found = pattern.match(head)
            if found and (
                pattern is _MESSAGES[0] or _DISCORD.search(head) or self._is_a_name(line[: found.end("name")])
            ):
                self.speaker = line[found.start("name") : found.end("name")].trimmed()
                return Message(self.speaker, line[found.end() :].trimmed())
        if (found := _UNSTAMPED.match(head)) and self._is_a_name(
            name := line[slice(*found.span(found.lastgroup or 0))]
        ):
            self.speaker = name
            return Message(name, line[found.end() :].trimmed())
        if (self._is_a_name(line) or self._is_a_likely_name(line)) and self._names_stand_alone:
            self.speaker = line
            return Message(line, line[:0])
        return (self.speaker and Message(self.speaker, line)) or None

    def _is_a_name(self, span: Span) -> bool:
        if not 0 < len(span.text) <= 40 or ":" in span.plain or keywords.HEADING.match(span.plain):
            return False
        if _ENDS_IN_CARDS.search(span.plain):
            return False
        if keywords.CANCELLED.match(span.plain) and span.text != "Huy":
            return False
        words = Words(span, self.style.language)
        grammar = Grammar(words, self.roster, self.style)
        if words.end == 1 and words.at(0, "signs", "pass", "mark", "chatter", "verdict") and not words.at(0, "name"):
            return False
        if words.past(max(grammar.names(0), default=0), "sign") != words.end:
            return False
        found = grammar.clause(0)
        return not (found and found.act.kind in ("play", "pass") and not span.text.istitle())

    def _is_a_likely_name(self, line: Span) -> bool:
        """Once a chat has begun, so is any word with a capital that is neither a move nor a cry."""
        if not (self.speaker and len(line.text) <= 20 and line.text.istitle() and line.text.isalpha()):
            return False
        return not Words(line, self.style.language).at(0, *RANKED, "pass", "mark", "cannot", "out", *_CRIES)

    @cached_property
    def _names_stand_alone(self) -> bool:
        """As in Messenger and Zalo, where a name on its own line heads each message."""
        spans = [span for line in self.lines[:_LOOKED_AT] if (span := Span.of_line(line[:200]))]
        heads = [index for index, span in enumerate(spans) if span.text[0].isupper() and self._is_a_name(span)]
        followed = [index for index in heads if index + 1 < len(spans) and index + 1 not in heads]
        return len(followed) > 1 and any(
            ":" not in spans[index + 1].plain[:30] or spans[index + 1].plain[0].isdigit() for index in followed
        )
