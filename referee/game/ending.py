"""How a hand ended, and the entries of its ledger."""

from referee.game.cards import Card
from referee.game.prices import Bounds
from referee.game.records import Frozen
from referee.game.table import Chop


class Holding(Frozen):
    """What a player ends the hand with: how many cards, their worth as leftovers, and those that carry a price."""

    seat: int
    cards: Bounds
    worth: Bounds
    priced: tuple[Card, ...] = ()


class Ending(Frozen):
    size: int
    places: tuple[int, ...]
    instant: bool = False
    frozen: tuple[int, ...] = ()
    chops: tuple[Chop, ...] = ()
    holdings: tuple[Holding, ...] = ()
    # Players who may have chopped each other in moves that the log lacks.
    unseen_choppers: int = 0
    on_the_three: bool = False
    blamed: int | None = None
    # The instant win that is paid for, where their payments differ.
    kind: str | None = None
    leavers: tuple[int, ...] = ()

    @property
    def winner(self) -> int:
        return self.places[0]

    @property
    def losers_holdings(self) -> list[Holding]:
        return [holding for holding in self.holdings if holding.seat != self.places[0]]


class Entry(Frozen):
    """A payment of `points`, or of up to `most` where the log leaves it open. `number` is a place or a card count."""

    reason: str
    payer: int | None
    payee: int | None
    points: int
    most: int
    move: int | None = None
    cards: tuple[Card, ...] = ()
    number: int | None = None
    note: str | None = None
    times: int = 1
