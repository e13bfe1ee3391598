"""The playing order. A player is their seat in the hand; a set of players is a bit for each."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Final

MOST_SEATS = 4
# The set of just one player, and of all who are not in a set. Python looks these up faster than it works them out.
ONLY: Final = [1 << seat for seat in range(MOST_SEATS)]
ALL_BUT: Final = [sum(ONLY) - players for players in range(sum(ONLY) + 1)]


def group(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in set(seats))


def members(players: int) -> Iterator[int]:
    return (seat for seat in range(MOST_SEATS) if players >> seat & 1)


class Seats:
    """`unnamed` players fill the table, and only ever pass."""

    __slots__ = ("everyone", "next", "order", "size", "unnamed")

    def __init__(self, order: tuple[int, ...], named: int) -> None:
        self.order = order
        self.size = len(order)
        self.everyone = group(order)
        self.unnamed = group(range(named, self.size))
        # next[seat][players] is the first of those players after that seat.
        self.next = [
            [next((other for other in self.after(seat) if players >> other & 1), -1) for players in range(16)]
            for seat in range(self.size)
        ]

    def after(self, seat: int) -> tuple[int, ...]:
        """Everyone in playing order, from the next player round to this one."""
        start = self.order.index(seat) + 1
        return self.order[start:] + self.order[:start]


@cache
def seats(order: tuple[int, ...], named: int) -> Seats:
    return Seats(order, named)
