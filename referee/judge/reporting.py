"""Puts a ruling together as a report."""

from typing import NamedTuple

from msgspec.structs import replace

from referee import limits
from referee.game.log import Log
from referee.game.seats import MOST_SEATS
from referee.game.settling_up import fewest_payments, winnings_from
from referee.judge.budget import Budget, OutOfBudget
from referee.judge.changing_tables import judge_hand
from referee.judge.hand import HandRuling
from referee.judge.match import Match
from referee.judge.notes import notes_on
from referee.judge.seatings import Ruling
from referee.report.parts import Payment, Unchecked, no_result, note
from referee.report.whole import Report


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
        sitting = hands[0].sitting if hands else match.sitting
        order = [sitting.names[seat] for seat in sitting.seats.order]
        gaps["seating_unknown"] = Unchecked("seating_unknown", data={"order": order})
    if log.start is not None:
        data = {"mid_hand": log.start.mid_hand, "totals": log.start.totals is not None}
        gaps["start_unknown"] = Unchecked("start_unknown", data=data)
    for hand in hands:
        for gap in hand.gaps:
            if gap.code not in gaps:
                gaps[gap.code] = Unchecked(gap.code, gap.hand, gap.move, gap.hands.copy(), gap.data.copy())
            first = gaps[gap.code]
            if gap.hands[0] != first.hands[-1]:
                first.hands += gap.hands
            if gap.code == "moves_missing":
                first.data["wanted"] = list(dict.fromkeys(first.data["wanted"] + gap.data["wanted"]))
    return list(gaps.values())


def _payments(log: Log, match: Match, hands: list[HandRuling]) -> list[Payment] | None:
    stake, names = log.stake, log.players
    if stake is None:
        return None
    merits = match.tally.merits(match.sitting)[0][: len(names)]
    best = match.winners or [player for player, each in enumerate(merits) if each == max(merits)]
    winnings = winnings_from(merits, match.sitting.rules.settle, best)
    unknown = len(hands) < len(log.hands) or any(hand.scores and hand.result.scores is None for hand in hands)
    if unknown or winnings is None:
        return None
    return [Payment(names[a], names[b], points, stake.times(points)) for a, b, points in fewest_payments(winnings)]


def report_of(log: Log, ruling: Ruling) -> Report:
    match, hands = ruling.match, ruling.match.hands()
    whole = match.number == len(log.hands)
    not_reached = [no_result(log.dealt_into(hand)) for hand in log.hands[match.number :]]
    return Report(
        complete=whole and match.complete,
        match_over=whole and match.over,
        findings=ruling.findings[: limits.LISTED],
        unchecked=_unchecked(log, match, hands),
        players=log.players,
        hands=[hand.result for hand in hands] + not_reached,
        totals=dict(zip(log.players, match.tally.totals, strict=False)),
        winners=[log.players[seat] for seat in match.winners] if whole else [],
        position=match.position,
        _rules=match.sitting.rules,
        notes=notes_on(log, match.sitting.rules, hands),
        stake=log.stake and log.stake._asdict(),
        payments=_payments(log, match, hands),
        truncated=len(ruling.findings) > limits.LISTED,
    )


def add_steps(log: Log, match: Match, report: Report, steps: Steps) -> None:
    """Hands are judged again for this, as many as fit in an answer."""
    first = steps.first or next((finding.hand for finding in report.findings if finding.move), None) or 1
    sitting = replace(match.sitting, budget=Budget(limits.WORK_ON_STEPS), steps=True)
    # A step names each player up to six times, besides their cards.
    room = limits.STEP_BYTES // (550 + 6 * sum(sorted(len(name.encode()) for name in log.players)[-MOST_SEATS:]))
    for number, was in list(enumerate(match.hands(), 1))[first - 1 : first - 1 + steps.hands]:
        hand = log.hands[number - 1]
        room -= len(hand.moves)
        try:
            if room < 0:
                raise OutOfBudget
            again = judge_hand(hand, number, sitting, was.before, bool(was.tables)) if hand.moves else None
        except OutOfBudget:
            report.notes.append(note("steps_omitted", number))
            return
        was.result.steps = (again and again.result.steps) or []
