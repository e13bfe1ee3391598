"""Follows a log as it changes, judging again only from the first hand that has changed."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from referee import limits
from referee.game.log import Log
from referee.game.ruleset import Ruleset
from referee.judge.budget import Budget
from referee.judge.match import Match
from referee.judge.refusals import ruling_or_refusal
from referee.judge.reporting import report_of
from referee.judge.seatings import Reached, Ruling
from referee.report.parts import Finding, HandResult, Position
from referee.report.whole import Report


@dataclass(slots=True)
class RunningRuling:
    """It is never changed. `reached` has the match under each seating that has been tried."""

    log: Log
    rules: Ruleset
    ruling: Ruling
    reached: Reached

    @property
    def is_whole(self) -> bool:
        """False where the budget ran out."""
        return self.ruling.match.number == len(self.log.hands)

    @property
    def position(self) -> Position | None:
        return self.ruling.match.position if self.is_whole else None

    @property
    def hand(self) -> HandResult | None:
        last = self.ruling.match.last
        return last.result if last and self.is_whole else None

    @property
    def totals(self) -> dict[str, int]:
        return dict(zip(self.log.players, self.ruling.match.tally.totals, strict=False))

    @property
    def match_over(self) -> bool:
        return self.is_whole and self.ruling.match.over

    def report(self) -> Report:
        """As the judge gives it. Its hands' results are shared with every later one, so are only to be read."""
        return report_of(self.log, Ruling(self.ruling.match, deepcopy(self.ruling.findings[: limits.LISTED + 1])))

    def after(self, log: Log, same_hands: int) -> "RunningRuling":
        """For a log that differs only in what follows its first `same_hands`."""
        # A hand is judged otherwise while it is the last.
        keep = max(0, min(same_hands, len(self.log.hands) - 1, len(log.hands) - 1))
        reached = {order: _back_to(match, keep) for order, match in self.reached.items()}
        # The whole log has one budget, so that it can be judged again from its start.
        left = limits.WORK - sum(match.work for match in reached.values())
        budget = self.ruling.match.sitting.budget.renewed(left)
        return RunningRuling(log, self.rules, ruling_or_refusal(log, self.rules, budget, reached), reached)

    def brought(self, before: "RunningRuling | None", removed: int | None = None) -> list[Finding]:
        """The findings that were not there `before`, when the log may also have had the hand numbered `removed`."""
        found = self.ruling.findings
        earlier = before.ruling.findings if before else []
        if found == earlier and removed is None:
            return []
        known = set(_identities(earlier, removed))
        new = [at for at, identity in enumerate(_identities(found, None)) if identity not in known][: limits.LISTED]
        return [deepcopy(found[at]) for at in new]


def follow(log: Log, rules: Ruleset) -> RunningRuling:
    reached: Reached = {}
    return RunningRuling(log, rules, ruling_or_refusal(log, rules, Budget(limits.WORK), reached), reached)


def _back_to(match: Match, number: int) -> Match:
    while match.previous is not None and match.number > number:
        match = match.previous
    return match


def _identities(findings: list[Finding], removed: int | None) -> Iterator[tuple[object, ...]]:
    for each in findings:
        hand = each.hand
        if each.code == "match_over":
            yield (each.code,)
        elif removed is None or hand != removed:
            hand = hand - 1 if removed and hand and hand > removed else hand
            yield each.code, hand, each.move, each.player, str(each.claimed), str(each.data.get("cards"))
