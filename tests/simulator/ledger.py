"""Who pays whom for a hand."""

from collections.abc import Iterator
from typing import NamedTuple

from tests.simulator.blame import to_blame
from tests.simulator.hand import Hand, Play
from tests.simulator.rules import THREE_OF_SPADES, Combo, chopped_price, is_twos, leftover_price, price_of_twos


class Entry(NamedTuple):
    """Points for a place have no payer, and may be negative."""

    reason: str
    payer: int | None
    payee: int
    points: int


def scores_of(entries: list[Entry], size: int) -> list[int]:
    return [sum(e.points * ((e.payee == seat) - (e.payer == seat)) for e in entries) for seat in range(size)]


def instant_ledger(winner: int, kinds: list[str], size: int, rules: dict) -> list[Entry]:
    payment = rules["instant_win_payment"]
    if payment is None:
        return [Entry("instant_win", None, winner, rules["place_points"][str(size)][0])]
    if isinstance(payment, dict):
        payment = max(payment[kind] for kind in kinds)
    return [Entry("instant_win", seat, winner, payment) for seat in range(size) if seat != winner]


def twos_under(chopped: Combo, plays: list[Play], rules: dict) -> list[Play]:
    """The earlier plays of its round that add to a chopped play's value."""
    if not (rules["chop_counts_twos"] and is_twos(chopped)):
        return []
    return [play for play in plays[: [combo for _, combo in plays].index(chopped)] if is_twos(play[1])]


def _chops(chain: list[tuple], plays: list[Play], rules: dict) -> Iterator[Entry]:
    values = []
    for victim, chopped, chopper, _ in chain:
        under = [card for _, combo in twos_under(chopped, plays, rules) for card in combo.cards]
        values.append(chopped_price(chopped, rules) + price_of_twos(under, rules))
        last = len(values) == len(chain)
        owed = {
            "off": 0,
            "each_alone": values[-1],
            "each_pays": sum(values),
            "last_pays_all": sum(values) * last,
            "doubling": values[0] * 2 ** (len(values) - 1) * last,
        }
        yield Entry("chop", victim, chopper, owed[rules["chops"]])


def _outcome(hand: Hand) -> Iterator[Entry]:
    rules, places = hand.rules, hand.places()
    winner = places[0]
    last_three = hand.first_out is not None and hand.first_out.play.cards == (THREE_OF_SPADES,)
    times = rules["last_three_times"] if last_three else 1
    replaced = hand.frozen if rules["frozen_replaces_place"] else []
    blank = {place for i, seat in enumerate(places) if seat in replaced for place in (i, hand.size - 1 - i)}
    for place, seat in enumerate(places):
        if place not in blank:
            yield Entry("place", None, seat, rules["place_points"][str(hand.size)][place] * times)
    for seat in hand.around(winner)[:-1]:
        frozen = seat in hand.frozen
        if frozen:
            yield Entry("frozen", seat, winner, rules["frozen_payment"] * times)
        else:
            yield Entry("cards", seat, winner, rules["card_points"] * len(hand.held[seat]) * times)
        if rules["leftovers"] != "off":
            upward = rules["leftovers"] == "to_place_above" and seat in places and not frozen
            payee = places[places.index(seat) - 1] if upward else winner
            yield Entry("leftovers", seat, payee, leftover_price(hand.held[seat], rules))
        if last_three:
            yield Entry("last_three", seat, winner, rules["last_three_payment"])


def _paid_back(hand: Hand, outcome: list[Entry], blamed: int) -> Iterator[Entry]:
    for seat in hand.around(hand.top[0])[:-1]:
        if seat != blamed:
            paid = sum(entry.points for entry in outcome if entry.payer == seat)
            lost = sum(max(0, -entry.points) for entry in outcome if entry.reason == "place" and entry.payee == seat)
            yield Entry("blame", blamed, seat, paid + lost)


def ledger(hand: Hand) -> list[Entry]:
    entries = list(_outcome(hand))
    if blame := to_blame(hand):
        entries += list(_paid_back(hand, entries, blame[1]))
    entries += [Entry("leave", seat, hand.places()[0], hand.rules["leave_payment"]) for seat in hand.leavers]
    for chain, plays in zip(hand.chains, hand.rounds, strict=True):
        entries += _chops(chain, plays, hand.rules)
    return [entry for entry in entries if entry.points]
