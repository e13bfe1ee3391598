"""The people of a note, and which of the ways that it names them are one and the same."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.formats.names import are_one_name, bare

# Titles that go with any other: “thằng Tùng” may also be “anh Tùng”.
_FAMILIAR = {"thang", "thg", "con", "cai", "be", "nho", "ban", "a", "c"}
# Not one that is also a card, a pass or “I”.
_INITIAL = re.compile("[B-HL-ORS-WYZĐ]")
# “Nội” is short for “bà nội”.
_GRANDPARENTS = {"noi", "ngoai"}


class Name(NamedTuple):
    """Its `kind` is name, me, addressed, he, she, other, everyone or nobody. It is `owning` in “my” and “Tom's”."""

    text: str
    kind: str = "name"
    titles: tuple[str, ...] = ()
    owning: bool = False


@dataclass(slots=True)
class Cast:
    """`known` has each person's titles. Those who are `fixed` are a chat's senders or on a list of players.

    Where a note `is_cased`, its names have capitals."""

    known: dict[str, tuple[str, ...]] = field(default_factory=dict)
    fixed: set[str] = field(default_factory=set)
    short_for: dict[str, str] = field(default_factory=dict)
    you: str | None = None
    is_cased: bool = False

    def has_in_a_name(self, word: str) -> bool:
        return bare(word) in " ".join(map(bare, (*self.known, *self.short_for)))

    def find(self, text: str, titles: tuple[str, ...] = ()) -> str | None:
        if exact := next((name for name in self.known if are_one_name(name, text)), self.short_for.get(text)):
            return exact
        given = text.split()[len(titles) :]
        alike = [name for name, theirs in self.known.items() if self._may_be(name, theirs, given, titles)]
        return alike[0] if len(alike) == 1 else None

    def _may_be(self, name: str, theirs: tuple[str, ...], given: list[str], titles: tuple[str, ...]) -> bool:
        parts = re.findall(r"[^\W_]+", name)[len(theirs) :]
        if not titles and _INITIAL.fullmatch(initial := "".join(given)) and name.istitle():
            return name.startswith(initial)
        same_title = bool(titles and theirs) and bare(titles[0]) == bare(theirs[0])
        if not given or not parts:
            shorter, longer = sorted(([*map(bare, each)] for each in ((*titles, *given), (*theirs, *parts))), key=len)
            is_a_grandparent = not (given or parts) and shorter == longer[1:] and _GRANDPARENTS.intersection(shorter)
            return bool(is_a_grandparent) or (same_title and len(shorter) == 1 and bool(given or parts or theirs[1:]))
        other_titles = titles and theirs and not same_title and _FAMILIAR.isdisjoint(map(bare, titles + theirs))
        ways = (parts, parts[: len(given)], parts[-len(given) :]) if name in self.fixed else (parts,)
        return not other_titles and any(are_one_name(" ".join(way), " ".join(given)) for way in ways)

    def add(self, text: str, titles: tuple[str, ...] = ()) -> str:
        name = self.find(text, titles) or text
        self.known.setdefault(name, titles)
        return name

    def fix(self, name: str) -> None:
        if not any(are_one_name(name, each) for each in self.fixed):
            self.known[name] = ()
            self.fixed.add(name)
