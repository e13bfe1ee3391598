"""Text as it is saved and typed."""

import json
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from referee import limits
from referee.formats.media import refuse_other_media
from referee.language import _
from referee.problem import Cause, Choice, Problem, refusal

INVISIBLE = "\u200b"
_ALIKE = {
    " ": "\t",
    "-": "‐‑‒–—―−",
    '"': "“”„",
    "'": "‘’",
    ".": "…",
    ">": "→⇒➡➔➜⟶►▶»",
    "d": "đĐðÐ",
    "♠": "♤",
    "♣": "♧",
    "♦": "♢",
    "♥": "♡❤",
}


class Rewrite(NamedTuple):
    """One way to mend a line: `text` in place of the characters from `start` to `end`."""

    label: str
    text: str
    start: int
    end: int


class Unreadable(ValueError):
    """A piece of text that cannot be read, `offset` characters into it."""

    def __init__(self, message: str, offset: int = 0, rewrites: Iterable[Rewrite] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.offset = offset
        self.rewrites = tuple(rewrites)

    def moved(self, by: int) -> "Unreadable":
        """The same error, in a text that has so many characters before this one."""
        rewrites = (each._replace(start=each.start + by, end=each.end + by) for each in self.rewrites)
        return Unreadable(self.message, self.offset + by, rewrites)

    def cause(self, number: int, line: str) -> Cause:
        """For an error whose offsets are within this line."""
        choices = (Choice(each.label, line[: each.start] + each.text + line[each.end :]) for each in self.rewrites)
        return Cause(self.message, line=number, column=self.offset + 1, choices=tuple(choices))


def too_large(limit: int = limits.LOG_BYTES) -> Problem:
    size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
    return refusal(_("The input is larger than the limit of {size}.", size=size), 413)


def decode(source: str | bytes, limit: int = limits.LOG_BYTES) -> str:
    data = source.encode(errors="surrogatepass") if isinstance(source, str) else source
    refuse_other_media(data)
    if len(data) > limit:
        raise too_large(limit)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        message = _("This is not UTF-8 or UTF-16 text. Save the file again as UTF-8.")
        cause = Cause(message, line=before.count("\n") + 1, column=len(before.rpartition("\n")[2]) + 1)
        raise Problem([cause], 400) from None


class _Plain(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
            return self.setdefault(code, INVISIBLE)
        base = [part for part in unicodedata.normalize("NFKD", letter).lower() if not unicodedata.combining(part)]
        return self.setdefault(code, base[0] if len(base) == 1 else letter)


_PLAIN = _Plain({ord(variant): letter for letter, variants in _ALIKE.items() for variant in variants})


def plain(text: str) -> str:
    """Lower case, without accents or typographic variants. Each character keeps its column."""
    return text.translate(_PLAIN)


def one_typo_from(word: str, known: Iterable[str]) -> str | None:
    """The first known word that is one letter added, dropped, changed or swapped away."""
    for other in known:
        if abs(len(word) - len(other)) <= 1:
            same = next((i for i, pair in enumerate(zip(word, other, strict=False)) if pair[0] != pair[1]), None)
            a, b = word[same or 0 :], other[same or 0 :]
            if same is None or a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b:
                return other
    return None
