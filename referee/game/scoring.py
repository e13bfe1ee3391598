"""The ledger of a hand that has ended."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from referee.game.cards import Card
from referee.game.prices import Span, chopped_value
from referee.game.ruleset import Ruleset
from referee.game.table import Chop


class Holding(NamedTuple):
    """What a player ends the hand with: how many cards, their worth as leftovers, and those that carry a price."""

    seat: int
    cards: Span
    worth: Span
    priced: tuple[Card, ...] = ()


class Ending(NamedTuple):
    size: int
    places: tuple[int, ...]
    instant: bool = False
    frozen: tuple[int, ...] = ()
    chops: tuple[Chop, ...] = ()
    holdings: tuple[Holding, ...] = ()
    # Players who may have chopped each other in moves that the log lacks.
    unseen_choppers: int = 0


class Entry(NamedTuple):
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


def ledger(ending: Ending, rules: Ruleset) -> list[Entry]:
    entries = _instant_win(ending, rules) if ending.instant else _played(ending, rules)
    return [entry for entry in entries if entry.most]


def _instant_win(ending: Ending, rules: Ruleset) -> Iterator[Entry]:
    winner, payment = ending.places[0], rules.instant_win_payment
    if payment is None:
        points = rules.place_points[ending.size][0]
        yield Entry("instant_win", None, winner, points, points)
    else:
        yield from (
            Entry("instant_win", seat, winner, payment, payment) for seat in range(ending.size) if seat != winner
        )


def _played(ending: Ending, rules: Ruleset) -> Iterator[Entry]:
    winner = ending.places[0]
    frozen_places = [ending.places.index(seat) for seat in ending.frozen if seat in ending.places]
    for place, (seat, points) in enumerate(zip(ending.places, rules.place_points[ending.size], strict=False)):
        if points and place not in frozen_places and ending.size - 1 - place not in frozen_places:
            yield Entry("place", None, seat, points, points, number=place + 1)
    losers = [holding for holding in ending.holdings if holding.seat != winner]
    for seat, (fewest, most), _, _ in losers:
        if rules.card_points and seat not in ending.frozen:
            yield Entry("cards", seat, winner, fewest * rules.card_points, most * rules.card_points, number=fewest)
    if rules.frozen_payment is not None:
        for seat in ending.frozen:
            yield Entry("frozen", seat, winner, rules.frozen_payment, rules.frozen_payment)
    if ending.chops and rules.chops != "off":
        yield from _chops(ending.chops, rules)
    if rules.leftovers != "off":
        for seat, _, worth, priced in losers:
            upward = rules.leftovers == "to_place_above" and seat in ending.places and seat not in ending.frozen
            payee = ending.places[ending.places.index(seat) - 1] if upward else winner
            yield Entry("leftovers", seat, payee, *worth, cards=priced)


def _chops(chops: tuple[Chop, ...], rules: Ruleset) -> Iterator[Entry]:
    for _, chain in groupby(chops, key=lambda chop: chop.round):
        payments = []
        least = most = 0
        chopped: tuple[Card, ...] = ()
        for chop in chain:
            value = chopped_value(chop.chopped, rules)
            least, most, chopped = least + value.least, most + value.most, chopped + chop.chopped.cards
            payments.append(Entry("chop", chop.victim, chop.chopper, least, most, chop.move, chopped))
        yield from payments if rules.chops == "each_pays" else payments[-1:]
