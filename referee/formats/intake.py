"""The one road from what somebody sends to its ruling. Every door takes it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from referee import limits
from referee.formats import Form, Input, read, text_of
from referee.formats.json_log import player_named
from referee.formats.json_writer import json_text
from referee.formats.media import is_a_workbook
from referee.formats.rulesets import Lookup, Written, read_ruleset, resolve
from referee.formats.source import Source, UnreadRecord, too_many_moves
from referee.game.cards import codes
from referee.game.log import Log
from referee.game.presets import PRESETS
from referee.game.ruleset import Ruleset
from referee.judge import judge
from referee.judge.answers import answer
from referee.judge.explain import presets_that_fit
from referee.judge.one_play import decided_by_suits
from referee.judge.reporting import Steps
from referee.judge.sight import Sight
from referee.language import _
from referee.problem import Cause, Problem, pointer, refusal
from referee.report import Answer, Assumption, Reading, Report, SetAside

_LINES_OF_A_QUESTION = 3
_ABOUT_RULES = ("rules_in_words", "as_written", "lowest_wins", "counts_against")


class IsAQuestion(Problem):
    """A question was sent where a record was expected."""


def transcript_of(log: Log, brief: bool = False, first_number: int = 1) -> str:
    # Imported here, like the note reader, so that JSON does not wait for it.
    from referee.formats.notes.writer import write_transcript

    return write_transcript(log, brief, first_number)


class View(NamedTuple):
    """Whom an answer is for: the player who is its `viewer`, the `public`, or else somebody who may see every card."""

    viewer: str | None = None
    public: bool = False

    def sight(self, log: Log) -> Sight | None:
        if self.public:
            return Sight(log, None)
        return None if self.viewer is None else Sight(log, player_named(log, self.viewer, "/viewer"))

    def of_log(self, log: Log) -> Log:
        sight = self.sight(log)
        return sight.log() if sight else log


EVERY_CARD = View()


@dataclass(slots=True)
class Submission:
    log: Log
    source: Source
    rules: Ruleset

    def report(self, explain: bool = False, steps: Steps | None = None, view: View = EVERY_CARD) -> Report:
        source, sight = self.source, view.sight(self.log)
        try:
            report = judge(self.log, self.rules, explain, steps)
        except Problem as problem:
            raise source.placed(problem) from None
        if source.lines is not None:
            for finding in report.findings:
                finding.line = source.lines.at(finding.pointer)
                finding.data = finding.data | {"you": source.you} if source.you else finding.data
            self._point_at_cells(report)
            report.reading = self._reading(report, view.of_log(self.log))
        return sight.report(report) if sight else report

    def _point_at_cells(self, report: Report) -> None:
        cells, stake = self.source.cells, report.stake if self.source.in_money else None
        for finding in report.findings:
            if cell := cells.get(finding.pointer):
                finding.data = finding.data | {"cell": cell, "stake": stake}
        for odd in (note for note in report.notes if note["code"] == "odd_hand"):
            if cell := cells.get(pointer("hands", odd["hand"] - 1, "scores")):
                odd["data"] |= {"cell": cell, "stake": stake}

    def _reading(self, report: Report, shown: Log) -> Reading:
        source = self.source
        assumed = [Assumption(**each) for each in source.assumed]
        if not source.states_rules:
            fits = presets_that_fit(self.log)[0] if report.findings and report.explained == "no" else report.fits
            assumed.insert(0, Assumption("rules", None, {"cleared_by": fits if report.findings else []}))
        # In a match of many hands such ties are everywhere, and `unchecked` speaks of them once.
        if len(self.log.hands) == 1 and any(gap.code == "suits_unknown" for gap in report.unchecked):
            assumed += self._higher_suits(report)
        set_aside = [SetAside(**each) for each in source.set_aside]
        numbers = source.hand_numbers if source.hand_numbers != list(range(1, len(self.log.hands) + 1)) else []
        write = partial(transcript_of, shown, True, numbers[0] if numbers else 1)
        return Reading(write, assumed, set_aside, source.you, source.grid, numbers or None)

    def _higher_suits(self, report: Report) -> Iterator[Assumption]:
        assert self.source.lines is not None
        faults, lines = {finding.move for finding in report.findings}, self.source.lines.moves[0]
        for move, play in decided_by_suits(self.log.hands[0], self.rules):
            if move not in faults:
                yield Assumption("higher_suit", lines[move - 1], {"cards": codes(play.cards)})


def receive(
    given: Input, form: Form | None = None, override: Written | None = None, lookup: Lookup | None = None
) -> Submission:
    """An `override` becomes the log's ruleset. `lookup` finds saved house rules."""
    try:
        log, source = read(given, form)
    except UnreadRecord:
        raise
    except Problem as problem:
        if problem.status == 422 and problem.errors[0].line and not isinstance(given, dict) and _is_a_question(given):
            message = _("This is a question, not a record of play. Ask it with “referee ask”, or at POST /v1/rulings.")
            raise IsAQuestion([Cause(message, line=1, column=1)]) from None
        raise
    if log.move_count > limits.MOVES_IN_ALL:
        raise source.placed(refusal(too_many_moves(), at="/hands"))
    if override is not None:
        log.ruleset, source.states_rules = read_ruleset(override), True
        source.assumed = [each for each in source.assumed if each["code"] not in _ABOUT_RULES]
        return Submission(log, source, resolve(log.ruleset, lookup))
    try:
        return Submission(log, source, resolve(log.ruleset, lookup))
    except Problem as problem:
        raise source.placed(problem) from None


def converted(given: Input, to: Form, form: Form | None = None) -> str:
    log, _source = read(given, form)
    return json_text(log) if to == "json" else transcript_of(log)


def answered(given: str | bytes, override: Written | None = None, lookup: Lookup | None = None) -> Answer:
    """An `override` takes the place of any rules that the question names."""
    from referee.formats.notes.questions import read_question

    question, stated = read_question(text_of(given))
    written = stated if override is None else read_ruleset(override)
    return answer(question, PRESETS["standard"] if written is None else resolve(written, lookup))


def _is_a_question(given: str | bytes) -> bool:
    """A longer text is a record that ends in a question, and its writer needs to hear what is wrong with it."""
    if (isinstance(given, bytes) and is_a_workbook(given)) or len(
        text_of(given).strip().splitlines()
    ) > _LINES_OF_A_QUESTION:
        return False
    try:
        answered(given)
    except Problem:
        return False
    return True
