"""The players of a note: those that it lists, or else the names that appear."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from referee import limits
from referee.formats.names import Players, bare, name_key
from referee.formats.notes.refusals import Why, refusal
from referee.formats.notes.span import Span
from referee.formats.notes.words import Words
from referee.formats.text import Unreadable, plain
from referee.game.seats import MOST_SEATS
from referee.language import _

_BOUNDARY = re.compile(r"(?<=[^ ])(?![\w'\x01\u200b])")
_LIKE_A_NAME = re.compile(r"[^\W\d_][\w.'\u200b-]*(?: [\w.'\u200b-]+){0,3}")
_NO_PART_OF_A_NAME = ("then", "and", "filler", "both", "says", "after", "earlier", "not", "if")


@lru_cache(maxsize=1024)
def _opening(text: str) -> str:
    """The first two letters, as names are compared; or the first sign alone."""
    opening = bare(text)[:2]
    return opening if opening.isalpha() else opening[:1]


@lru_cache(maxsize=64)
def _extent(names: tuple[str, ...]) -> tuple[int, int]:
    """How far into a line a name can reach: in characters, allowing for extra spaces, and in word endings."""
    endings = (len(_BOUNDARY.findall(plain(name))) for name in names)
    return 2 * max(map(len, names), default=0) + 8, max(endings, default=0)


@lru_cache(maxsize=64)
def _openings(names: tuple[str, ...]) -> set[str]:
    return set(map(_opening, names))


@lru_cache(maxsize=64)
def _most_words(names: tuple[str, ...]) -> int:
    return max((len(re.findall(r"\w+|\S", name)) for name in names), default=1)


class Roster:
    """While `gathering`, a name that is not known joins the table. `listed` is whether the note lists its players.

    `aliases` gives the player that another spelling stands for, and `legend` has the spellings that the note itself
    explains. `named` has the players that the note was read to name, and `vouched` those that it names beyond doubt.
    `dealt_in` are the players of the hand being read, where the note says so."""

    def __init__(self, most: int = MOST_SEATS) -> None:
        self.players = Players(most)
        self.dealt_in: list[str] = []
        self.aliases: dict[str, str] = {}
        self.named: set[str] = set()
        self.vouched: dict[str, None] = {}
        self.legend: set[str] = set()
        self.listed = False
        self.gathering = False

    def at_the_table(self) -> list[str]:
        """The order is part of a stored match's digest, even where it is not known to be the playing order."""
        if self.listed:
            return list(self.players.names)
        appearing = [name for name in self.players.names if name in self.named]
        return list(self.vouched) if len(self.vouched) == len(appearing) else appearing

    def _spellings(self) -> tuple[str, ...]:
        return (*self.players.names, *self.aliases)

    @property
    def longest(self) -> int:
        """The most words that a known name has."""
        return _most_words(self._spellings())

    def may_open(self, text: str) -> bool:
        """A quick look at whether a player's name can open the text."""
        return _opening(text[:8]) in _openings(self._spellings()) or text[:1] in '"“'

    def knows(self, name: str, loosely: bool = True) -> bool:
        """Unless `loosely`, other accents make another word: bỏ is not Bố."""
        key = name_key(name)
        if key in self.aliases:
            return True
        seats = self.players.matches(name)
        return any(loosely or key in (name_key(self.players.names[seat]), bare(name)) for seat in seats)

    def known_at_start(self, span: Span) -> Iterator[tuple[str, Span]]:
        """Each player whose name opens the span, the longest first, with what follows it."""
        if not self.may_open(span.text):
            return
        if span.plain.startswith('"'):
            ends = [span.plain.find('"', 1) + 1]
        else:
            longest, most_words = _extent(self._spellings())
            ends = [match.end() for match in islice(_BOUNDARY.finditer(span.plain, 0, longest + 1), most_words)]
        for end in reversed(ends):
            if end and self.knows(span[:end].unquoted()):
                yield self.player(span[:end]), span[end:].trimmed()

    def player(self, span: Span) -> str:
        name = span.unquoted()
        if (alias := self.aliases.get(name_key(name))) is not None and name not in self.players.seats:
            span = Span(alias, "", span.start)
        if self.gathering:
            self._admit(span)
        elif not self.listed and not self.players.matches(span.unquoted()):
            self._refuse(span)
        name = self.players.names[span.read(self.players.find)]
        self.named.add(name)
        self.vouched.setdefault(name)
        return name

    def opening_name(self, span: Span, end: re.Pattern[str]) -> tuple[str, Span]:
        """The player that opens the span, and what follows. A name ends where `end` begins."""
        match = end.search(span.plain, 1)
        cut = match.start() if match else len(span.plain)
        if not self.gathering:
            for name, rest in self.known_at_start(span):
                if not rest or end.match(span.plain, rest.start - span.start - 1) or end.match(rest.plain):
                    return name, rest
        return self.player(span[:cut].trimmed()), span[cut:].trimmed()

    def two_readings(self, one: Span, other: Span) -> Unreadable:
        names = {"one": self.player(one), "other": self.player(other)}
        return one.unreadable(
            _("This could be a move by {one} or by {other}. Put a colon after the name.", **names),
            *(name.rewritten(name.text, name.text + ":") for name in (one, other)),
        )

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
        if span.quoted or not span.plain:
            return
        like_a_name = len(span.text) <= limits.NAME and (" " not in span.plain or _LIKE_A_NAME.fullmatch(span.plain))
        if like_a_name and " " in span.plain:
            words = Words(span, None)
            like_a_name = not any(
                words.at(at, *_NO_PART_OF_A_NAME) and not (words[at].capital or words.at(at, "title", "name", "kin"))
                for at in range(words.end)
            )
        if not like_a_name:
            raise refusal(Why.NOT_A_NAME, span)

    def _refuse(self, span: Span) -> None:
        """Say why a name was not gathered."""
        self._check_is_a_name(span)
        trial = Players(self.players.most)
        for name in self.players.names:
            trial.add(name)
        span.read(trial.add)
