"""What a set of cards is, and what it beats."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import permutations

from referee.game.cards import (
    ANY_SUIT,
    BIT,
    BLACK,
    EACH_RANK,
    RED,
    SUITS,
    TWO,
    WHOLE_PACK,
    Card,
    can_differ,
    in_a_row,
    rank_counts,
    rank_of,
    suits_by_rank,
)
from referee.game.ruleset import TWO_KINDS, Ruleset

_OF_A_RANK = {1: "single", 2: "pair", 3: "triple", 4: "quad"}


@lru_cache(maxsize=4096)
def _shape_and_kind(ranks: tuple[int, ...]) -> tuple[str | None, str | None]:
    size, row = len(ranks), tuple(range(ranks[0], ranks[-1] + 1))
    if len(row) == 1:
        return _OF_A_RANK[size], "quad" if size == 4 else TWO_KINDS[size - 1] if TWO in row else None
    if ranks[::2] == ranks[1::2] == row:
        return "pair_run", f"pair_run_{len(row)}"
    return "run" if ranks == row and size >= 3 else None, None


class Play:
    """Cards put down together, with all that can be said of them before a ruleset is chosen.

    `shape` is what their ranks make; `kind` is what the `bombs` option calls them."""

    __slots__ = (
        "_ranks",
        "bits",
        "cards",
        "exact",
        "kind",
        "other_bits",
        "repeats",
        "shape",
        "shared_suits",
        "size",
        "top_rank",
    )

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = tuple(sorted(cards))
        self.size = len(self.cards)
        self._ranks: dict[int, tuple[int, ...]] | None = None
        bits, shared_suits, ranks = 0, ANY_SUIT, []
        for card in self.cards:
            bits |= BIT[card]
            shared_suits &= card
            ranks.append(rank_of(card))
        self.bits, self.shared_suits, self.top_rank = bits, shared_suits, ranks[-1]
        self.other_bits = WHOLE_PACK ^ bits
        distinct = bits.bit_count() == self.size
        self.exact = distinct or all(BIT[card] for card in self.cards)
        self.repeats = not distinct and not all(len(suits) == 1 or can_differ(suits) for suits in self.ranks.values())
        self.shape, self.kind = (None, None) if self.repeats else _shape_and_kind(tuple(ranks))

    @property
    def ranks(self) -> dict[int, tuple[int, ...]]:
        """The suits of each rank."""
        if self._ranks is None:
            self._ranks = suits_by_rank(self.cards)
        return self._ranks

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
