"""Every play that is open to a player."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, product

from referee.game.cards import ANY_SUIT, RANKS, SUITS, Card, rank_of
from referee.game.combinations import Play
from referee.game.table import Table


def shapes_in(cards: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    """Each choice from these cards that some ruleset counts as a combination."""
    by_rank = [[card for card in cards if rank_of(card) == rank] for rank in range(len(RANKS))]
    for of_rank in by_rank:
        for size in range(1, len(of_rank) + 1):
            yield from combinations(of_rank, size)
    for each, shortest in ((1, 3), (2, 2)):
        choices = [list(combinations(of_rank, each)) for of_rank in by_rank]
        for low, high in combinations(range(len(RANKS) + 1), 2):
            if high - low >= shortest and all(choices[low:high]):
                yield from (tuple(chain(*choice)) for choice in product(*choices[low:high]))


def strongest_in(cards: Sequence[Card]) -> set[tuple[Card, ...]]:
    """Few of `shapes_in`, but one of them beats whatever any does: runs take the highest cards, or those of a suit."""
    by_rank = [sorted(card for card in cards if rank_of(card) == rank) for rank in range(len(RANKS))]
    found = {chosen for of_rank in by_rank for size in range(1, 5) for chosen in combinations(of_rank, size)}
    for each, suits in ((2, ANY_SUIT), (1, ANY_SUIT), *((1, suit) for suit in SUITS)):
        row: tuple[Card, ...] = ()
        for of_rank in by_rank:
            best = [card for card in of_rank if card & suits][-each:]
            row = (*row, *best) if len(best) == each else ()
            found.update(row[start:] for start in range(0, len(row) - 2, each))
    return found


def legal_plays(table: Table, seat: int, cards: Sequence[Card]) -> list[Play]:
    """Rising by size, then by their cards from the top down. Out of turn, these are the player's jumps."""
    plays = [play for play in map(Play, shapes_in(cards)) if table.play_fault(seat, play, 0) is None]
    return sorted(plays, key=lambda play: (play.size, play.cards[::-1]))
