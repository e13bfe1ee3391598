"""How the winner may have gone out: on the 3♠ or not, and through whose fault."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from referee.game.cards import ANY_SUIT, BIT, THREE_OF_SPADES, Card, may_be, rank_of
from referee.game.combinations import Play, flaw
from referee.game.ending import Ending
from referee.game.legal_plays import strongest_in
from referee.game.log import Hand
from referee.game.payments import scored_facts
from referee.game.ruleset import Ruleset
from referee.game.table import Table, WinningPlay
from referee.judge.budget import Budget
from referee.judge.one_play import ruling_on

Culprits = tuple[int | None, ...]
_COST_OF_A_PLAY, _COST_OF_A_RULING = 3, 12


class GoingOut(NamedTuple):
    """What a hand shows of it. Where there are no `culprits`, the moves do not reach the winner's last play."""

    on_the_three: tuple[bool, ...] = (False,)
    culprits: Culprits = (None,)
    may_be_fed: bool = True
    believed: int | None = None
    blames_all_that_apply: bool = False

    def endings(self, ending: Ending, rules: Ruleset) -> Iterator[Ending]:
        culprits = self.culprits or self._unseen_culprits(ending, rules)
        if len(culprits) > 1 and self.believed not in (None, ending.winner):
            culprits = (self.believed,)
        elif len(culprits) > 1 and self.blames_all_that_apply:
            culprits = (None,)
        for on_the_three in self.on_the_three:
            yield from (replace(ending, on_the_three=on_the_three, blamed=culprit) for culprit in culprits)

    def _unseen_culprits(self, ending: Ending, rules: Ruleset) -> Culprits:
        losers = [seat for seat in range(ending.size) if seat != ending.winner]
        kind = "frozen" if len(ending.frozen) == len(losers) else "feeding" if self.may_be_fed else None
        return (None, *losers) if kind in rules.blame else (None,)


def going_out(table: Table, hand: Hand, budget: Budget) -> GoingOut:
    scored, winning = scored_facts(table.rules), table.winning
    if table.ended and winning is None and not table.gone("out"):
        return GoingOut()
    last = winning.play.cards if winning else hand.last_play
    threes: tuple[bool, ...] = (False,)
    if "last_play" in scored:
        threes = _is_the_three(last) if last or hand.states_facts else (False, True)
        threes = _is_the_three(hand.last_play) if len(threes) > 1 and hand.last_play else threes
    if "blamed" not in scored:
        return GoingOut(threes)
    culprits = _culprits(table, hand, winning, budget) if winning else ()
    may_be_fed = not last or (len(last) == 1 and last[0] != THREE_OF_SPADES)
    return GoingOut(threes, culprits, may_be_fed, hand.blamed, hand.states_facts and not winning)


def _is_the_three(cards: tuple[Card, ...] | None) -> tuple[bool, ...]:
    if not cards or len(cards) > 1 or not may_be(cards[0], THREE_OF_SPADES):
        return (False,)
    return (True,) if cards[0] == THREE_OF_SPADES else (False, True)


def _culprits(table: Table, hand: Hand, winning: WinningPlay, budget: Budget) -> Culprits:
    """Each who may be to blame, by the moves and the known cards. None is nobody."""
    if len(table.gone("frozen")) == table.seats.size - 1:
        return _who_let_them_run(table, hand, winning, budget) if "frozen" in table.rules.blame else (None,)
    on = winning.on
    if "feeding" not in table.rules.blame or on is None or on.size > 1 or winning.play.size > 1:
        return (None,)
    sure, maybe = table.pack.held(winning.feeder)
    later = [move.play for move in hand.moves[winning.move :] if move.seat == winning.feeder]
    kept = [*sure, *(card for play in later if play for card in play.cards)]
    if any(not _may_be_higher(on.cards[0], card) for card in kept if card != on.cards[0] or not BIT[card]):
        return (winning.feeder,)
    unseen = maybe if table.cards_left[winning.feeder] > len(sure) else ()
    return (None, winning.feeder) if any(_may_be_higher(card, on.cards[0]) for card in (*kept, *unseen)) else (None,)


def _may_be_higher(card: Card, other: Card) -> bool:
    if rank_of(card) != rank_of(other):
        return rank_of(card) > rank_of(other)
    return (card & ANY_SUIT).bit_length() > (other & -other).bit_length()


def _who_let_them_run(table: Table, hand: Hand, winning: WinningPlay, budget: Budget) -> Culprits:
    winner, rules = hand.moves[winning.move - 1].seat, table.rules
    plays = [move.play for move in hand.moves[: winning.move - 1] if move.play and move.seat == winner]
    held = {seat: table.pack.held(seat) for seat in table.seats.after(winner)[:-1]}
    unsure: dict[int, None] = {}
    for play in (each for each in plays if not flaw(each, rules)):
        for seat, (sure, maybe) in held.items():
            rulings = _answers(sure, play, rules, budget)
            if True in rulings:
                return tuple(unsure | {seat: None})
            if maybe or None in rulings or (rules.matching == "northern" and not all(map(BIT.get, sure))):
                unsure[seat] = None
    return None, *unsure


@lru_cache(maxsize=64)
def _plays_in(cards: tuple[Card, ...]) -> list[Play]:
    return [Play(each) for each in strongest_in(cards)]


def _answers(cards: Sequence[Card], top: Play, rules: Ruleset, budget: Budget) -> set[bool | None]:
    """Whether each of the likely plays among these cards beats `top`; None where suits that are not given decide."""
    plays = _plays_in(tuple(cards))
    likely = [p for p in plays if p.kind in rules.bombs or (p.size == top.size and p.top_rank >= top.top_rank)]
    budget.spend(_COST_OF_A_PLAY * len(plays) + _COST_OF_A_RULING * len(likely))
    return {ruling_on(play, top, rules, False, True).legal for play in likely}
