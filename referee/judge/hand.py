"""Judges one hand: its deal, its moves and its claims."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, count
from operator import attrgetter
from typing import Any

from referee.game.cards import codes
from referee.game.log import Hand
from referee.game.pack import KnownPack
from referee.game.payments import scored_facts
from referee.game.table import Table
from referee.judge.claims import Case, claim_findings, named_ledger, places_agree
from referee.judge.deal import Deal
from referee.judge.evidence import Witness
from referee.judge.gaps.endings import played_out, stopped_early, won_at_the_deal
from referee.judge.gaps.replay import Filling, endings_unrecorded, replay
from referee.judge.gaps.settlement import settle
from referee.judge.instant import InstantWins, first_move
from referee.judge.setting import Before, Setting
from referee.problem import pointer
from referee.report import Data, Finding, HandResult, Unchecked

_PLAY, _MARKED_OUT, _FAULTS = attrgetter("play"), attrgetter("out"), attrgetter("faults")


@dataclass(slots=True)
class HandRuling:
    """`scores`, `least` and `most` are empty for a hand that does not count.

    `tables` is set while it is in progress."""

    before: Before
    after: Before
    result: HandResult
    findings: list[Finding] = field(default_factory=list)
    gaps: list[Unchecked] = field(default_factory=list)
    notes: list[Data] = field(default_factory=list)
    scores: Sequence[int | None] = ()
    least: Sequence[int] = ()
    most: Sequence[int] = ()
    tables: Sequence[Table] = ()


def judge_hand(hand: Hand, number: int, setting: Setting, before: Before, may_be_in_progress: bool) -> HandRuling:
    return _Hearing(hand, number, setting, before).rule(may_be_in_progress and not hand.claims_result)


class _Hearing:
    def __init__(self, hand: Hand, number: int, setting: Setting, before: Before) -> None:
        self.hand, self.number, self.setting, self.before = hand, number, setting, before
        self.names = setting.names
        self.deal = Deal(hand, setting, before)
        self.pack = self.deal.pack()
        self.played = any(map(_PLAY, hand.moves))
        self.ruling = HandRuling(before, before, HandResult([], None, steps=[] if setting.steps else None))

    def rule(self, in_progress: bool) -> HandRuling:
        hand = self.hand
        fillings = self._replay()
        wins = InstantWins(hand, self.pack, self.setting, self.before)
        if self.deal.misdeal:
            self._find("bad_deal", self.deal.misdeal, None, "deal" if hand.deal else "held")
        if wins.false_claim:
            data = {"kinds": list(wins.kinds), "mid_hand": self.before.mid_hand}
            self._find("false_instant_win", data, hand.instant_win, "instant_win")
        if hand.cancelled:
            self._report_moves(fillings, wins)
            self._cancel()
        elif wins.certain and not self.played:
            self._conclude(self._instant_cases(wins), wins)
        elif in_progress and not fillings[0].table.ended:
            self._report_moves(fillings, wins)
            self._leave_open(fillings)
        else:
            if not self.setting.rules.finish_on_two:
                fillings += endings_unrecorded(fillings, len(hand.moves) + 1, self.setting.passes_omitted)
            self._conclude([self._case(filling, wins) for filling in self._distinct(fillings)], wins)
        return self.ruling

    def _find(self, code: str, data: Data, seat: int | None, *path: object, move: int | None = None) -> None:
        player = None if seat is None else self.names[seat]
        at = pointer("hands", self.number - 1, *path)
        self.ruling.findings.append(Finding(code, self.number, move, player, at, data))

    def _gap(self, code: str, move: int | None = None, **data: object) -> None:
        self.ruling.gaps.append(Unchecked(code, self.number, move, [self.number], data))

    def _replay(self) -> list[Filling]:
        moves, witness = self.hand.moves, Witness(self.deal)
        fillings = replay(moves, self.deal.tables(self.pack), self.setting, witness)
        if isinstance(self.pack, KnownPack):
            return fillings
        void = {number for number, (code, _) in fillings[0].faults.items() if code in ("hand_over", "player_out")}
        if not void:
            return fillings
        # Plays that change nothing must not count as sightings of their cards either.
        self.pack = self.deal.pack(skip=void)
        return replay(moves, self.deal.tables(self.pack), self.setting, witness)

    def _distinct(self, fillings: list[Filling]) -> list[Filling]:
        """Without a move, who would have led makes no difference. Claims that fit a hand played out come first."""
        if len(fillings) == 1 or not self.hand.moves:
            return fillings[:1]
        pinned = self.hand.scores or len(self.hand.places) >= self.setting.seats.size - 1
        return sorted(fillings, key=lambda filling: not filling.table.ended) if pinned else fillings

    def _instant_cases(self, wins: InstantWins) -> list[Case]:
        leaders, opening = self.deal.lead()
        if opening is not None:
            leaders += [0] if opening == "anyone" else [seat for seat, _ in self.pack.lowest_holders()]
        cases = []
        for winner in wins.winners(self.hand.places, leaders or [0]):
            outcomes = [won_at_the_deal(winner, self.setting.seats.size, self.setting.rules)]
            settlement = settle(outcomes, self.hand.scores, self.hand.adjustments)
            cases.append(Case(None, outcomes, places_agree(self.hand.places, [winner], ()), settlement))
        return cases

    def _case(self, filling: Filling, wins: InstantWins) -> Case:
        hand, table, rules = self.hand, filling.table, self.setting.rules
        claimed = hand.places[:1] if rules.hand_ends == "first_out" else hand.places
        agree = places_agree(claimed, table.places, table.gone("frozen"))
        if table.ended:
            outcomes = [played_out(table, self.before.mid_hand)]
        else:
            agree &= not claimed or table.places[0] is not None or table.holds(claimed[0])
            outcomes = list(stopped_early(table, hand, claimed if agree else (), self.before.mid_hand))
            if not self.played and len(hand.places) <= 1 and not any(hand.facts):
                # A false claim of an instant win is one slip: the scores that go with it are not a second.
                winners = [s for s in hand.places or table.seats.order if wins.may_hold(s) or s == hand.instant_win]
                outcomes += [won_at_the_deal(seat, table.seats.size, rules) for seat in winners]
        return Case(filling, outcomes, agree, settle(outcomes, hand.scores, hand.adjustments))

    def _report_moves(self, fillings: list[Filling], wins: InstantWins) -> None:
        hand, filling = self.hand, fillings[0]
        faults = filling.faults
        if wins.certain and self.played:
            holder = wins.named if wins.named is not None else next(iter(wins.held))
            data = {"holder": self.names[holder], "kind": wins.held.get(holder), "dealt": holder in hand.deal}
            faults = faults | {first_move(hand.moves): ("instant_win_ignored", data)}
        for move, (code, data) in sorted(faults.items()):
            self._find(code, data, hand.moves[move - 1].seat, "moves", move - 1, move=move)
        if self.setting.steps:
            self.ruling.result.steps = filling.steps
        if hand.moves:
            self._report_card_gaps()
        if (
            filling.implied
            and all(other.implied for other in fillings)
            and any(move.kind in ("pass", "all_pass") for move in hand.moves)
        ):
            self._gap("pass_missing", min(filling.implied, len(hand.moves)))
        for move in compress(count(1), map(_MARKED_OUT, hand.moves)):
            seat = hand.moves[move - 1].seat
            if move not in faults and filling.table.exits.get(seat) != ("out", move):
                data = {"player": self.names[seat]}
                self.ruling.notes.append({"code": "out_not_shown", "hand": self.number, "move": move, "data": data})

    def _report_card_gaps(self) -> None:
        if not self.deal.is_revealed(self.pack):
            self._gap("deal_unknown")
        if not self.deal.exact:
            self._gap("suits_unknown")

    def _cancel(self) -> None:
        self.ruling.result.cancelled = True
        self.ruling.result.scores = {name: 0 for name in self.names if name is not None}
        if (start := self.before.start) and start.mid_hand:
            self.ruling.after = Before(start=replace(start, leader=None, mid_hand=False, out=[]))

    def _leave_open(self, fillings: list[Filling]) -> None:
        places = fillings[0].table.places
        self.ruling.result.places = [self.names[seat] for seat in places[: places.index(None)] if seat is not None]
        self.ruling.tables = [filling.table for filling in fillings]
        if not self.hand.moves:
            self._report_card_gaps()

    def _conclude(self, cases: list[Case], wins: InstantWins) -> None:
        """Rule by the first case with the fewest faults. Any as good as it may still excuse what follows."""
        fewest = min(map(_FAULTS, cases))
        cases = [case for case in cases if case.faults == fewest]
        case, ruling, names = cases[0], self.ruling, self.names
        if case.filling is None:
            ruling.result.instant_win = names[case.places[0]]
            self._report_card_gaps()
        else:
            self._report_moves([other.filling for other in cases if other.filling], wins)
            if not case.filling.table.ended:
                self._report_moves_missing(case)
        if fewest:
            ruling.findings += claim_findings(case, self.hand, self.number, names)
        settled = case.settlement
        ruling.scores, ruling.least, ruling.most = settled.scores, settled.least, settled.most
        for other in cases[1:]:
            ruling.least = list(map(min, ruling.least, other.settlement.least))
            ruling.most = list(map(max, ruling.most, other.settlement.most))
        wins_possible = {(o.ending.places[0], o.ending.instant): None for other in cases for o in other.outcomes}
        ruling.after = Before(tuple(wins_possible))
        ruling.result.places = list(map(names.__getitem__, case.places))
        scores: dict[Any, Any] = dict(zip(names, settled.scores, strict=True))
        scores.pop(None, None)
        ruling.result.scores = None if None in scores.values() else scores
        ruling.result.ledger = named_ledger(settled.ledger, names)

    def _report_moves_missing(self, case: Case) -> None:
        hand, rules = self.hand, self.setting.rules
        wanted = []
        if len(case.places) < (1 if rules.hand_ends == "first_out" else self.setting.seats.size):
            wanted.append("places")
        if not hand.states_facts and {*scored_facts(rules)} - {"cards_left"}:
            wanted.append("facts")
        ending = case.outcomes[0].ending
        payers = [held for held in ending.losers_holdings if held.seat not in ending.frozen]
        if "cards_left" in scored_facts(rules) and any(held.cards.least != held.cards.most for held in payers):
            wanted.append("counts")
        self._gap("moves_missing", wanted=wanted)
        stated = [card for cards in (hand.left or {}).values() for card in cards]
        stated += [card for chain in hand.chops or () for move in chain if move.play for card in move.play.cards]
        if "2" in codes(stated):
            self._gap("suits_unknown")
