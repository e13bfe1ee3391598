"""The one road from what somebody sends to its ruling: read it, ask what is open, and rule. Every door takes it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from referee import limits
from referee.formats.json_log import player_named
from referee.formats.json_writer import json_text
from referee.formats.media import is_a_workbook
from referee.formats.rulesets import Lookup, Written, read_ruleset, resolve
from referee.formats.transcript.draft import too_many_moves
from referee.game.cards import codes
from referee.game.log import Log
from referee.game.presets import PRESETS
from referee.game.ruleset import Ruleset
from referee.interpret import Form, Input, readings, text_of
from referee.interpret.choices import Fork
from referee.interpret.source import Source
from referee.judge import judge
from referee.judge.explain import explain_as_seen, presets_that_fit
from referee.judge.gaps.suppositions import add_suppositions, supposing
from referee.judge.one_play import decided_by_suits
from referee.judge.questions import Asked, about_suppositions, denial_id, reply, told, ways_out, with_questions
from referee.judge.reporting import Steps
from referee.judge.visibility import Visibility, without_the_last_seed
from referee.language import _, language
from referee.problem import Cause, Problem, clipped, pointer, refusal
from referee.report.parts import Assumption, Question, SetAside, Supposition
from referee.report.whole import Answer, Reading, Report

_LINES_OF_A_QUESTION = 3
_ABOUT_RULES = ("rules_in_words", "as_written", "lowest_wins")


class IsAQuestion(Problem):
    """A question was sent where a record was expected."""


class Unsettled(Problem):
    """A reading that has open `questions` is neither stored nor handed on."""

    def __init__(self, questions: list[Question]) -> None:
        advice = _("This must be answered first, or the referee's proposal confirmed.")
        super().__init__((Cause(f"{each.message} {advice}", line=each.line) for each in questions), code="unsettled")
        self.questions = questions
        self._worded = [each.to_dict() for each in questions]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"questions": self._worded}


def transcript_of(log: Log, as_read: bool = False, first_number: int = 1) -> str:
    """One that shows how a note was read is brief, and in its reader's language."""
    # Imported here, like the note reader, so that JSON does not wait for it.
    from referee.formats.transcript.writer import write_transcript

    return write_transcript(log, as_read, first_number, language.get() if as_read else "en")


class Answers(NamedTuple):
    """The `ids` of answers. To `confirm` is to take the first answer to whatever they leave open."""

    ids: Collection[str] = ()
    confirm: bool = False

    @classmethod
    def of(cls, ids: Iterable[str], confirm: bool) -> "Answers":
        return cls((ids,) if isinstance(ids, str) else tuple(ids), confirm)


class View(NamedTuple):
    """Whom an answer is for: the player who is its `viewer`, the `public`, or else somebody who may see every card."""

    viewer: str | None = None
    public: bool = False

    def visibility(self, log: Log) -> Visibility | None:
        if self.public:
            return Visibility(log, None)
        return None if self.viewer is None else Visibility(log, player_named(log, self.viewer, "/viewer"))

    def of_log(self, log: Log, has_ended: bool = False) -> Log:
        """Unless its last hand is known to have ended, a viewer does not get that hand's seed."""
        visible = self.visibility(log if has_ended else without_the_last_seed(log))
        return visible.log() if visible else log


NO_ANSWERS, EVERY_CARD = Answers(), View()


@dataclass(slots=True)
class Submission:
    """The log as it is proposed. `with_answer` reads the input again, unless its reading is settled.

    It is `denied` once its sender has said that nobody went out or passed but as written."""

    log: Log
    source: Source
    rules: Ruleset
    with_answer: Callable[[str], "Submission"] | None = None
    denied: bool = False

    def report(self, explain: bool = False, steps: Steps | None = None, view: View = EVERY_CARD) -> Report:
        return self.asking(self._judged(explain, steps, view), view)

    def asking(self, judged: Report, view: View = EVERY_CARD) -> Report:
        """The judge's report on this log, as far as it is firm."""
        supposable, proposed = add_suppositions(self.log, self.rules, judged.findings), self._seen(judged, view)

        def if_so(suppositions: list[Supposition]) -> Report:
            return replace(self, log=supposing(self.log, suppositions))._alternative(view)

        asked = self._about_the_reading(proposed, view)
        if supposable.in_doubt and not self.denied:
            asked.append(about_suppositions(self.log, proposed, supposable, if_so))
        if self.source.set_aside:
            proposed.topics = _topics_asked(self.log, self.source, self.rules)
        return with_questions(proposed, asked)

    def settled(self) -> "Submission":
        """For whatever stores the log or hands it on."""
        may_ask = any(fork.is_open for fork in self.source.forks) or self._may_be_misread()
        if may_ask and (asked := self._about_the_reading(self._judged(), EVERY_CARD)):
            raise Unsettled([each.question for each in asked])
        return replace(self, with_answer=None)

    def as_a_proposal(self) -> "Submission":
        """For a record that is exact, but has guesses in it that nobody has confirmed."""
        forks = [replace(each, data={"needed": True}) if each.code == "reading" else each for each in self.source.forks]
        return replace(self, source=replace(self.source, forks=forks))

    def _may_be_misread(self) -> bool:
        return self.source.may_be_misread is not None and self.source.may_be_misread(self.rules)

    def _seen(self, report: Report, view: View) -> Report:
        visible = view.visibility(self.log)
        return visible.report(report) if visible else report

    def _judged(
        self, explain: bool = False, steps: Steps | None = None, view: View = EVERY_CARD, work: int | None = None
    ) -> Report:
        source, shown = self.source, view.of_log(self.log)
        try:
            report = judge(self.log, self.rules, explain and shown is self.log, steps, work)
            if explain and shown is not self.log:
                explain_as_seen(report, judge(shown, self.rules, explain=True))
        except Problem as problem:
            raise source.placed(problem) from None
        if source.lines is not None:
            for finding in report.findings:
                finding.line = source.lines.at(finding.pointer)
                finding.data = finding.data | {"you": source.you} if source.you else finding.data
            self._point_at_cells(report)
            report.reading = self._reading(report, shown)
        return report

    def _alternative(self, view: View) -> Report:
        report = self._judged(view=view, work=limits.WORK_ON_AN_ANSWER)
        add_suppositions(self.log, self.rules, report.findings)
        return self._seen(report, view)

    def _about_the_reading(self, proposed: Report, view: View) -> list[Asked]:
        """A fork whose rivals would take too long to try is left to the question about the whole reading."""
        if self.with_answer is None:
            return []
        forks, asked = self.source.forks, []
        tries = min(limits.ANSWERS_TRIED, limits.TEXT_READ_AGAIN // (len(self.source.text) + 1))
        for fork in (fork for fork in forks if fork.rivals):
            tries -= len(fork.rivals)
            if tries >= 0 and (question := self._about(fork, self.with_answer, proposed, view)):
                asked.append(question)
        whole = next((fork for fork in forks if fork.code == "reading" and not fork.answered), None)
        if whole and (whole.is_open or tries < 0 or (proposed.findings and self._may_be_misread())):
            yes = reply(whole.ids[whole.taken], proposed, means=whole.taken)
            asked.append(Asked(Question("reading", None, [yes], {"about": whole.taken}), [None]))
        return asked

    @staticmethod
    def _about(fork: Fork, with_answer: Callable[[str], "Submission"], proposed: Report, view: View) -> Asked | None:
        reports = {fork.taken: proposed}
        for way in fork.rivals:
            with suppress(Problem):
                other = with_answer(fork.ids[way])._alternative(view)
                reports |= {way: other} if told(other) not in map(told, reports.values()) else {}
        if len(reports) == 1:
            return None
        answers = [reply(fork.ids[way], report, **fork.meaning(way)) for way, report in reports.items()]
        return Asked(Question(fork.code, fork.line, answers, fork.data), list(reports.values())[1:])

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
            fits = presets_that_fit(shown)[0] if report.findings and report.explained == "no" else report.fits
            # A fault that shows only in hidden cards may be one under any rules.
            fits = [] if self.rules.name in fits and shown is not self.log else fits
            assumed.insert(0, Assumption("rules", None, {"cleared_by": fits if report.findings else []}))
        # In a match of many hands such ties are everywhere, and `unchecked` speaks of them once.
        if len(self.log.hands) == 1 and any(gap.code == "suits_unknown" for gap in report.unchecked):
            assumed += self._higher_suits(report)
        set_aside = [SetAside(**{key: each[key] for key in each if key != "suggests"}) for each in source.set_aside]
        numbers = source.hand_numbers if source.hand_numbers != list(range(1, len(self.log.hands) + 1)) else []
        write = partial(transcript_of, shown, True, numbers[0] if numbers else 1)
        return Reading(write, assumed, set_aside, source.you, source.grid, numbers or None)

    def _higher_suits(self, report: Report) -> Iterator[Assumption]:
        assert self.source.lines is not None
        faults, lines = {finding.move for finding in report.findings}, self.source.lines.moves[0]
        for move, play in decided_by_suits(self.log.hands[0], self.rules):
            if move not in faults:
                yield Assumption("higher_suit", lines[move - 1], {"cards": codes(play.cards)})

    def under(self, answers: Answers) -> tuple["Submission", list[str]]:
        """With the answers about suppositions taken in. Also the ids that belong to no question."""
        log, taken = self.log, {fork.ids[fork.taken] for fork in self.source.forks if fork.answered}
        left, denied = [id for id in dict.fromkeys(answers.ids) if id not in taken], False
        while left and log.hands:
            supposable = add_suppositions(log, self.rules, replace(self, log=log, source=Source())._judged().findings)
            if asserted := next(((id, way) for id, way in ways_out(log, supposable) if id in left), None):
                left.remove(asserted[0])
                log = supposing(log, asserted[1])
                continue
            if denied := bool(supposable.in_doubt) and denial_id(log) in left:
                left.remove(denial_id(log))
            break
        with_answer = None if answers.confirm else self.with_answer
        return Submission(log, self.source, self.rules, with_answer, denied or answers.confirm), left

    def answered(self, answers: Answers) -> "Submission":
        if not (answers.ids or answers.confirm):
            return self
        submission, strays = self.under(answers)
        if strays:
            raise refusal(_("“{id}” answers no question about this input.", id=clipped(strays[0])), at="/answer")
        return submission


def _under_its_rules(log: Log, source: Source, override: Written | None, lookup: Lookup | None) -> Submission:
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


def proposal(
    given: Input, form: Form | None, override: Written | None, lookup: Lookup | None, ids: Collection[str]
) -> Submission:
    """The input as it reads under those answers that are about its reading."""
    try:
        read = readings(given, form)
        submission = _under_its_rules(*read(ids), override, lookup)
    except Problem as problem:
        if problem.status == 422 and problem.errors[0].line:
            _refuse_a_question(given)
        raise
    if submission.source.faint:
        _refuse_a_question(given)
    submission.with_answer = lambda id: _under_its_rules(*read([*ids, id]), override, lookup)
    return submission


def receive(
    given: Input,
    form: Form | None = None,
    override: Written | None = None,
    lookup: Lookup | None = None,
    answers: Answers = NO_ANSWERS,
) -> Submission:
    """An `override` becomes the log's ruleset. `lookup` finds saved house rules."""
    return proposal(given, form, override, lookup, answers.ids).answered(answers)


def converted(given: Input, to: Form, form: Form | None = None, answers: Answers = NO_ANSWERS) -> str:
    """Saved house rules need not be at hand: what is asked about a reading is then worked out under the standard."""
    log = receive(given, form, None, lambda _name: PRESETS["standard"], answers).settled().log
    return json_text(log) if to == "json" else transcript_of(log)


def answered(given: str | bytes, override: Written | None = None, lookup: Lookup | None = None) -> Answer:
    """An `override` takes the place of any rules that the question names."""
    # Imported here, like the note reader, so that JSON does not wait for them.
    from referee.interpret.ask.reader import read_question
    from referee.rule_book.answers import answer

    about_cards, topics, stated = read_question(text_of(given))
    written = stated if override is None else read_ruleset(override)
    if found := answer(about_cards, topics, resolve(written, lookup)):
        return found
    message = _("No rule of Tiến Lên was found for this. Ask about cards, passing, chops or what something costs.")
    raise Problem([Cause(message, line=1, column=1)])


def _topics_asked(log: Log, source: Source, rules: Ruleset) -> list[dict[str, Any]]:
    from referee.interpret.ask.reader import asked_in
    from referee.rule_book.answers import entry_beside

    return [entry_beside(log, topic, rules) for topic in asked_in(source)]


def _refuse_a_question(given: Input) -> None:
    """A longer text is a record that ends in a question, and its writer needs to hear about the record."""
    from referee.interpret.ask.reader import is_asking

    if isinstance(given, dict) or (isinstance(given, bytes) and is_a_workbook(given)):
        return
    text = text_of(given).strip()
    lines = text.splitlines()
    is_a_record = len(lines) > _LINES_OF_A_QUESTION or sum(":" in line for line in lines) > 1
    if is_a_record or not is_asking(text[-limits.TEXT :]):
        return
    try:
        answered(given)
    except Problem:
        return
    message = _("This is a question, not a record of play. Ask it with “referee ask”, or at POST /v1/rulings.")
    raise IsAQuestion([Cause(message, line=1, column=1)], code="is_a_question") from None
