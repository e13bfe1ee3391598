"""The players of a transcript: those on its `Players:` line, or else the names that appear."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from referee import limits
from referee.formats.names import Players, bare, name_key
from referee.formats.notes.keywords import NOT_NAMES, PROSE
from referee.formats.notes.span import Span
from referee.formats.text import plain
from referee.language import _
from referee.problem import clipped

_BOUNDARY = re.compile(r"(?<=[^ ])(?![\w'\x01\u200b])")
_LIKE_A_NAME = re.compile(r"[^\W\d_][\w.'\u200b-]*(?: [\w.'\u200b-]+){0,3}")


@lru_cache(maxsize=1024)
def _opening(text: str) -> str:
    """The first two letters or signs, as names are compared."""
    return bare(text)[:2]


@lru_cache(maxsize=64)
def _extent(names: tuple[str, ...]) -> tuple[int, int]:
    """How far into a line a name can reach: in characters, allowing for extra spaces, and in word endings."""
    endings = (len(_BOUNDARY.findall(plain(name))) for name in names)
    return 2 * max(map(len, names), default=0) + 8, max(endings, default=0)


@lru_cache(maxsize=64)
def _openings(names: tuple[str, ...]) -> set[str]:
    return set(map(_opening, names))


class Roster:
    """While `gathering`, a name that is not known joins the table. `listed` is whether there is a `Players:` line."""

    def __init__(self) -> None:
        self.players = Players()
        self.listed = False
        self.gathering = False

    def may_open(self, span: Span) -> bool:
        """A quick look at whether a player's name can open the span."""
        opening, openings = _opening(span.text[:16]), _openings(tuple(self.players.names))
        return opening in openings or opening[:1] in openings or span.plain.startswith('"')

    def known_at_start(self, span: Span) -> Iterator[tuple[str, Span]]:
        """Each player whose name opens the span, the longest first, with what follows it."""
        if not self.may_open(span):
            return
        if span.plain.startswith('"'):
            ends = [span.plain.find('"', 1) + 1]
        else:
            longest, most_words = _extent(tuple(self.players.names))
            ends = [match.end() for match in islice(_BOUNDARY.finditer(span.plain, 0, longest + 1), most_words)]
        for end in reversed(ends):
            if end and self.players.matches(span[:end].unquoted()):
                yield self.player(span[:end]), span[end:].trimmed()

    def player(self, span: Span) -> str:
        if self.gathering:
            self._admit(span)
        elif not self.listed and not self.players.matches(span.unquoted()):
            self._refuse(span)
        return self.players.names[span.read(self.players.find)]

    def opening_name(self, span: Span, end: re.Pattern[str]) -> tuple[str, Span]:
        """The player that opens the span, and what follows. A name ends where `end` begins."""
        match = end.search(span.plain, 1)
        cut = match.start() if match else len(span.plain)
        if not self.gathering:
            for name, rest in self.known_at_start(span):
                if not rest or end.match(span.plain, rest.start - span.start - 1) or end.match(rest.plain):
                    return name, rest
        return self.player(span[:cut].trimmed()), span[cut:].trimmed()

    def _admit(self, span: Span) -> None:
        name, players = span.unquoted(), self.players
        for seat in players.matches(name):
            known = players.names[seat]
            if name_key(name) in (name_key(known), bare(name)):
                return
            if name_key(known) == bare(known):
                players.names[seat] = name
                players.seats = {name: seat for seat, name in enumerate(players.names)}
                return
        self._check_is_a_name(span)
        span.read(players.add)

    def _check_is_a_name(self, span: Span) -> None:
        if span.quoted:
            return
        words = span.plain.split()
        uncapitalised = [plain(word) for word in span.text.split() if word[0].islower()]
        after_a_name = (
            len(words) > 1 and words[-1] in uncapitalised and self.players.matches(span.text.rpartition(" ")[0])
        )
        wordy = len(words) > 2 and words[-1] in uncapitalised
        stray_word = after_a_name or wordy or NOT_NAMES.intersection(uncapitalised) or span.plain in ("both", "ca hai")
        like_a_name = len(span.text) <= limits.NAME and (len(words) == 1 or _LIKE_A_NAME.fullmatch(span.plain))
        if not like_a_name or stray_word or (len(words) > 1 and PROSE.intersection(words)):
            message = _(
                "“{name}” does not look like a name. List the players first, as in “Players: An, Bình”.",
                name=clipped(span.text),
            )
            raise span.unreadable(message)

    def _refuse(self, span: Span) -> None:
        """Say why a name was not gathered."""
        self._check_is_a_name(span)
        trial = Players()
        for name in self.players.names:
            trial.add(name)
        span.read(trial.add)
