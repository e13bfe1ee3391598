"""Puts a ruling together as a report."""

from typing import NamedTuple, get_args

from referee import limits
from referee.game.log import Log
from referee.game.payments import Fact, scored_facts
from referee.judge.budget import Budget, OutOfBudget
from referee.judge.hand import HandRuling, judge_hand
from referee.judge.match import Match
from referee.judge.position import position
from referee.judge.seatings import Ruling
from referee.report import Data, HandResult, Report, Unchecked


class Steps(NamedTuple):
    """So many hands are given their steps. With no `first`, they start at the first faulty move's hand."""

    first: int | None = 1
    hands: int = limits.HANDS


def _unchecked(log: Log, match: Match, hands: list[HandRuling]) -> list[Unchecked]:
    """One entry for each kind of gap, however many hands have it."""
    gaps: dict[str, Unchecked] = {}
    if match.number < len(log.hands):
        rest = list(range(match.number + 1, len(log.hands) + 1))
        gaps["not_reached"] = Unchecked("not_reached", rest[0], None, rest)
    if log.seating == "unknown":
        order = [match.sitting.names[seat] for seat in match.sitting.seats.order]
        gaps["seating_unknown"] = Unchecked("seating_unknown", data={"order": order})
    if log.start is not None:
        data = {"mid_hand": log.start.mid_hand, "totals": log.start.totals is not None}
        gaps["start_unknown"] = Unchecked("start_unknown", data=data)
    for hand in hands:
        for gap in hand.gaps:
            first = gaps.setdefault(gap.code, gap)
            if gap.hands[0] != first.hands[-1]:
                first.hands += gap.hands
            if gap.code == "moves_missing":
                first.data["wanted"] = list(dict.fromkeys(first.data["wanted"] + gap.data["wanted"]))
    return list(gaps.values())


def _note(code: str, hand: int | None, **data: object) -> Data:
    return {"code": code, "hand": hand, "move": None, "data": data}


def _notes(log: Log, match: Match, hands: list[HandRuling]) -> list[Data]:
    notes = [note for hand in hands for note in hand.notes][: limits.LISTED]
    sheets = [hand for hand in log.hands if hand.states_facts]
    unscored = [fact for fact in get_args(Fact) if fact not in scored_facts(match.sitting.rules)] if sheets else []
    if facts := [fact for fact in unscored if any(getattr(hand, fact) for hand in sheets)]:
        notes.append(_note("facts_unscored", None, facts=facts))
    return notes


def report_of(log: Log, ruling: Ruling) -> Report:
    match, hands = ruling.match, ruling.match.hands()
    whole = match.number == len(log.hands)
    return Report(
        complete=whole and match.complete,
        match_over=whole and match.over,
        findings=ruling.findings[: limits.LISTED],
        unchecked=_unchecked(log, match, hands),
        players=log.players,
        hands=[hand.result for hand in hands] + [HandResult([], None) for _hand in log.hands[match.number :]],
        totals=dict(zip(log.players, match.tally.totals, strict=False)),
        winners=[log.players[seat] for seat in match.winners] if whole else [],
        position=position(hands[-1].tables, match.sitting.names) if hands and hands[-1].tables else None,
        _rules=match.sitting.rules,
        notes=_notes(log, match, hands),
        truncated=len(ruling.findings) > limits.LISTED,
    )


def add_steps(log: Log, match: Match, report: Report, steps: Steps) -> None:
    """Hands are judged again for this, as many as fit in an answer."""
    first = steps.first or next((finding.hand for finding in report.findings if finding.move), None) or 1
    sitting = match.sitting._replace(budget=Budget(limits.WORK_ON_STEPS), steps=True)
    # A step names each player up to six times, besides their cards.
    room = limits.STEP_BYTES // (550 + 6 * sum(len(name.encode()) for name in log.players))
    for number, was in list(enumerate(match.hands(), 1))[first - 1 : first - 1 + steps.hands]:
        hand = log.hands[number - 1]
        room -= len(hand.moves)
        try:
            if room < 0:
                raise OutOfBudget
            again = judge_hand(hand, number, sitting, was.before, bool(was.tables)) if hand.moves else None
        except OutOfBudget:
            report.notes.append(_note("steps_omitted", number))
            return
        was.result.steps = (again and again.result.steps) or []
