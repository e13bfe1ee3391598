"""A whole deal, as the tests of the shuffle see it."""

from typing import NamedTuple


class HandBefore(NamedTuple):
    """The hand before: each player's cards, and the cards played in their order. Either may be unknown, and empty."""

    hands: dict[str, int]
    pile: list[int]


class Origin(NamedTuple):
    """Where a deal is recorded, with what tells a second record of one game from a second game.

    `play` has a byte for each card played, and is None for a hand that was neither played nor won at the deal. `marks`
    name the game, each None if not given.
    """

    match_id: str
    hand: int
    names: tuple[str, ...] = ()
    play: bytes | None = None
    marks: tuple[str | int | None, ...] = ()

    def is_copy_of(self, other: "Origin") -> bool:
        """One of them may stop sooner, or spell a name in another way."""
        if self.play is None or other.play is None or self.match_id == other.match_id:
            return False
        agree = all(None in pair or pair[0] == pair[1] for pair in zip(self.marks, other.marks, strict=True))
        same_play = self.play.startswith(other.play) or other.play.startswith(self.play)
        return agree and same_play and not set(self.names).isdisjoint(other.names)


class WholeDeal(NamedTuple):
    """`hands` has each player's cards as bits, in the order of their seats if the record `knows_seats`."""

    hands: dict[str, int]
    origin: Origin
    bombs: tuple[str, ...]
    instant_wins: tuple[str, ...]
    before: HandBefore | None = None
    knows_seats: bool = True

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(int.bit_count, self.hands.values()))
