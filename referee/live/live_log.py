"""A log with its ruling so far, which an edit carries on to the next."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec

from referee import limits
from referee.formats.json_log import absent_at_the_start
from referee.formats.json_writer import write_hand, write_log
from referee.formats.transcript.draft import too_many_moves
from referee.game.log import Log
from referee.game.ruleset import Ruleset
from referee.interpret.source import Source
from referee.judge.running_ruling import RunningRuling, follow
from referee.language import _
from referee.live.edits import Edit, edited
from referee.problem import Problem, pointer, refusal
from referee.report.parts import Finding, Position, Question
from referee.report.whole import Report
from referee.service import EVERY_CARD, Submission, View


@dataclass(frozen=True)
class LiveLog:
    """`sizes` has the bytes, as JSON, of the log's heading and then of each hand."""

    ruled: RunningRuling
    sizes: tuple[int, ...]

    @classmethod
    def of(cls, log: Log, rules: Ruleset) -> "LiveLog":
        heading = len(msgspec.json.encode(write_log(replace(log, hands=[]))))
        return cls(follow(log, rules), (heading, *_sizes(log, 0)))

    @property
    def log(self) -> Log:
        return self.ruled.log

    @cached_property
    def shared_position(self) -> Position | None:
        """Worked out once for all who ask, so only to be read."""
        return self.ruled.position

    @property
    def is_in_play(self) -> bool:
        return bool(self.log.hands) and not self.ruled.ruling.match.complete

    @property
    def submission(self) -> Submission:
        return Submission(self.log, Source(), self.ruled.rules)

    def report(self, view: View = EVERY_CARD) -> Report:
        return self.submission.asking(self.ruled.report(), view)

    @property
    def _may_be_asked_about(self) -> bool:
        return bool(self.log.start and self.log.start.mid_hand and self.ruled.ruling.findings)

    def questions(self, view: View) -> list[Question]:
        return self.report(view).questions if self._may_be_asked_about else []

    def brought(self, before: "LiveLog | None", removed: int | None = None) -> list[Finding]:
        """The new findings, but for any that a question is open about."""
        found = self.ruled.brought(before.ruled if before else None, removed)
        if not (found and self._may_be_asked_about):
            return found
        new = {(each.code, each.pointer) for each in found}
        return [each for each in self.report().findings if (each.code, each.pointer) in new]

    def _become(self, log: Log, same_hands: int) -> "LiveLog":
        return LiveLog(self.ruled.after(log, same_hands), (*self.sizes[: same_hands + 1], *_sizes(log, same_hands)))

    def after_all(self, edits: Iterable[Edit]) -> "LiveLog":
        """For edits that have been accepted before."""
        log, same_hands = self.log, len(self.log.hands)
        for edit in edits:
            log, index = edited(log, edit)
            same_hands = min(same_hands, index)
        return self._become(log, same_hands)

    def after(self, edit: Edit) -> tuple["LiveLog", list[Finding]]:
        """Also the findings that the edit brings. A problem's pointers lead into the edit's value."""
        log, index = edited(self.log, edit)
        if causes := list(absent_at_the_start(log)):
            raise Problem(causes)
        try:
            later = self._become(log, index)
        except Problem as problem:
            here = pointer("hands", index)
            causes = [replace(cause, pointer=(cause.pointer or "").removeprefix(here)) for cause in problem.errors]
            raise Problem(causes, problem.status) from None
        later.refuse_excess()
        return later, later.brought(self, edit.hand if edit.kind == "remove_hand" else None)

    def refuse_excess(self) -> None:
        """It must stay a log that could be sent whole, and judged whole."""
        if sum(self.sizes) > limits.LOG_BYTES:
            message = _(
                "The log would be larger than {limit} bytes. Store it, and go on in a new one.", limit=limits.LOG_BYTES
            )
            raise refusal(message, 413)
        if self.log.move_count > limits.MOVES_IN_ALL:
            raise refusal(too_many_moves())
        if not self.ruled.is_whole:
            raise refusal(_("The log would leave too much open for the referee to judge all of it."))


def _sizes(log: Log, first: int) -> list[int]:
    return [len(msgspec.json.encode(write_hand(log, index))) + 1 for index in range(first, len(log.hands))]
