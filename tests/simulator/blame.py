"""Đền: who answers for a hand."""

from tests.simulator.hand import Hand
from tests.simulator.rules import combos, objection


def _let_everyone_freeze(hand: Hand) -> int | None:
    if len(hand.frozen) < hand.size - 1:
        return None
    others = hand.around(hand.top[0])[:-1]
    held = {seat: combos(hand.deal[seat], hand.rules) for seat in others}
    for play in [combo for plays in hand.rounds for _, combo in plays][:-1]:
        for seat in others:
            if any(not objection(combo, play, hand.rules) for combo in held[seat]):
                return seat
    return None


def _fed_the_winner(hand: Hand) -> int | None:
    play, answered, held = hand.first_out
    if not answered or not held:
        return None
    seat, fed = answered
    nearest = [other for other in hand.around(hand.top[0]) if other in held][-1]
    return seat if play.kind == fed.kind == "single" and seat == nearest and max(held[seat]) > fed.cards[0] else None


def to_blame(hand: Hand) -> tuple[str, int] | None:
    for kind, find in (("frozen", _let_everyone_freeze), ("feeding", _fed_the_winner)):
        if hand.first_out and kind in hand.rules["blame"] and (seat := find(hand)) is not None:
            return kind, seat
    return None
