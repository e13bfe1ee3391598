"""The ways in which a hand may have ended, given how far its moves go."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from msgspec.structs import replace

from referee.game.cards import Card
from referee.game.combinations import is_chop
from referee.game.ending import Ending, Holding
from referee.game.log import Hand, Move
from referee.game.payments import scored_facts
from referee.game.prices import Bounds, leftover_value
from referee.game.ruleset import TWO_KINDS, Ruleset
from referee.game.seats import group, members
from referee.game.table import Chop, Table
from referee.judge.budget import Budget
from referee.judge.facts import frozen_on_a_sheet
from referee.judge.gaps.going_out import GoingOut, going_out
from referee.judge.gaps.outcomes import Outcome, Outcomes

InstantWinners = tuple[tuple[int, str | None], ...]
_COST_OF_AN_OUTCOME = 25


def _holding(table: Table, seat: int, count: Bounds, sure: Sequence[Card], maybe: Sequence[Card]) -> Holding:
    if "left" not in scored_facts(table.rules):
        return Holding(seat, count, Bounds(0, 0))
    return Holding(seat, count, *leftover_value(sure, maybe, count.most, table.rules))


def _held_at_the_end(table: Table, seat: int) -> Holding:
    count = table.cards_left[seat]
    return _holding(table, seat, Bounds(1 if table.uncounted >> seat & 1 else count, count), *table.pack.held(seat))


def _holders_that_pay(table: Table) -> list[int]:
    if {"left", "cards_left"}.isdisjoint(scored_facts(table.rules)):
        return []
    return [seat for seat, count in enumerate(table.cards_left) if count]


def _may_chop(rules: Ruleset, players: int) -> int:
    return players if "chops" in scored_facts(rules) and rules.bombs else 0


def played_out(table: Table, hand: Hand, mid_hand: bool, budget: Budget) -> Outcomes:
    rules, size = table.rules, table.seats.size
    places = tuple([seat for seat in table.places if seat is not None])
    leavers = tuple(table.gone("left")) if rules.leave_payment else ()
    may_have_left = _may_have_left_before(table, hand) if mid_hand else []
    if not (scored_facts(rules) or leavers or may_have_left):
        return _by_places_alone(size, places, rules)
    holdings = tuple([_held_at_the_end(table, seat) for seat in _holders_that_pay(table)])
    unseen = _may_chop(rules, table.seats.everyone if mid_hand else 0)
    frozen = tuple(sorted(table.gone("frozen")))
    ending = Ending(size, places, False, frozen, table.chops, holdings, unseen, leavers=leavers)
    endings = (
        [replace(ending, leavers=leavers + more) for more in _subsets(may_have_left)] if may_have_left else [ending]
    )
    if not {"last_play", "blamed"}.isdisjoint(scored_facts(rules)):
        ways = going_out(table, hand, budget)
        endings = [each for ending in endings for each in ways.endings(ending, rules)]
    return Outcomes([Outcome(each, rules) for each in endings])


def _may_have_left_before(table: Table, hand: Hand) -> list[int]:
    """Before a log that begins in mid-hand."""
    seen = {move.seat for move in hand.moves if move.kind != "pass"} | {*table.gone("out")}
    return [seat for seat in table.seats.order if seat not in seen] if _leaving_is_supposed(table, hand) else []


def _leaving_is_supposed(table: Table, hand: Hand) -> bool:
    """In moves that the log lacks, and only to account for a written score."""
    return bool(table.rules.leave_payment and hand.scores)


@lru_cache(maxsize=1024)
def _by_places_alone(size: int, places: tuple[int, ...], rules: Ruleset) -> Outcomes:
    return Outcomes([Outcome(Ending(size, places), rules)])


def won_at_the_deal(winner: int, kind: str | None, size: int, rules: Ruleset) -> Outcome:
    return Outcome(Ending(size, (winner,), instant=True, kind=kind), rules)


class _Unfinished(NamedTuple):
    """`ending` lacks its places: None marks each that the `holders` have yet to take."""

    ending: Ending
    places: tuple[int | None, ...]
    holders: int
    may_freeze: int
    may_leave: int
    going_out: GoingOut


def stopped_early(
    table: Table, hand: Hand, claimed: Sequence[int], mid_hand: bool, instant_winners: InstantWinners, budget: Budget
) -> Outcomes:
    """Every way of finishing the hand that keeps the `claimed` places and the facts that a score sheet states."""

    def work_out() -> Outcomes:
        outcomes = _outcomes(_unfinished(table, hand, claimed, mid_hand, budget), instant_winners, table.rules)
        budget.spend(_COST_OF_AN_OUTCOME * len(outcomes.each))
        return outcomes

    if hand.shows_cards or hand.states_facts or mid_hand:
        return work_out()
    key = (table.rules, table.seats, tuple(claimed), instant_winners, _may_leave(table, hand), *table.cards_left)
    return budget.once(key, work_out)


def _may_leave(table: Table, hand: Hand) -> int:
    return table.holders if _leaving_is_supposed(table, hand) and not hand.states_facts else 0


def _unfinished(table: Table, hand: Hand, claimed: Sequence[int], mid_hand: bool, budget: Budget) -> _Unfinished:
    rules = table.rules
    places = [*claimed, *table.places[len(claimed) :]][: 1 if rules.hand_ends == "first_out" else None]
    frozen = set(table.gone("frozen"))
    freezing = "frozen" in scored_facts(rules)
    holdings = tuple(_held_unseen(table, hand, seat) for seat in _holders_that_pay(table))
    if hand.states_facts:
        frozen.update(frozen_on_a_sheet(hand, table) if freezing else ())
        chops, choppers, may_freeze = _stated_chops(table, hand), 0, 0
    else:
        in_round = [seat for chop in table.chops if chop.round == table.round for seat in (chop.victim, chop.chopper)]
        chops = table.chops
        choppers = table.seats.everyone if mid_hand else table.holders | group([table.owner, *in_round])
        may_freeze = table.holders & ~table.have_played if freezing and table.places[0] is None else 0
    unseen, leavers = _may_chop(rules, choppers), tuple(table.gone("left"))
    ending = Ending(table.seats.size, (), False, tuple(sorted(frozen)), chops, holdings, unseen, leavers=leavers)
    return _Unfinished(
        ending, tuple(places), table.holders, may_freeze, _may_leave(table, hand), going_out(table, hand, budget)
    )


def _held_unseen(table: Table, hand: Hand, seat: int) -> Holding:
    holding = _held_at_the_end(table, seat) if not table.holds(seat) else None
    count = holding.cards if holding else Bounds(0, table.cards_left[seat])
    if hand.cards_left and seat in hand.cards_left:
        count = Bounds(hand.cards_left[seat], hand.cards_left[seat])
    if hand.states_facts:
        left = sorted((hand.left or {}).get(seat, ()))
        return _holding(table, seat, Bounds(max(count.least, min(len(left), count.most)), count.most), left, ())
    sure, maybe = table.pack.held(seat)
    return holding or _holding(table, seat, count, (), sure + maybe)


def _twos_under(chain: list[Move]) -> tuple[Card, ...]:
    """Under the last of these plays, if it is twos."""
    plays = [move.play for move in chain if move.play]
    if plays[-1].kind not in TWO_KINDS:
        return ()
    return tuple(card for play in plays[:-1] if play.kind in TWO_KINDS for card in play.cards)


def _stated_chops(table: Table, hand: Hand) -> tuple[Chop, ...]:
    stated = [
        Chop(-chain, victim.seat, chopper.seat, victim.play, None, _twos_under(plays[: place + 1]))
        for chain, plays in enumerate(hand.chops or (), 1)
        for place, (victim, chopper) in enumerate(pairwise(plays))
        if victim.play and chopper.play and is_chop(chopper.play, victim.play, table.rules)
    ]
    written = {(chop.victim, chop.chopper, chop.chopped.top_rank) for chop in stated}
    played = [chop for chop in table.chops if (chop.victim, chop.chopper, chop.chopped.top_rank) not in written]
    return *played, *stated


def _finishing_orders(hand: _Unfinished) -> list[tuple[int, ...]]:
    unplaced = [seat for seat in members(hand.holders) if seat not in hand.places]
    orders = []
    for order in permutations(unplaced, hand.places.count(None)):
        rest = iter(order)
        orders.append(tuple(next(rest) if seat is None else seat for seat in hand.places))
    # The frozen take the worst free places.
    depths = [sum(order.index(seat) if seat in order else 9 for seat in hand.ending.frozen) for order in orders]
    return [order for order, depth in zip(orders, depths, strict=True) if depth == max(depths)]


def _subsets(seats: list[int]) -> Iterator[tuple[int, ...]]:
    for size in range(len(seats) + 1):
        yield from combinations(seats, size)


@lru_cache(maxsize=128)
def _outcomes(hand: _Unfinished, instant_winners: InstantWinners, rules: Ruleset) -> Outcomes:
    outcomes = []
    for places in _finishing_orders(hand):
        winner = places[0]
        # Any loser may have left with cards in hand; these surely did not play out.
        keep_cards = hand.holders if rules.hand_ends == "first_out" else 1 << places[-1]
        holdings = tuple(
            replace(held, cards=Bounds(min(1, held.cards.most), held.cards.most))
            if keep_cards >> held.seat & 1 and not held.cards.least
            else held
            for held in hand.ending.holdings
        )
        stated = tuple(seat for seat in hand.ending.frozen if seat != winner)
        for frozen in _subsets([seat for seat in members(hand.may_freeze) if seat != winner]):
            ending = replace(hand.ending, places=places, frozen=stated + frozen, holdings=holdings)
            for left in _subsets([seat for seat in members(hand.may_leave) if seat != winner and seat not in frozen]):
                endings = hand.going_out.endings(replace(ending, leavers=ending.leavers + left), rules)
                outcomes += [Outcome(each, rules) for each in endings]
    return Outcomes(outcomes + [won_at_the_deal(*win, hand.ending.size, rules) for win in instant_winners])
