"""The 24 ways in which the four cards of one rank can have their suits.

Each card of a rank that a log mentions takes one of four slots. Whatever the rules then say of suits under
`matching: any` concerns one rank at a time, so it strikes arrangements out of that rank's set of 24.
Sets of slots, of suits and of arrangements are all bits.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import permutations

from referee.game.cards import ANY_SUIT, BLACK, RED, SUITS

_ARRANGEMENTS = tuple(permutations(SUITS))
ALL = (1 << len(_ARRANGEMENTS)) - 1


def _where(holds: Callable[[tuple[int, ...]], bool]) -> int:
    return sum(1 << index for index, arrangement in enumerate(_ARRANGEMENTS) if holds(arrangement))


def _suits(arrangement: tuple[int, ...], slots: int) -> list[int]:
    return [suit for slot, suit in enumerate(arrangement) if slots >> slot & 1]


@cache
def first_slots(among: int, count: int) -> int:
    """The first `count` of these slots, or none if there are too few."""
    slots = [1 << slot for slot in range(4) if among >> slot & 1]
    return sum(slots[:count]) if len(slots) >= count else 0


@cache
def containing(slots: int, written: tuple[int, ...]) -> int:
    """Where these slots hold, in any order, cards with the suits that were written."""
    return _where(
        lambda arrangement: any(
            all(map(int.__and__, suits, written)) for suits in permutations(_suits(arrangement, slots), len(written))
        )
    )


@cache
def higher(slots: int, others: int) -> int:
    return _where(lambda arrangement: max(_suits(arrangement, slots)) > max(_suits(arrangement, others)))


@cache
def lowest_in(slots: int, among: int, below: int) -> int:
    """Where the lowest card of `among` is in one of `slots`, with at most `below` suits under it."""
    return _where(
        lambda arrangement: (
            (lowest := min(_suits(arrangement, among))) in _suits(arrangement, slots) and SUITS.index(lowest) <= below
        )
    )


@lru_cache(maxsize=8192)
def suits_in(arrangements: int, slots: int) -> tuple[int, ...]:
    """What can be written of the cards in these slots: a suit, a colour or nothing for each."""
    surely, possibly = ANY_SUIT, 0
    for index, arrangement in enumerate(_ARRANGEMENTS):
        if arrangements >> index & 1:
            suits = sum(_suits(arrangement, slots))
            surely, possibly = surely & suits, possibly | suits
    known = [suit for suit in SUITS if surely & suit]
    rest = next(colour for colour in (BLACK, RED, ANY_SUIT) if not possibly & ~surely & ~colour)
    return (*known, *[rest] * (slots.bit_count() - len(known)))
