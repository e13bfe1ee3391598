"""What a hand is judged under, and what the hands before it decide."""

from typing import NamedTuple

from msgspec.structs import replace

from referee.game.log import Start
from referee.game.records import Frozen
from referee.game.ruleset import Ruleset
from referee.game.seats import Seats, seats
from referee.judge.budget import Budget

ABSENT = -1


class Sitting(Frozen):
    """The first players are the `named` ones, and `names` has None for each of the others.

    `seats` are for the hands that everybody is dealt into. Where they are `guessed`, so is any other hand's order."""

    rules: Ruleset
    seats: Seats
    names: list[str | None]
    named: int
    passes_omitted: bool
    budget: Budget
    guessed: bool = False
    steps: bool = False

    def of(self, players: tuple[int, ...], order: tuple[int, ...]) -> "Sitting":
        """For a hand that only these are dealt into."""
        size = len(players)
        return replace(self, seats=seats(order, size), names=[self.names[player] for player in players], named=size)


class Before(NamedTuple):
    """`wins` holds each (winner, won at the deal) that the last hand may have had.

    With no `wins` and no `start`, the match begins.
    """

    wins: tuple[tuple[int, bool], ...] = ()
    start: Start | None = None

    @property
    def first_hand(self) -> bool:
        return not self.wins and self.start is None

    @property
    def mid_hand(self) -> bool:
        return self.start is not None and self.start.mid_hand

    def among(self, players: tuple[int, ...]) -> "Before":
        """By seat, for a hand that only these are dealt into."""
        wins = tuple((players.index(winner) if winner in players else ABSENT, how) for winner, how in self.wins)
        return Before(wins, self.start and self.start.among(players))
