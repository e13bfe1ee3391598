"""Checks what the table wrote down about one hand: its places and its scores."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.game.cards import codes
from referee.game.ending import Entry
from referee.game.log import Hand
from referee.judge.gaps.endings import UNBOUNDED, Outcome
from referee.judge.gaps.replay import Filling
from referee.judge.gaps.settlement import Settlement
from referee.problem import pointer
from referee.report import Data, Finding, LedgerEntry


@dataclass(slots=True)
class Case:
    """One filling of a hand, followed to its end and set against the claims."""

    filling: Filling | None
    outcomes: Sequence[Outcome]
    places_agree: bool
    settlement: Settlement

    @property
    def faults(self) -> int:
        return (not self.places_agree) + self.settlement.faults

    @property
    def places(self) -> tuple[int, ...]:
        """From first, as far as every outcome agrees."""
        places = self.outcomes[0].ending.places
        for other in self.outcomes[1:]:
            while other.ending.places[: len(places)] != places:
                places = places[:-1]
        return places


def places_agree(claimed: Sequence[int], places: Sequence[int | None], frozen: Sequence[int]) -> bool:
    """Whether claimed places fit those taken, where None is a place still free. The frozen may stand in any order."""
    if claimed == places:
        return True
    for named, seat in zip(claimed, places, strict=False):
        if named != seat and not (named not in places if seat is None else named in frozen and seat in frozen):
            return False
    return True


def named_ledger(entries: list[Entry], names: list[str | None]) -> list[LedgerEntry]:
    return [
        LedgerEntry(
            reason,
            None if payer is None else names[payer],
            None if payee is None else names[payee],
            points,
            move,
            codes(cards) if cards else None,
            count,
            note,
        )
        for reason, payer, payee, points, _, move, cards, count, note in entries
        if (payee is not None and names[payee] is not None) or (payer is not None and names[payer] is not None)
    ]


def claim_findings(case: Case, hand: Hand, number: int, names: list[str | None]) -> list[Finding]:
    findings = []
    settlement = case.settlement
    if not case.places_agree:
        at = pointer("hands", number - 1, "places")
        claimed, expected = ([names[seat] for seat in places] for places in (hand.places, case.places))
        findings.append(Finding("wrong_places", number, None, None, at, _exits(case, names), claimed, expected))
    for seat in settlement.wrong:
        at = pointer("hands", number - 1, "scores", names[seat])
        data = _working(case, seat, names)
        right = settlement.least[seat] if settlement.least[seat] == settlement.most[seat] else None
        findings.append(Finding("wrong_score", number, None, names[seat], at, data, hand.scores[seat], right))
    if settlement.total is not None:
        least, most = settlement.total
        data = {
            "impossible": settlement.impossible,
            "scores": [[names[seat], score] for seat, score in sorted(hand.scores.items())],
        }
        at, total = pointer("hands", number - 1, "scores"), sum(hand.scores.values())
        right = least if least == most and settlement.impossible == "sum" else None
        findings.append(Finding("wrong_score", number, None, None, at, data, total, right))
    return findings


def _exits(case: Case, names: list[str | None]) -> Data:
    if case.filling is None:
        return {"exits": [[names[case.places[0]], "instant", 0]]}
    return {"exits": [[names[seat], *exit] for seat, exit in case.filling.table.exits.items()]}


def _working(case: Case, seat: int, names: list[str | None]) -> Data:
    """The sum behind a player's score."""
    least, most = case.settlement.least[seat], case.settlement.most[seat]
    if least != most:
        return {"least": least if least > -UNBOUNDED // 2 else None, "most": most if most < UNBOUNDED // 2 else None}
    entries = [entry for entry in case.settlement.ledger if seat in (entry.payer, entry.payee)]
    ending = case.outcomes[0].ending
    return {
        "entries": [entry._data() for entry in named_ledger(entries, names)],
        "place": case.places.index(seat) + 1 if seat in case.places else None,
        "size": ending.size,
        "frozen": [names[frozen] for frozen in ending.frozen] if len(case.outcomes) == 1 else [],
    }
