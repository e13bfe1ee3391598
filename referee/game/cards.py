"""Cards as a log knows them: a rank, and the suits that the card may have.

A card is `rank << 4 | suits`, so cards whose suit is known sort as the game ranks them.
A set of such cards is an integer with four bits for each rank.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, TypeAlias

Card: TypeAlias = int

RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2")
THREE: Final = 0
ACE: Final = 11
TWO: Final = 12
SPADES, CLUBS, DIAMONDS, HEARTS = SUITS = (1, 2, 4, 8)
BLACK, RED = SPADES | CLUBS, DIAMONDS | HEARTS
ANY_SUIT: Final = 15
HAND_SIZE: Final = 13
PACK_SIZE = 52

_SUIT_CODES = {SPADES: "S", CLUBS: "C", DIAMONDS: "D", HEARTS: "H", BLACK: "black", RED: "red", ANY_SUIT: ""}


def card(rank: int, suits: int = ANY_SUIT) -> Card:
    return rank << 4 | suits


def rank_of(card: Card) -> int:
    return card >> 4


def may_be(card: Card, other: Card) -> bool:
    """Whether two cards, as far as they are written, can be the same one."""
    return rank_of(card) == rank_of(other) and bool(card & other & ANY_SUIT)


def without(cards: Iterable[Card], written: Iterable[Card]) -> list[Card]:
    """Less one for each of the `written` cards that may be among them. Those with a suit choose first."""
    left = sorted(cards)
    for each in sorted(written, key=lambda each: (each & ANY_SUIT).bit_count()):
        if (found := next((other for other in left if may_be(other, each)), None)) is not None:
            left.remove(found)
    return left


THREE_OF_SPADES = card(THREE, SPADES)
PACK = tuple(card(rank, suit) for rank in range(len(RANKS)) for suit in SUITS)
CODES: Final = {
    card(rank, suits): name + suit for rank, name in enumerate(RANKS) for suits, suit in _SUIT_CODES.items()
}
BY_CODE: Final = {code: card for card, code in CODES.items()}
BIT: Final = dict.fromkeys(CODES, 0) | {card: 1 << index for index, card in enumerate(PACK)}
WHOLE_PACK: Final = (1 << PACK_SIZE) - 1
TWOS = ANY_SUIT << 4 * TWO
EACH_RANK: Final = 0x1111111111111
BELOW_TWO: Final = EACH_RANK >> 4
BLACKS, REDS, _ODD_SUITS = BLACK * EACH_RANK, RED * EACH_RANK, 0b0101 * EACH_RANK


def codes(cards: Iterable[Card]) -> list[str]:
    return [*map(CODES.__getitem__, cards)]


def cards_in(bits: int) -> tuple[Card, ...]:
    cards = []
    while bits:
        lowest = bits & -bits
        cards.append(PACK[lowest.bit_length() - 1])
        bits ^= lowest
    return tuple(cards)


def rank_counts(bits: int) -> int:
    """How many of these cards each rank has, in that rank's four bits."""
    halves = bits - (bits >> 1 & _ODD_SUITS)
    return (halves & BLACKS) + (halves >> 2 & BLACKS)


def in_a_row(ranks: int, length: int) -> bool:
    """Whether so many of these ranks, each marked by its lowest bit, follow one another below the two."""
    ranks &= BELOW_TWO
    for _step in range(length - 1):
        ranks &= ranks >> 4
    return bool(ranks)


def suits_by_rank(cards: Iterable[Card]) -> dict[int, tuple[int, ...]]:
    ranks: dict[int, tuple[int, ...]] = {}
    for card in cards:
        rank = card >> 4
        ranks[rank] = (*ranks[rank], card & ANY_SUIT) if rank in ranks else (card & ANY_SUIT,)
    return ranks


@lru_cache(maxsize=4096)
def can_differ(suits: tuple[int, ...]) -> bool:
    """Whether cards of one rank, each of these suits, can all be different cards."""
    return all(
        sum(not suit & ~among for suit in suits) <= among.bit_count() for among in (*SUITS, BLACK, RED, ANY_SUIT)
    )
