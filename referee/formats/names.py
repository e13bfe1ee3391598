"""Finds a player by a name as somebody typed it."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from referee import limits
from referee.formats.text import INVISIBLE, Rewrite, Unreadable, plain
from referee.game.seats import MOST_SEATS
from referee.language import _, listed
from referee.problem import clipped, nearest

_IGNORED = {ord(mark): None for mark in "\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"} | {ord("’"): "'"}
_ISOLATES = dict.fromkeys(range(0x2066, 0x206A))


def _lastingly(fold: Callable[[str], str], text: str) -> str:
    """Folds only what Unicode 3.2 had. What becomes of a later character depends on the version of Python."""
    runs = groupby(text, lambda letter: unicodedata.ucd_3_2_0.category(letter) != "Cn")
    return "".join([fold("".join(run)) if is_old else "".join(run) for is_old, run in runs])


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    folded = _lastingly(lambda run: unicodedata.normalize("NFKC", run.casefold()).casefold(), name.translate(_IGNORED))
    return " ".join(folded.split())


@lru_cache(maxsize=4096)
def _bare(key: str) -> str:
    return plain(key).replace(INVISIBLE, "")


def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case, spacing or Unicode form."""
    return _key(name[: 4 * limits.NAME])


def bare(name: str) -> str:
    return _bare(name_key(name))


def are_one_name(one: str, other: str) -> bool:
    """Other accents make another name, but none at all do not. Hoà and Hòa are one."""
    if bare(one) != bare(other):
        return False
    first, second, unaccented = (
        sorted(unicodedata.normalize("NFD", name_key(each))) for each in (one, other, bare(one))
    )
    return first in (second, unaccented) or second == unaccented


@lru_cache(maxsize=4096)
def search_key(name: str) -> str:
    """Like `bare`, and fit to be stored. Chats wrap names in isolates."""
    return _lastingly(_bare, name_key(name).translate(_ISOLATES))


class Players:
    """`seats` finds a name that is spelled exactly as the log's list of players has it, and `ids` a player's id."""

    def __init__(self, most: int = limits.PLAYERS) -> None:
        self.most = most
        self.names: list[str] = []
        self.seats: dict[str, int] = {}
        self.ids: dict[str, int] = {}

    def add(self, name: str) -> int:
        if not name_key(name):
            raise Unreadable(_("A name cannot be empty."))
        if len(name) > limits.NAME:
            raise Unreadable(_("A name may have at most {limit} characters.", limit=limits.NAME))
        if name_key(name) in map(name_key, self.names):
            raise Unreadable(_("Two players are called {name}. Give them different names.", name=name))
        if len(self.names) == self.most == MOST_SEATS:
            raise Unreadable(_("{name} would be a fifth player, and a table has at most four.", name=name))
        if len(self.names) == self.most:
            raise Unreadable(_("A match may have at most {limit} players.", limit=self.most))
        self.seats[name] = len(self.names)
        self.names.append(name)
        return self.seats[name]

    def identify(self, ids: dict[int, str]) -> None:
        """An id that could be read as somebody else's name goes on meaning that name."""
        self.ids = {known: seat for seat, known in ids.items() if self.matches(known) in ([], [seat])}

    def matches(self, name: str) -> list[int]:
        if name in self.seats:
            return [self.seats[name]]
        for fold in (name_key, bare):
            folded = fold(name)
            if found := [seat for seat, known in enumerate(self.names) if fold(known) == folded]:
                return found
        return []

    def find(self, name: str) -> int:
        found = [self.ids[name]] if name in self.ids else self.matches(name)
        if len(found) == 1:
            return found[0]
        written, name = len(name), clipped(name)

        def unsure(message: str, meant: list[str]) -> Unreadable:
            return Unreadable(message, 0, (Rewrite(each, each, 0, written) for each in meant))

        if candidates := [self.names[seat] for seat in found]:
            message = _("{name} fits both {players}. Write it with its accents.", name=name, players=listed(candidates))
            raise unsure(message, candidates)
        by_bare = {bare(known): known for known in self.names}
        if close := nearest(bare(name), by_bare):
            message = _("{name} is not at this table. Did you mean {player}?", name=name, player=by_bare[close])
            raise unsure(message, [by_bare[close]])
        raise Unreadable(
            _("{name} is not at this table. The players are {players}.", name=name, players=listed(self.names))
        )
