"""The records that a report is made of. They are stored as they stand, and `schemas/report.json` follows from them.

A record's properties are worded when it is read, and published too. A `title` names a shape in the schema.
"""

import hashlib
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, field, to_builtins

from referee.verdict import Verdict
from referee.wording import remedies_for
from referee.wording.findings import finding_message
from referee.wording.gaps import gap_message
from referee.wording.ledger import entry_message
from referee.wording.questions import question_message, reply_label, worded_question
from referee.wording.reading import assumption_message
from referee.wording.summary import summary

Data: TypeAlias = dict[str, Any]
Evidence = Annotated[Data, Meta(description="What the message is worded from. Its keys may change between releases.")]
Codes: TypeAlias = list[str]
SUPPOSITIONS = ("already_out", "passed_earlier", "last_cards")


def _always_written() -> Any:
    """An empty list as a default, which is not left out as other defaults are."""
    return field(default_factory=lambda: [])  # noqa: PIE807


class Supposition(Struct, frozen=True):
    """Something that a note does not say. Of `last_cards`, `move` is the play, and `stuck` that it left just a two."""

    code: Literal["already_out", "passed_earlier", "last_cards"]
    player: str
    move: int | None = None
    stuck: bool = False


class Finding(Struct, omit_defaults=True):
    """A fault. `hand` and `move` count from 1; `line` is set for a note. It stands `unless` all those are so."""

    code: Annotated[str, Meta(title="FindingCode")]
    hand: int | None
    move: int | None
    player: str | None
    pointer: str
    data: Evidence
    claimed: int | list[str | None] | None = None
    expected: int | list[str | None] | None = None
    line: int | None = None
    allowed_by: list[Annotated[Data, Meta(title="RuleChange")]] = _always_written()
    unless: list[Supposition] = _always_written()

    @property
    def message(self) -> str:
        return finding_message(to_builtins(self))

    @property
    def remedies(self) -> list[str]:
        """`allowed_by` in words."""
        return remedies_for(self.allowed_by)


class Unchecked(Struct):
    """Something that the log leaves out, in each of `hands`; `hand` is the first of them."""

    code: Annotated[str, Meta(title="GapCode")]
    hand: int | None = None
    move: int | None = None
    hands: list[int] = field(default_factory=list)
    data: Evidence = field(default_factory=dict)

    @property
    def message(self) -> str:
        return gap_message(to_builtins(self))


def note(code: str, hand: int | None, move: int | None = None, **data: object) -> Data:
    return {"code": code, "hand": hand, "move": move, "data": data}


class LedgerEntry(Struct, omit_defaults=True, rename={"payer": "from", "payee": "to"}):
    """Points from one player to another; null on either side is the bank. `count` is a place or a number of cards.

    Where a two's colour is not known, it may be as much as `most`. A last 3♠ has multiplied it so many `times`."""

    reason: Annotated[str, Meta(title="Reason")]
    payer: str | None
    payee: str | None
    points: int
    move: int | None
    cards: Codes | None = None
    count: int | None = None
    note: str | None = None
    most: int | None = None
    times: int | None = None

    @property
    def message(self) -> str:
        return entry_message(to_builtins(self))


class Payment(Struct, rename={"payer": "from", "payee": "to"}):
    """One of those that settle the totals. `amount` is the points at the stake, as a decimal."""

    payer: str
    payee: str
    points: int
    amount: str


class HandResult(Struct, omit_defaults=True):
    """`players` are those who were dealt in. `places` go from first, as far as known; null is an unnamed player."""

    players: list[str]
    places: list[str | None]
    scores: dict[str, int] | None
    instant_win: str | None
    cancelled: bool
    ledger: list[LedgerEntry]
    steps: list[Annotated[Data, Meta(title="Step")]] | None = None


def no_result(players: list[str]) -> HandResult:
    return HandResult(players, [], None, None, False, [])


class Standing(Struct):
    """How a table stands. `turn` is null where more than one player may lead, and `gone` says how players left."""

    turn: str | None
    table: Annotated[Data, Meta(title="TablePlay")] | None
    leading: bool
    passed: list[str]
    cards_left: dict[str, int | None]
    gone: dict[str, Literal["out", "frozen", "stuck", "left"]]
    can_pass: bool


class Position(Standing):
    """A game in progress. `ledger` has the hand's chops, as they would be paid if the round closed now."""

    legal_plays: list[Codes] | None
    jumps: dict[str, list[Codes] | None]
    ledger: list[LedgerEntry] = field(default_factory=list)


class Assumption(Struct):
    """A choice that a note left open. `line` is null where it is about the whole note."""

    code: str
    line: int | None
    data: Evidence

    @property
    def message(self) -> str:
        return assumption_message(to_builtins(self))


class SetAside(Struct):
    """Words that were not used. They are `doubtful` if they may tell of a move or change a score.

    In a note they stand at `column`, and after so many `moves` of that `hand`."""

    line: int
    text: str
    doubtful: bool = False
    column: int | None = None
    hand: int | None = None
    moves: int | None = None


def answer_id(means: str, subject: object) -> str:
    """It fits no other input's question, since the `subject` is what is asked about."""
    return f"{means}-{hashlib.sha256(repr(subject).encode()).hexdigest()[:8]}"


class Reply(Struct, rename={"_data": "data"}):
    """One answer to a question, and what would follow from it. To give it, send its `id` with the same input."""

    id: str
    verdict: Annotated[Verdict, Meta(title="Verdict")]
    _data: Data

    @property
    def label(self) -> str:
        return reply_label(self._data)

    @property
    def summary(self) -> str:
        return summary(self._data["gist"])


class Question(Struct):
    """What the referee needs to know. The likeliest of its `answers` comes first."""

    code: Annotated[str, Meta(title="QuestionCode")]
    line: int | None
    answers: list[Reply]
    data: Evidence = field(default_factory=dict)

    @property
    def message(self) -> str:
        return question_message({"code": self.code, "data": self.data})

    def to_dict(self) -> Data:
        return worded_question(to_builtins(self))
