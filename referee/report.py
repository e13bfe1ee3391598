"""A ruling on a log, or the answer to a question. It holds codes and data; words are added when it is read."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, TypeAlias

from referee.game.payments import scored_facts
from referee.game.ruleset import Ruleset
from referee.language import language, speaking
from referee.verdict import Verdict, verdict
from referee.wording import with_its_ledger, worded, worded_finding
from referee.wording.answers import worded_answer
from referee.wording.findings import finding_message
from referee.wording.gaps import gap_message
from referee.wording.questions import question_message, reply_label, worded_question
from referee.wording.reading import assumption_message
from referee.wording.summary import summary

Data: TypeAlias = dict[str, Any]
YesOrNo: TypeAlias = Literal["yes", "no", "depends"]
SUPPOSITIONS = ("already_out", "passed_earlier", "last_cards")


@dataclass(frozen=True, slots=True)
class Supposition:
    """Something that a note does not say. Of `last_cards`, `stuck` is where the play left just a two."""

    code: Literal["already_out", "passed_earlier", "last_cards"]
    player: str
    move: int | None = None
    stuck: bool = False


@dataclass(slots=True)
class Finding:
    """A fault. `hand` and `move` count from 1; `line` is set for a note. It stands `unless` all those are so."""

    code: str
    hand: int | None
    move: int | None
    player: str | None
    pointer: str
    data: Data
    claimed: int | list[str | None] | None = None
    expected: int | list[str | None] | None = None
    line: int | None = None
    allowed_by: list[Data] = field(default_factory=list)
    unless: list[Supposition] = field(default_factory=list)

    @property
    def message(self) -> str:
        return finding_message(self._data())

    def _data(self) -> Data:
        found = {"code": self.code, "hand": self.hand, "move": self.move, "player": self.player}
        found["pointer"] = self.pointer
        line = {} if self.line is None else {"line": self.line}
        claim = {} if self.claimed is None else {"claimed": self.claimed, "expected": self.expected}
        unless = list(map(asdict, self.unless))
        return {**found, **line, **claim, "allowed_by": self.allowed_by, "unless": unless, "data": self.data}


@dataclass(slots=True)
class Unchecked:
    """Something that the log leaves out, in each of `hands`; `hand` is the first of them."""

    code: str
    hand: int | None = None
    move: int | None = None
    hands: list[int] = field(default_factory=list)
    data: Data = field(default_factory=dict)

    @property
    def message(self) -> str:
        return gap_message(self._data())

    def _data(self) -> Data:
        return {"code": self.code, "hand": self.hand, "move": self.move, "hands": self.hands, "data": self.data}


def note(code: str, hand: int | None, move: int | None = None, **data: object) -> Data:
    return {"code": code, "hand": hand, "move": move, "data": data}


@dataclass(slots=True)
class LedgerEntry:
    """Points from `payer` to `payee`; None on either side is the bank. `count` is a place or a number of cards.

    Where a two's colour is not known, it may be as much as `most`. A last 3♠ has multiplied it so many `times`."""

    reason: str
    payer: str | None
    payee: str | None
    points: int
    move: int | None = None
    cards: list[str] | None = None
    count: int | None = None
    note: str | None = None
    most: int | None = None
    times: int | None = None

    def _data(self) -> Data:
        entry: Data = {
            "reason": self.reason,
            "from": self.payer,
            "to": self.payee,
            "points": self.points,
            "move": self.move,
        }
        for key in ("cards", "count", "note", "most", "times"):
            if value := getattr(self, key):
                entry[key] = value
        return entry


@dataclass(slots=True)
class Payment:
    """One of those that settle the totals. `amount` is the points at the stake, as a decimal."""

    payer: str
    payee: str
    points: int
    amount: str

    def _data(self) -> Data:
        return {"from": self.payer, "to": self.payee, "points": self.points, "amount": self.amount}


@dataclass(slots=True)
class HandResult:
    """`players` are those who were dealt in."""

    places: list[str | None]
    scores: dict[str, int] | None
    instant_win: str | None = None
    cancelled: bool = False
    ledger: list[LedgerEntry] = field(default_factory=list)
    steps: list[Data] | None = None
    players: list[str] = field(default_factory=list)

    def _data(self) -> Data:
        result = {
            "players": self.players,
            "places": self.places,
            "scores": self.scores,
            "instant_win": self.instant_win,
            "cancelled": self.cancelled,
            "ledger": [entry._data() for entry in self.ledger],
        }
        return result if self.steps is None else {**result, "steps": self.steps}


@dataclass(slots=True)
class Position:
    """A game in progress. `turn` is None where more than one player may lead.

    `ledger` has the hand's chops, as they would be paid if the round closed now."""

    turn: str | None
    table: Data | None
    leading: bool
    passed: list[str]
    cards_left: dict[str, int | None]
    gone: dict[str, str]
    can_pass: bool
    legal_plays: list[list[str]] | None
    jumps: dict[str, list[list[str]] | None]
    ledger: list[LedgerEntry] = field(default_factory=list)

    def _data(self) -> Data:
        plain = {key: getattr(self, key) for key in self.__dataclass_fields__}
        return plain | {"ledger": [entry._data() for entry in self.ledger]}


@dataclass(slots=True)
class Assumption:
    """A choice that a note left open. `line` is None where it is about the whole note."""

    code: str
    line: int | None
    data: Data

    @property
    def message(self) -> str:
        return assumption_message(self._data())

    def _data(self) -> Data:
        return {"code": self.code, "line": self.line, "data": self.data}


@dataclass(slots=True)
class SetAside:
    """Words that were not used. They are `doubtful` if they may tell of a move or change a score.

    In a note they stand at `column`, and after so many `moves` of that `hand`."""

    line: int
    text: str
    doubtful: bool = False
    column: int | None = None
    hand: int | None = None
    moves: int | None = None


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

    def _data(self) -> Data:
        return {
            "transcript": self.transcript,
            "assumed": [each._data() for each in self.assumed],
            "set_aside": list(map(asdict, self.set_aside)),
            "you": self.you,
            "grid": self.grid,
            "hand_numbers": self.hand_numbers,
        }


def answer_id(means: str, subject: object) -> str:
    """It fits no other input's question, since the `subject` is what is asked about."""
    return f"{means}-{hashlib.sha256(repr(subject).encode()).hexdigest()[:8]}"


@dataclass(slots=True)
class Reply:
    """One answer to a question, and what would follow from it. To give it, send its `id` with the same input."""

    id: str
    verdict: Verdict
    _data: Data = field(repr=False)

    @property
    def label(self) -> str:
        return reply_label(self._data)

    @property
    def summary(self) -> str:
        return summary(self._data["gist"])


@dataclass(slots=True)
class Question:
    """What the referee needs to know. The likeliest of its `answers` comes first."""

    code: str
    line: int | None
    answers: list[Reply]
    data: Data = field(default_factory=dict)

    @property
    def message(self) -> str:
        return question_message(self._data())

    def _data(self) -> Data:
        answers = [{"id": each.id, "verdict": each.verdict, "data": each._data} for each in self.answers]
        return {"code": self.code, "line": self.line, "answers": answers, "data": self.data}

    def to_dict(self) -> Data:
        return worded_question(self._data())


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


def unworded(report: Report) -> Data:
    """The report as it is stored."""
    return {
        "verdict": report.verdict,
        "complete": report.complete,
        "match_over": report.match_over,
        "findings": [finding._data() for finding in report.findings],
        "truncated": report.truncated,
        "unchecked": [gap._data() for gap in report.unchecked],
        "notes": report.notes,
        "players": report.players,
        "hands": [hand._data() for hand in report.hands],
        "totals": report.totals,
        "winners": report.winners,
        "position": report.position and report.position._data(),
        "stake": report.stake,
        "payments": report.payments and [payment._data() for payment in report.payments],
        "ruleset": report.ruleset,
        "explained": report.explained,
        "fits": report.fits,
        "ruleset_name": report.ruleset_name,
        "scored_facts": list(scored_facts(report._rules)),
        "reading": report.reading and report.reading._data(),
        "questions": [question._data() for question in report.questions],
        "proposed": report.proposed and unworded(report.proposed),
        "rules": report.topics,
    }


def whole_hand_totals(report: Data, before: dict[str, int]) -> dict[str, int]:
    """A report's own totals also have the known part of a hand that is not fully scored."""
    scores = [hand["scores"] for hand in report["hands"] if hand["scores"]]
    return {name: before.get(name, 0) + sum(each.get(name, 0) for each in scores) for name in report["totals"]}


def worded_standing(findings: Iterable[Finding], position: Position | None, hand: HandResult | None) -> Data:
    """The parts of a report that a live table answers with."""
    return {
        "findings": [worded_finding(finding._data(), {}) for finding in findings],
        "position": position and with_its_ledger(position._data()),
        "hand": hand and with_its_ledger(hand._data()),
    }
