"""The players of a transcript: those that it lists, or else the names that appear."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from referee import limits
from referee.formats.names import Players, are_one_name, bare
from referee.formats.text import plain
from referee.formats.transcript.span import Span
from referee.game.seats import MOST_SEATS
from referee.language import _
from referee.problem import clipped

WORD_END = re.compile(r"(?<=[^ ])(?![\w'\x01\u200b])")
_LIKE_A_NAME = re.compile(r"\S+|[^\W\d_][\w.'\u200b-]*(?: [\w.'\u200b-]+){0,3}")


@lru_cache(maxsize=64)
def _extent(names: tuple[str, ...]) -> tuple[int, int]:
    """How far into a line a name can reach: in characters, allowing for extra spaces, and in word endings."""
    endings = (len(WORD_END.findall(plain(name))) for name in names)
    return 2 * max(map(len, names), default=0) + 8, max(endings, default=0)


class Roster:
    """While `gathering`, a name that is not known joins the table. `listed` is whether the text lists its players.

    `dealt_in` are the players of the hand being read, where the text says so.
    The `respelt` names came both with accents and without; or, if listed, with other accents."""

    def __init__(self, names: Sequence[str] = (), listed: bool = False, gathering: bool = False) -> None:
        self.players = Players(limits.PLAYERS if listed else MOST_SEATS)
        self.listed, self.gathering = listed, gathering
        self.dealt_in: list[str] = []
        self.respelt: set[str] = set()
        for name in names:
            self.players.add(name)

    def known_at_start(self, span: Span) -> Iterator[tuple[str, Span]]:
        """Each player whose name opens the span, the longest first, with what follows it. A colon settles which."""
        if span.plain.startswith('"'):
            ends = [span.plain.find('"', 1) + 1]
        else:
            longest, most_words = _extent(tuple(self.players.names))
            ends = [match.end() for match in islice(WORD_END.finditer(span.plain, 0, longest + 1), most_words)]
        for end in reversed(ends):
            if end and self.players.matches(span[:end].unquoted()):
                yield self.player(span[:end]), span[end:].trimmed()
                if span.plain.startswith(":", end):
                    return

    def player(self, span: Span) -> str:
        if not self.listed:
            self._admit(span)
        known, written = self.players.names[span.read(self.players.find)], span.unquoted()
        if self.listed and written != known and not are_one_name(written, known):
            self.respelt.add(bare(known))
        return known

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
        """A name keeps the accents that any of its spellings has."""
        name, players = span.unquoted(), self.players
        for seat in players.matches(name):
            known = players.names[seat]
            if are_one_name(name, known):
                self.respelt.update([bare(name)] * (name.isascii() != known.isascii()))
                if known.isascii() and not name.isascii():
                    players.names[seat] = name
                    players.seats = {name: seat for seat, name in enumerate(players.names)}
                return
        if span and not span.quoted and not _LIKE_A_NAME.fullmatch(span.plain[: limits.NAME + 1]):
            message = _(
                "“{words}” does not look like a name. List the players first, as in “Players: An, Bình”.",
                words=clipped(name),
            )
            raise span.unreadable(message)
        span.read(players.add)
