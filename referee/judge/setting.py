"""What a hand is judged under, and what the hands before it decide."""

from dataclasses import dataclass
from typing import NamedTuple

from referee.game.log import Start
from referee.game.ruleset import Ruleset
from referee.game.seats import Seats


@dataclass(slots=True)
class Setting:
    """`names` has None for each unnamed player."""

    rules: Ruleset
    seats: Seats
    names: list[str | None]
    passes_omitted: bool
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
