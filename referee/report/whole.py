"""A ruling on a log, or the answer to a question. It holds codes and data; words are added when it is read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from msgspec import to_builtins

from referee.game.payments import scored_facts
from referee.game.ruleset import Ruleset
from referee.language import language, speaking
from referee.report import published
from referee.report.parts import Assumption, Data, Finding, HandResult, Payment, Position, Question, SetAside, Unchecked
from referee.verdict import Verdict, verdict
from referee.wording import with_its_ledger, worded, worded_finding
from referee.wording.answers import worded_answer

YesOrNo: TypeAlias = Literal["yes", "no", "depends"]


@dataclass
class Reading:
    """How a note was understood. `you` is the player who is “I” in it. A score sheet has its `grid`.

    `hand_numbers` has the note's own number for each hand, where they do not count from 1."""

    _write: Callable[[], str] = field(repr=False, compare=False)
    assumed: list[Assumption]
    set_aside: list[SetAside]
    you: str | None = None
    grid: Data | None = None
    hand_numbers: list[int] | None = None

    @property
    def transcript(self) -> str:
        """The record as understood, in the current language. It gets the same ruling, unless a view hides cards."""
        return self._write()


@dataclass(slots=True)
class Report:
    """It is firm if it has no `questions`. Else it has only what no answer changes, and `proposed` has the rest.

    `topics` are those of the rule book that its note asks about."""

    complete: bool
    match_over: bool
    findings: list[Finding]
    unchecked: list[Unchecked]
    players: list[str]
    hands: list[HandResult]
    totals: dict[str, int]
    winners: list[str]
    position: Position | None
    _rules: Ruleset = field(repr=False)
    notes: list[Data] = field(default_factory=list)
    truncated: bool = False
    explained: Literal["no", "partly", "fully"] = "no"
    fits: list[str] = field(default_factory=list)
    reading: Reading | None = None
    stake: Data | None = None
    payments: list[Payment] | None = None
    questions: list[Question] = field(default_factory=list)
    proposed: "Report | None" = None
    topics: list[Data] = field(default_factory=list)

    @property
    def rules(self) -> list[Data]:
        """The rule book on its note's own question: each `topic`, with its `title` and `text`."""
        return list(self.to_dict(language.get())["rules"])

    @property
    def verdict(self) -> Verdict:
        return verdict(self.findings, self.questions, self.unchecked)

    @property
    def ruleset(self) -> Data:
        """Every option, resolved."""
        return self._rules.options

    @property
    def ruleset_name(self) -> str:
        return self._rules.name

    def to_dict(self, lang: str = "en") -> Data:
        """The report as the API gives it, with messages in English (`en`) or Vietnamese (`vi`)."""
        with speaking(lang):
            return worded(unworded(self))


@dataclass(slots=True)
class Answer:
    """`answer` is None unless the question is a closed one about cards. `elsewhere` names presets that differ on it."""

    answer: YesOrNo | None
    elsewhere: list[str]
    _found: Data | None = field(repr=False)
    _topics: list[Data] = field(repr=False)
    _rules: Ruleset = field(repr=False)

    @property
    def rules(self) -> list[Data]:
        """Up to three topics, the best first: each `topic`, with its `title` and `text`."""
        return list(self.to_dict(language.get())["rules"])

    @property
    def ruleset(self) -> Data:
        """Every option, resolved."""
        return self._rules.options

    @property
    def understood(self) -> str:
        """The question, as the referee took it."""
        return str(self.to_dict(language.get())["understood"])

    @property
    def message(self) -> str:
        return str(self.to_dict(language.get())["message"])

    def to_dict(self, lang: str = "en") -> Data:
        with speaking(lang):
            words = worded_answer(self.answer, self._found, self._topics, self._rules)
        return {"answer": self.answer, **words, "elsewhere": self.elsewhere}


def _published_reading(read: Reading) -> published.Reading:
    return published.Reading(read.transcript, read.assumed, read.set_aside, read.you, read.grid, read.hand_numbers)


def _published(report: Report) -> published.Report:
    read = report.reading
    return published.Report(
        verdict=report.verdict,
        complete=report.complete,
        match_over=report.match_over,
        findings=report.findings,
        truncated=report.truncated,
        unchecked=report.unchecked,
        notes=report.notes,
        players=report.players,
        hands=report.hands,
        totals=report.totals,
        winners=report.winners,
        position=report.position,
        stake=report.stake,
        payments=report.payments,
        ruleset=report._rules.shared_options,
        explained=report.explained,
        fits=report.fits,
        ruleset_name=report._rules.name,
        scored_facts=list(scored_facts(report._rules)),
        reading=None if read is None else _published_reading(read),
        questions=report.questions,
        proposed=None if report.proposed is None else _published(report.proposed),
        rules=report.topics,
    )


def unworded(report: Report) -> Data:
    """The report as it is stored."""
    stored: Data = to_builtins(_published(report))
    return stored


def whole_hand_totals(report: Data, before: dict[str, int]) -> dict[str, int]:
    """A report's own totals also have the known part of a hand that is not fully scored."""
    scores = [hand["scores"] for hand in report["hands"] if hand["scores"]]
    return {name: before.get(name, 0) + sum(each.get(name, 0) for each in scores) for name in report["totals"]}


def worded_standing(findings: Iterable[Finding], position: Position | None, hand: HandResult | None) -> Data:
    """The parts of a report that a live table answers with."""
    return {
        "findings": [worded_finding(to_builtins(finding), {}) for finding in findings],
        "position": position and with_its_ledger(to_builtins(position)),
        "hand": hand and with_its_ledger(to_builtins(hand)),
    }
