"""What a set of cards is, and what it beats."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from referee.game.cards import (
    ANY_SUIT,
    BIT,
    BLACK,
    EACH_RANK,
    RED,
    SUITS,
    TWO,
    Card,
    can_differ,
    in_a_row,
    rank_counts,
    rank_of,
    suits_by_rank,
)
from referee.game.ruleset import TWO_KINDS, Ruleset

_OF_A_RANK = {1: "single", 2: "pair", 3: "triple", 4: "quad"}


class Play:
    """Cards put down together, with all that can be said of them before a ruleset is chosen.

    `shape` is what their ranks make; `kind` is what the `bombs` option calls them."""

    __slots__ = (
        "bits",
        "cards",
        "exact",
        "kind",
        "ranks",
        "repeats",
        "shape",
        "shared_suits",
        "size",
        "top_rank",
    )

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = tuple(sorted(cards))
        self.size = len(self.cards)
        self.ranks = suits_by_rank(self.cards)
        self.top_rank = rank_of(self.cards[-1])
        bits, shared_suits = 0, ANY_SUIT
        for card in self.cards:
            bits |= BIT[card]
            shared_suits &= card
        self.bits, self.shared_suits = bits, shared_suits
        distinct = bits.bit_count() == self.size
        self.exact = distinct or all(BIT[card] for card in self.cards)
        self.repeats = not distinct and not all(len(suits) == 1 or can_differ(suits) for suits in self.ranks.values())
        self.shape = None if self.repeats else self._shape()
        self.kind = self._kind()

    def _shape(self) -> str | None:
        length = len(self.ranks)
        if length == 1:
            return _OF_A_RANK[self.size]
        if self.top_rank - rank_of(self.cards[0]) + 1 != length:
            return None
        if self.size == length:
            return "run" if length >= 3 else None
        return "pair_run" if all(len(suits) == 2 for suits in self.ranks.values()) else None

    def _kind(self) -> str | None:
        if self.shape == "quad":
            return "quad"
        if self.shape == "pair_run":
            return f"pair_run_{self.size // 2}"
        return TWO_KINDS[self.size - 1] if self.shape and TWO in self.ranks and len(self.ranks) == 1 else None

    @property
    def top_suits(self) -> tuple[int, ...]:
        return self.ranks[self.top_rank]


def flaw(play: Play, rules: Ruleset) -> str | None:
    """Why these cards are no combination under these rules, or None where they are one."""
    shape = play.shape
    if shape is None:
        return "no_shape"
    if shape == "pair_run":
        if rules.min_pair_run is None:
            return "no_pair_runs"
        if play.size < 2 * rules.min_pair_run:
            return "short_pair_run"
    elif shape != "run":
        mixed = shape == "pair" and rules.matching == "northern" and play.top_rank != TWO and not _colours(play)
        return "mixed_colours" if mixed else None
    if play.top_rank == TWO and not rules.twos_in_runs:
        return "two_in_run"
    return "mixed_suits" if shape == "run" and rules.matching == "northern" and not play.shared_suits else None


def _colours(pair: Play) -> set[int]:
    first, second = pair.top_suits
    return {
        colour for colour in (BLACK, RED) if first & colour and second & colour and (first | second) & colour == colour
    }


def _suit_sets(triple: Play) -> set[int]:
    return {sum(suits) for suits in permutations(SUITS, 3) if all(map(int.__and__, suits, triple.top_suits))}


def follows_suit(answer: Play, table: Play) -> bool:
    """Northern matching between two plays of one kind, as far as their written suits allow."""
    if answer.kind in TWO_KINDS:
        return True
    if answer.shape in ("single", "run"):
        return bool(answer.shared_suits & table.shared_suits)
    if answer.shape == "pair":
        return bool(_colours(answer) & _colours(table))
    return answer.shape != "triple" or bool(_suit_sets(answer) & _suit_sets(table))


def held_bombs(bits: int, kinds: Sequence[str]) -> list[str]:
    """Those of these kinds of bomb that known cards can make, leaving twos out of runs."""
    counts = rank_counts(bits)
    quads = counts >> 2 & EACH_RANK
    pairs = counts >> 1 & EACH_RANK | quads
    if not (quads or in_a_row(pairs, 3)):
        return []
    return [kind for kind in kinds if (quads if kind == "quad" else in_a_row(pairs, int(kind[-1])))]


def bombs(answer: Play, table: Play, rules: Ruleset) -> bool:
    """Whether the `bombs` option lets one combination beat another of a different kind."""
    return (table.kind or table.shape) in rules.bombs.get(answer.kind, ())


def is_chop(answer: Play, table: Play, rules: Ruleset) -> bool:
    """Whether a combination that beats another chops it."""
    return answer.kind in rules.bombs and (table.kind in TWO_KINDS or table.kind in rules.bombs)
