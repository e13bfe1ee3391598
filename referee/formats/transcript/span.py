"""A stretch of one line, as typed and in plain form, that knows its column."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

from referee import limits
from referee.formats.text import INVISIBLE, Rewrite, Unreadable, plain
from referee.language import _

T = TypeVar("T")
MASK = "\x01"
_QUOTED = re.compile(r'(?<!\\)"(?:[^"\\]|\\.)*"|“[^“”]*”')
_BLANK = " \r\x0b\x0c" + INVISIBLE


def _masked(quoted: re.Match[str]) -> str:
    return '"' + MASK * (len(quoted[0]) - 2) + '"'


@dataclass(slots=True)
class Span:
    """In `plain`, whatever stands between quotes is masked, so that it never reads as a keyword or a separator."""

    text: str
    plain: str
    start: int = 0

    @classmethod
    def of_line(cls, line: str) -> "Span":
        """The line without its comment."""
        masked = plain(_QUOTED.sub(_masked, line) if '"' in line or "“" in line else line)
        return cls(line, masked)[: len(masked.partition("#")[0])].trimmed()

    def __bool__(self) -> bool:
        return bool(self.text)

    def __getitem__(self, part: slice) -> "Span":
        return Span(self.text[part], self.plain[part], self.start + (part.start or 0))

    def trimmed(self, opening: str = "", closing: str = "") -> "Span":
        end = len(self.plain.rstrip(_BLANK + closing))
        # A variation selector belongs to the emoji before it.
        end += self.text[end : end + 1] == "\ufe0f"
        start = min(end, len(self.plain) - len(self.plain.lstrip(_BLANK + opening)))
        return self[start:end] if start or end < len(self.plain) else self

    def without_stops(self) -> "Span":
        return self.trimmed(closing="?!.")

    def after(self, pattern: re.Pattern[str]) -> "Span | None":
        """What follows, if the span opens with the pattern."""
        match = pattern.match(self.plain)
        return self[match.end() :].trimmed() if match else None

    def split(self, separator: re.Pattern[str]) -> Iterator["Span"]:
        start = 0
        cuts = chain((match.span() for match in separator.finditer(self.plain)), [(len(self.plain), 0)])
        for count, (end, following) in enumerate(cuts):
            if count > limits.SHEET_FACTS:
                raise self.unreadable(_("There are more than {limit} items on this line.", limit=limits.SHEET_FACTS))
            if start < end and (part := self[start:end].trimmed()):
                yield part
            start = following

    @property
    def quoted(self) -> bool:
        return self.plain[:1] == '"' and len(self.plain) > 1 and self.plain == '"' + MASK * (len(self.plain) - 2) + '"'

    def unquoted(self) -> str:
        if not self.quoted:
            return self.text.replace("\xa0", " ").replace("\u202f", " ")
        if self.text[0] != '"':
            return self.text[1:-1]
        try:
            return str(json.loads(self.text, strict=False).encode().decode())
        except ValueError:
            raise self.unreadable(_("Between quotes, a backslash must be written twice.")) from None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def rewritten(self, label: str, text: str) -> Rewrite:
        return Rewrite(label, text, self.start, self.end)

    def unreadable(self, message: str, *rewrites: Rewrite) -> Unreadable:
        return Unreadable(message, self.start, rewrites)

    def read(self, read: Callable[[str], T]) -> T:
        """Apply a reader of plain text, and give any error of its this span's column."""
        text = self.unquoted()
        try:
            return read(text)
        except Unreadable as error:
            # Quotes and their escapes put a rewrite's columns out.
            raise (Unreadable(error.message, error.offset) if self.quoted else error).moved(self.start) from None


def comment_on(line: str, number: int) -> dict[str, Any] | None:
    """As words that are set aside."""
    text = line[Span.of_line(line).end :].strip().lstrip("#").strip()
    return {"line": number, "column": line.rindex(text) + 1, "text": text} if text else None
