"""A match under one seating, as a fold over its hands."""

from dataclasses import dataclass

from referee.game.log import Hand, Start
from referee.judge.changing_tables import judge_hand, left_by
from referee.judge.hand import HandRuling
from referee.judge.position import position
from referee.judge.sitting import Before, Sitting
from referee.judge.tally import Tally, opening_tally
from referee.problem import pointer
from referee.report.parts import Finding, Position


@dataclass(slots=True)
class Match:
    """The match after `number` hands. It is never changed, so any earlier one can be carried on another way.

    `extra_hand` is set at the first hand after its end. `faults` counts all the findings so far, and `work` what the
    hands have taken from the budget."""

    sitting: Sitting
    before: Before
    tally: Tally
    number: int = 0
    faults: int = 0
    previous: "Match | None" = None
    last: HandRuling | None = None
    extra_hand: Finding | None = None
    work: int = 0

    def after(self, hand: Hand, may_be_in_progress: bool = False) -> "Match":
        left = self.sitting.budget.left
        ruling = judge_hand(hand, self.number + 1, self.sitting, self.before, may_be_in_progress)
        return self.with_ruling(ruling, left - self.sitting.budget.left)

    def with_ruling(self, ruling: HandRuling, work: int = 0) -> "Match":
        number, end, extra = self.number + 1, self.tally.end, None
        if end and (self.previous is None or not self.previous.tally.end):
            extra = Finding("match_over", number, None, None, pointer("hands", self.number), dict(end))
        tally = self.tally.after(ruling.scores, number, self.sitting) if ruling.scores else self.tally
        faults = self.faults + len(ruling.findings) + (extra is not None)
        return Match(self.sitting, left_by(ruling), tally, number, faults, self, ruling, extra, self.work + work)

    def history(self) -> list["Match"]:
        """The match after each hand."""
        matches, match = [], self
        while match.previous is not None:
            matches.append(match)
            match = match.previous
        return matches[::-1]

    def hands(self) -> list[HandRuling]:
        return [match.last for match in self.history() if match.last]

    def new_findings(self) -> list[Finding]:
        """Those of the last hand."""
        return ([self.extra_hand] if self.extra_hand else []) + (self.last.findings if self.last else [])

    def findings(self) -> list[Finding]:
        return [finding for match in self.history() for finding in match.new_findings()] if self.faults else []

    @property
    def position(self) -> Position | None:
        return position(self.last.tables, self.last.sitting.names) if self.last and self.last.tables else None

    @property
    def complete(self) -> bool:
        return self.last is not None and not self.last.tables

    @property
    def _ends_with_its_log(self) -> bool:
        return self.complete and not self.sitting.rules.has_an_end

    @property
    def over(self) -> bool:
        return self.tally.over or self._ends_with_its_log

    @property
    def may_be_over(self) -> bool:
        return self.tally.may_be_over or self._ends_with_its_log

    @property
    def winners(self) -> list[int]:
        return self.tally.leaders(self.sitting) if self.over and self.tally.from_the_start else []


def new_match(start: Start | None, sitting: Sitting) -> Match:
    return Match(sitting, Before((), start), opening_tally(start, sitting))
