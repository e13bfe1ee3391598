"""A question about what a hand costs that is frozen or left with cards, or what one earns that wins at the deal."""

from itertools import pairwise

from referee.formats.notes.asked_hands import hand_in
from referee.formats.notes.cost_telling import PEOPLE, Telling, Unclear, among, person, too_many_twos
from referee.game.cards import HAND_SIZE
from referee.game.combinations import Play
from referee.judge.costs import LOSER, WINNER, Cost

_HOLDING = ("cards", "count", "a_card", "left", "frozen", "instant")
_MAY_BE_TOLD = {*PEOPLE, *_HOLDING, "victim", "winner", "wins", "owns", "of", "with", "apart"}


def cost_of_a_holding(telling: Telling) -> Cost:
    story, sides = telling.story_and_sides()
    winners = {person(term) for term, verb in pairwise(story) if verb.sense == "wins" and term.sense in PEOPLE}
    holders = {person(term) for term in story if term.sense in PEOPLE} - winners
    if len(holders) == 2 and "me" not in holders:
        holders.discard("other")
    if len(holders) > 1 or len(winners) > 1 or len(telling.all("wins")) > len(winners):
        raise Unclear
    if not {term.sense for term in story} <= _MAY_BE_TOLD:
        raise Unclear
    cost = _what_is_held(telling)
    seats = {LOSER: next(iter(holders), None), WINNER: next(iter(winners), None)}
    if cost.of == "instant_win":
        if winners:
            raise Unclear
        seats = {WINNER: seats[LOSER], LOSER: None}
    elif seats[WINNER] and not seats[LOSER] and not sides:
        raise Unclear
    sides = telling.implied(sides, list(seats.values()))
    asked = {side: _seat_of(who, side, seats, cost) for side, who in sides.items()}
    return among(cost, seats, {side: seat for side, seat in asked.items() if seat is not None})


def _what_is_held(telling: Telling) -> Cost:
    cards = tuple(term.cards for term in telling.all("cards") if term.cards)
    counts = [term.number or int(term.sense == "a_card") for term in telling.all("count", "a_card")]
    plays = [Play(each.examples[0]) for each in cards]
    frozen, instant = telling.all("frozen"), telling.all("instant")
    if instant and not (frozen or counts or telling.all("left")):
        named = telling.all("cards")
        hand = hand_in(telling.words, telling.style, named[0].start, named[-1].end) if named else None
        if hand or not cards:
            return Cost("instant_win", (hand,) if hand else ())
    held = sum(counts) + sum(play.size for play in plays)
    if instant or held >= HAND_SIZE + bool(frozen) or too_many_twos(plays):
        raise Unclear
    if frozen and not counts:
        return Cost("frozen", cards)
    if frozen or not held or len(counts) > (not cards) or not telling.all("left", "a_card"):
        raise Unclear
    return Cost("left", cards, count=counts[0] if counts else None)


def _seat_of(who: str, side: str, seats: dict[int, str | None], cost: Cost) -> int | None:
    """None for somebody who is paid, and need not be the winner."""
    if who in ("winner", "victim"):
        return WINNER if who == "winner" else LOSER
    same = [seat for seat, player in seats.items() if player == who]
    named = [seat for seat, player in seats.items() if who == "other" and player not in (None, "me")]
    if len(same or named) == 1:
        return (same or named)[0]
    seat = LOSER if side == "payer" else WINNER
    if named or seats[seat] or who == "chopper":
        raise Unclear
    if cost.of == "left" and side == "payee":
        return None
    seats[seat] = who
    return None if cost.of == "instant_win" else seat
