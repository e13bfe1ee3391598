"""What a hand is judged under, and what the hands before it decide."""

from typing import NamedTuple

from referee.game.log import Start
from referee.game.ruleset import Ruleset
from referee.game.seats import Seats
from referee.judge.budget import Budget


class Sitting(NamedTuple):
    """The first players are the `named` ones, and `names` has None for each of the others."""

    rules: Ruleset
    seats: Seats
    names: list[str | None]
    named: int
    passes_omitted: bool
    budget: Budget
    steps: bool = False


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
