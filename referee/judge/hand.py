"""Judges one hand: its deal, its moves and its claims."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field

from referee.evidence import InstantWinIgnored
from referee.game.cards import codes
from referee.game.log import Hand
from referee.game.pack import KnownPack
from referee.game.payments import scored_facts
from referee.game.table import Exit, Table
from referee.judge.claims import Case, claim_findings, places_agree
from referee.judge.deal import Deal, with_its_shuffled_cards
from referee.judge.facts import impossible_facts
from referee.judge.gaps.endings import played_out, stopped_early, won_at_the_deal
from referee.judge.gaps.outcomes import Outcomes
from referee.judge.gaps.replay import Filling, endings_unrecorded, replay
from referee.judge.gaps.settlement import Scores, Settlement, on_trust, settle
from referee.judge.instant import InstantWins, first_move
from referee.judge.ledger import named_ledger
from referee.judge.sitting import Before, Sitting
from referee.judge.witness import Witness
from referee.problem import pointer
from referee.report.parts import Data, Finding, HandResult, Unchecked, no_result, note

# What these cost, against a move from a known hand.
_COST_OF_A_HAND, _COST_OF_A_SIGHTING, _COST_OF_A_FACT = 30, 2, 15


@dataclass(slots=True)
class HandRuling:
    """`scores` is None for a hand that does not count. `tables` is set while it is in progress.

    `wins` has each (winner, won at the deal) that it may have had."""

    sitting: Sitting
    before: Before
    result: HandResult
    findings: list[Finding] = field(default_factory=list)
    gaps: list[Unchecked] = field(default_factory=list)
    notes: list[Data] = field(default_factory=list)
    scores: Scores | None = None
    tables: Sequence[Table] = ()
    wins: tuple[tuple[int, bool], ...] = ()


def judge_at_its_table(
    hand: Hand, number: int, sitting: Sitting, before: Before, may_be_in_progress: bool
) -> HandRuling:
    hand = with_its_shuffled_cards(hand, sitting) if hand.shuffle else hand
    return _Hearing(hand, number, sitting, before).rule(may_be_in_progress and not hand.claims_result)


class _Hearing:
    def __init__(self, hand: Hand, number: int, sitting: Sitting, before: Before) -> None:
        self.hand, self.number, self.sitting, self.before = hand, number, sitting, before
        self.names = sitting.names
        self.deal = Deal(hand, sitting, before)
        self.pack = self.deal.pack()
        self.played = any(move.play for move in hand.moves)
        self.ruling = HandRuling(sitting, before, no_result(list(filter(None, self.names))))

    def rule(self, in_progress: bool) -> HandRuling:
        hand = self.hand
        fillings = self._replay()
        wins = InstantWins(self.deal, self.pack)
        if self.deal.misdeal:
            told = {"no_extra_card": "extra_card", "other_seed": "shuffle"}
            key = next((told[each] for each in told if each in self.deal.misdeal), "deal" if hand.deal else "held")
            self._find("bad_deal", self.deal.misdeal, None, key)
        if wins.false_claim and hand.instant_win is not None:
            self._find("false_instant_win", wins.against(hand.instant_win), hand.instant_win, "instant_win")
        if hand.cancelled:
            self._report_moves(fillings, wins)
            self._cancel()
        elif wins.certain and not self.played:
            self._conclude(self._instant_cases(wins), wins)
        elif in_progress and not fillings[0].table.ended:
            self._report_moves(fillings, wins)
            self._leave_open(fillings)
        else:
            if not self.sitting.rules.finish_on_two:
                fillings += endings_unrecorded(fillings, len(hand.moves) + 1, self.sitting.passes_omitted)
            self._conclude([self._case(filling, wins) for filling in self._distinct(fillings)], wins)
        return self.ruling

    def _find(
        self, code: str, data: Mapping[str, object], seat: int | None, *path: object, move: int | None = None
    ) -> None:
        player = None if seat is None else self.names[seat]
        at = pointer("hands", self.number - 1, *path)
        self.ruling.findings.append(Finding(code, self.number, move, player, at, dict(data)))

    def _gap(self, code: str, move: int | None = None, **data: object) -> None:
        self.ruling.gaps.append(Unchecked(code, self.number, move, [self.number], data))

    def _replay(self) -> list[Filling]:
        moves, witness = self.hand.moves, Witness(self.deal)
        sightings = 0 if isinstance(self.pack, KnownPack) else len(moves)
        self.sitting.budget.spend(_COST_OF_A_HAND + len(moves) + _COST_OF_A_SIGHTING * sightings)
        fillings = replay(moves, self.deal.tables(self.pack), self.sitting, witness)
        if isinstance(self.pack, KnownPack):
            return fillings
        void = {number for number, (code, _) in fillings[0].faults.items() if code in ("hand_over", "player_out")}
        if not void:
            return fillings
        # Plays that change nothing must not count as sightings of their cards either.
        self.sitting.budget.spend(len(moves) + _COST_OF_A_SIGHTING * sightings)
        self.pack = self.deal.pack(skip=void)
        return replay(moves, self.deal.tables(self.pack), self.sitting, witness)

    def _distinct(self, fillings: list[Filling]) -> list[Filling]:
        """Without a move, who would have led makes no difference. Claims that fit a hand played out come first."""
        if len(fillings) == 1:
            return fillings
        if not self.hand.moves:
            return list({tuple(filling.table.cards_left): filling for filling in fillings}.values())
        pinned = self.hand.scores or len(self.hand.places) >= self.sitting.seats.size - 1
        return sorted(fillings, key=lambda filling: not filling.table.ended) if pinned else fillings

    def _settle(self, outcomes: Outcomes) -> Settlement:
        if self.sitting.rules.scoring == "as_written":
            return on_trust(self.hand.scores, self.sitting.seats.size)
        return settle(outcomes, self.hand.scores, self.hand.adjustments, self.sitting.budget)

    def _instant_cases(self, wins: InstantWins) -> list[Case]:
        leaders, opening = self.deal.lead()
        if opening is not None:
            leaders += [0] if opening == "anyone" else [seat for seat, _ in self.pack.lowest_holders()]
        cases, size, rules = [], self.sitting.seats.size, self.sitting.rules
        for winner in wins.winners(self.hand.places, leaders or [0]):
            outcomes = Outcomes([won_at_the_deal(winner, kind, size, rules) for kind in wins.paid_for(winner)])
            cases.append(Case(None, outcomes, places_agree(self.hand.places, [winner], ()), self._settle(outcomes)))
        return cases

    def _case(self, filling: Filling, wins: InstantWins) -> Case:
        hand, table, rules = self.hand, filling.table, self.sitting.rules
        claimed = hand.places[:1] if rules.hand_ends == "first_out" else hand.places
        agree = places_agree(claimed, table.places, table.gone("frozen"))
        budget, mid_hand = self.sitting.budget, self.before.mid_hand
        if table.ended:
            outcomes = played_out(table, hand, mid_hand, budget)
            return Case(filling, outcomes, agree, self._settle(outcomes))
        agree &= not claimed or table.places[0] is not None or table.holds(claimed[0])
        places, winners, facts = claimed if agree else [], [], hand.states_facts and hand.facts
        if not self.played and len(hand.places) <= 1 and not facts:
            # A false claim of an instant win is one slip: the scores that go with it are not a second.
            winners = [s for s in hand.places or table.seats.order if wins.may_hold(s) or s == hand.instant_win]
        instant_winners = tuple((seat, kind) for seat in winners for kind in wins.paid_for(seat))
        outcomes = stopped_early(table, hand, places, mid_hand, instant_winners, budget)
        if facts:
            budget.spend(_COST_OF_A_FACT * (1 + sum(map(len, hand.chops or ()))) + len(hand.moves))
            if impossible := next(impossible_facts(hand, table, places), None):
                return Case(filling, outcomes, agree, on_trust(hand.scores, table.seats.size), impossible)
        return Case(filling, outcomes, agree, self._settle(outcomes))

    def _report_moves(self, fillings: list[Filling], wins: InstantWins) -> None:
        hand, filling = self.hand, fillings[0]
        faults = filling.faults
        if wins.certain and self.played:
            holder = wins.named if wins.named is not None else next(iter(wins.held))
            ignored = InstantWinIgnored(
                holder=self.names[holder], kind=wins.held.get(holder), dealt=holder in hand.deal
            )
            faults = faults | {first_move(hand.moves): ("instant_win_ignored", ignored)}
        for move, (code, data) in sorted(faults.items()):
            self._find(code, data, hand.moves[move - 1].seat, "moves", move - 1, move=move)
        if self.sitting.steps:
            self.ruling.result.steps = filling.steps
        if hand.moves:
            self._report_card_gaps()
        if (
            filling.implied
            and all(other.implied for other in fillings)
            and any(move.kind in ("pass", "all_pass") for move in hand.moves)
        ):
            self._gap("pass_missing", min(filling.implied, len(hand.moves)))
        if self.deal.unusual:
            self._note_outs_not_shown(filling.table, faults)

    def _note_outs_not_shown(self, table: Table, faults: Container[int]) -> None:
        moves = self.hand.moves
        for number, each in enumerate(moves, 1):
            if each.out and number not in faults and table.exits.get(each.seat) != Exit("out", number):
                later = (move.play.size for move in moves[number:] if move.play and move.seat == each.seat)
                data = {"player": self.names[each.seat], "left": table.cards_left[each.seat] + sum(later)}
                self.ruling.notes.append(note("out_not_shown", self.number, number, **data))

    def _report_card_gaps(self) -> None:
        if not self.deal.is_revealed(self.pack):
            self._gap("deal_unknown")
        if not self.deal.exact:
            self._gap("suits_unknown")

    def _cancel(self) -> None:
        self.ruling.result.cancelled = True
        self.ruling.result.scores = {name: 0 for name in self.names if name is not None}

    def _leave_open(self, fillings: list[Filling]) -> None:
        places = fillings[0].table.places
        self.ruling.result.places = [self.names[seat] for seat in places[: places.index(None)] if seat is not None]
        self.ruling.tables = [filling.table for filling in fillings]
        if not self.hand.moves:
            self._report_card_gaps()

    def _conclude(self, cases: list[Case], wins: InstantWins) -> None:
        """Rule by the first case with the fewest faults. Any as good as it may still excuse what follows."""
        if len(cases) > 1:
            fewest = min([case.faults for case in cases])
            cases = [case for case in cases if case.faults == fewest]
        case, ruling, names = cases[0], self.ruling, self.names
        if case.filling is None:
            ruling.result.instant_win = names[case.outcomes.places[0]]
            self._report_card_gaps()
        else:
            self._report_moves([other.filling for other in cases if other.filling], wins)
            if not (case.filling.table.ended or self._has_only_written_scores()):
                self._report_moves_missing(case)
        if case.faults:
            ruling.findings += claim_findings(case, self.hand, self.number, names)
        ruling.scores = scores = case.settlement.scores
        ruling.wins = case.outcomes.wins
        for other in cases[1:]:
            ruling.scores = ruling.scores.or_else(other.settlement.scores)
            ruling.wins = tuple(dict.fromkeys(ruling.wins + other.outcomes.wins))
        ruling.result.places = [names[seat] for seat in case.outcomes.places]
        known = {name: score for name, score in zip(names, scores.shown, strict=True) if name and score is not None}
        ruling.result.scores = known if len(known) == self.sitting.named else None
        ruling.result.ledger = named_ledger(case.settlement.ledger, names)
        if self.hand.blamed is not None and "blamed" in scored_facts(self.sitting.rules):
            self._note_if_blameless(self.hand.blamed, case.outcomes)

    def _note_if_blameless(self, blamed: int, outcomes: Outcomes) -> None:
        if all(outcome.ending.blamed != blamed for outcome in outcomes.each):
            self.ruling.notes.append(note("facts_unscored", self.number, facts=["blamed"], player=self.names[blamed]))

    def _has_only_written_scores(self) -> bool:
        hand = self.hand
        return self.sitting.rules.scoring == "as_written" and bool(hand.scores) and not (hand.moves or hand.places)

    def _lacks_places(self, case: Case) -> bool:
        """The frozen have no order among themselves, and the last place follows from the others."""
        placed = {*case.outcomes.places}
        if not placed or self.sitting.rules.hand_ends == "first_out":
            return not placed
        frozen = set.intersection(*({*each.ending.frozen} for each in case.outcomes.each))
        return self.sitting.seats.size - len(placed | frozen) > (None not in case.settlement.scores.shown)

    def _report_moves_missing(self, case: Case) -> None:
        hand, rules = self.hand, self.sitting.rules
        wanted = []
        if self._lacks_places(case):
            wanted.append("places")
        if not hand.states_facts and {*scored_facts(rules)} - {"cards_left"}:
            wanted.append("facts")
        ending = case.outcomes.first.ending
        payers = [held for held in ending.losers_holdings if held.seat not in ending.frozen]
        if "cards_left" in scored_facts(rules) and any(held.cards.least != held.cards.most for held in payers):
            wanted.append("counts")
        self._gap("moves_missing", wanted=wanted)
        stated = [card for cards in (hand.left or {}).values() for card in cards]
        stated += [card for chain in hand.chops or () for move in chain if move.play for card in move.play.cards]
        if "2" in codes(stated):
            self._gap("suits_unknown")
