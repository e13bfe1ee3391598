"""Judges a whole log, under each seating that it allows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import get_args

from referee import limits
from referee.game.log import Log
from referee.game.payments import Fact, scored_facts
from referee.game.ruleset import Ruleset
from referee.game.seats import MOST_PLAYERS, Seats, seats
from referee.judge.hand import HandRuling, judge_hand
from referee.judge.position import position
from referee.judge.setting import Before, Setting
from referee.judge.tally import Tally
from referee.report import Data, Finding, Report, Unchecked


@dataclass(slots=True)
class MatchRuling:
    setting: Setting
    hands: list[HandRuling]
    tally: Tally
    findings: list[Finding]


def seatings(log: Log, rules: Ruleset) -> Iterator[Seats]:
    """The playing orders to try, at table sizes that the rules can score: the given one first, unnamed players last."""
    named = len(log.players)
    for size in range(named, named + 1 if log.seating == "known" else MOST_PLAYERS + 1):
        if rules.points_at(size):
            for rest in permutations(range(1, size)) if log.seating == "unknown" else [range(1, size)]:
                unnamed = [seat for seat in rest if seat >= named]
                if unnamed == sorted(unnamed):
                    yield seats((0, *rest), named)


def added_up(log: Log, setting: Setting, hands: list[HandRuling]) -> MatchRuling:
    tally = Tally(log, setting.rules, hands, setting.seats.size)
    findings = []
    for number, hand in enumerate(hands, 1):
        if tally.extra_hand and tally.extra_hand.hand == number:
            findings.append(tally.extra_hand)
        findings += hand.findings
    return MatchRuling(setting, hands, tally, findings + tally.findings())


def judge_seated(log: Log, setting: Setting, give_up_at: int | None = None) -> MatchRuling | None:
    """None where the hands alone have `give_up_at` findings or more."""
    hands: list[HandRuling] = []
    before, found = Before(start=log.start), 0
    for number, hand in enumerate(log.hands, 1):
        hands.append(judge_hand(hand, number, setting, before, number == len(log.hands)))
        before, found = hands[-1].after, found + len(hands[-1].findings)
        if give_up_at is not None and found >= give_up_at:
            return None
    ruling = added_up(log, setting, hands)
    if hands and hands[-1].tables and ruling.findings and ruling.findings[-1].hand is None:
        # The claimed totals or winners may count a last hand whose moves were not all written down.
        stopped = judge_hand(log.hands[-1], len(hands), setting, hands[-1].before, may_be_in_progress=False)
        return min(ruling, added_up(log, setting, [*hands[:-1], stopped]), key=lambda ruling: len(ruling.findings))
    return ruling


def best_ruling(log: Log, rules: Ruleset, steps: bool = False, fewer_than: int | None = None) -> MatchRuling | None:
    """The ruling under the first seating with the fewest findings, if it has `fewer_than` so many."""
    best = None
    for seating in seatings(log, rules):
        names = [*log.players, *[None] * (seating.size - len(log.players))]
        ruling = judge_seated(log, Setting(rules, seating, names, log.passes == "omitted", steps), fewer_than)
        if ruling and (fewer_than is None or len(ruling.findings) < fewer_than):
            # Another seating is no better for the reader if its findings cannot all be listed either.
            best, fewer_than = ruling, min(len(ruling.findings), limits.LISTED + 1)
            if not fewer_than:
                break
    return best


def _unchecked(log: Log, ruling: MatchRuling) -> list[Unchecked]:
    """One entry for each kind of gap, however many hands have it."""
    gaps: dict[str, Unchecked] = {}
    if log.seating == "unknown":
        order = [ruling.setting.names[seat] for seat in ruling.setting.seats.order]
        gaps["seating_unknown"] = Unchecked("seating_unknown", data={"order": order})
    if log.start is not None:
        may_stick = not ruling.setting.rules.finish_on_two and log.passes == "omitted"
        data = {"mid_hand": log.start.mid_hand, "totals": log.start.totals is not None, "may_stick": may_stick}
        gaps["start_unknown"] = Unchecked("start_unknown", data=data)
    for hand in ruling.hands:
        for gap in hand.gaps:
            first = gaps.setdefault(gap.code, gap)
            if gap.hands[0] != first.hands[-1]:
                first.hands += gap.hands
            if gap.code == "moves_missing":
                first.data["wanted"] = list(dict.fromkeys(first.data["wanted"] + gap.data["wanted"]))
    return list(gaps.values())


def _notes(log: Log, ruling: MatchRuling) -> list[Data]:
    notes = [note for hand in ruling.hands for note in hand.notes][: limits.LISTED]
    rules, sheets = ruling.setting.rules, [hand for hand in log.hands if hand.states_facts]
    unscored = [fact for fact in get_args(Fact) if fact not in scored_facts(rules)]
    if facts := [fact for fact in unscored if any(getattr(hand, fact) for hand in sheets)]:
        notes.append({"code": "facts_unscored", "hand": None, "move": None, "data": {"facts": facts}})
    return notes


def report_of(log: Log, ruling: MatchRuling) -> Report:
    tally, hands = ruling.tally, ruling.hands
    return Report(
        complete=tally.complete,
        match_over=tally.over,
        findings=ruling.findings[: limits.LISTED],
        unchecked=_unchecked(log, ruling),
        players=log.players,
        hands=[hand.result for hand in hands],
        totals=dict(zip(log.players, tally.totals, strict=False)),
        winners=[log.players[seat] for seat in tally.winners],
        position=position(hands[-1].tables, ruling.setting.names) if hands and hands[-1].tables else None,
        _rules=ruling.setting.rules,
        notes=_notes(log, ruling),
        truncated=len(ruling.findings) > limits.LISTED,
    )
