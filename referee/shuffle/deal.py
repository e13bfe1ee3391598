"""A whole deal, as the tests of the shuffle see it."""

from typing import NamedTuple


class Before(NamedTuple):
    """The hand before: each player's cards, and the cards played in their order. Either may be unknown, and empty."""

    hands: dict[str, int]
    pile: list[int]


class Origin(NamedTuple):
    """Where a deal is recorded, with what tells a second record of one game from a second game.

    `play` is a hash of the players and their moves, if there are any. `marks` name the game, each None if not given.
    """

    match_id: str
    hand: int
    play: int | None = None
    marks: tuple[object, ...] = ()

    def is_copy_of(self, other: "Origin") -> bool:
        agree = all(None in pair or pair[0] == pair[1] for pair in zip(self.marks, other.marks, strict=True))
        return agree and self.play is not None and self.play == other.play and self.match_id != other.match_id


class Deal(NamedTuple):
    """`hands` has each player's cards as bits, in the order of their seats if the record `knows_seats`."""

    hands: dict[str, int]
    origin: Origin
    bombs: tuple[str, ...]
    instant_wins: tuple[str, ...]
    before: Before | None = None
    knows_seats: bool = True

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(int.bit_count, self.hands.values()))
