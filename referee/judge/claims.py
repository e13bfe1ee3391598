"""Checks what the table wrote down about one hand: its places and its scores."""

from collections.abc import Iterator, Sequence

from msgspec import to_builtins

from referee.evidence import WrongPlaces, WrongScore
from referee.game.log import Hand
from referee.game.records import Frozen
from referee.judge.facts import Impossible
from referee.judge.gaps.outcomes import UNBOUNDED, Outcomes
from referee.judge.gaps.replay import Filling
from referee.judge.gaps.settlement import Settlement
from referee.judge.ledger import named_ledger
from referee.problem import pointer
from referee.report.parts import Finding


class Case(Frozen):
    """One filling of a hand, followed to its end and set against the claims."""

    filling: Filling | None
    outcomes: Outcomes
    places_agree: bool
    settlement: Settlement
    impossible: Impossible | None = None

    @property
    def faults(self) -> int:
        return (not self.places_agree) + self.settlement.faults + (self.impossible is not None)


def places_agree(claimed: Sequence[int], places: Sequence[int | None], frozen: Sequence[int]) -> bool:
    """Whether claimed places fit those taken, where None is a place still free. The frozen may stand in any order."""
    if claimed == places:
        return True
    for named, seat in zip(claimed, places, strict=False):
        if named != seat and not (named not in places if seat is None else named in frozen and seat in frozen):
            return False
    return True


def claim_findings(case: Case, hand: Hand, number: int, names: list[str | None]) -> Iterator[Finding]:
    settlement, scores, here = case.settlement, case.settlement.scores, pointer("hands", number - 1)
    if fact := case.impossible:
        player = None if fact.seat is None else names[fact.seat]
        yield Finding("impossible_fact", number, None, player, here + pointer(*fact.path), dict(fact.data))
    if not case.places_agree:
        claimed, expected = ([names[seat] for seat in places] for places in (hand.places, case.outcomes.places))
        yield Finding(
            "wrong_places", number, None, None, here + "/places", dict(_exits(case, names)), claimed, expected
        )
    for seat in settlement.wrong:
        at, data = here + pointer("scores", names[seat]), dict(_working(case, seat, names))
        right = scores.least[seat] if scores.least[seat] == scores.most[seat] else None
        yield Finding("wrong_score", number, None, names[seat], at, data, hand.scores[seat], right)
    if settlement.impossible:
        written = [(names[seat], score) for seat, score in sorted(hand.scores.items())]
        together: WrongScore = {"impossible": settlement.impossible, "scores": written}
        total, right = sum(hand.scores.values()), scores.sum if settlement.impossible == "sum" else None
        yield Finding("wrong_score", number, None, None, here + "/scores", dict(together), total, right)


def _exits(case: Case, names: list[str | None]) -> WrongPlaces:
    if case.filling is None:
        return {"exits": [(names[case.outcomes.places[0]], "instant", 0)]}
    return {"exits": [(names[seat], exit.how, exit.move) for seat, exit in case.filling.table.exits.items()]}


def _working(case: Case, seat: int, names: list[str | None]) -> WrongScore:
    """The sum behind a player's score."""
    least, most = case.settlement.scores.least[seat], case.settlement.scores.most[seat]
    if least != most:
        return {"least": least if least > -UNBOUNDED // 2 else None, "most": most if most < UNBOUNDED // 2 else None}
    entries = [entry for entry in case.settlement.ledger if seat in (entry.payer, entry.payee)]
    ending, places = case.outcomes.first.ending, case.outcomes.places
    return {
        "entries": to_builtins(named_ledger(entries, names)),
        "place": places.index(seat) + 1 if seat in places else None,
        "size": ending.size,
        "frozen": [names[frozen] for frozen in ending.frozen] if len(case.outcomes.each) == 1 else [],
    }
