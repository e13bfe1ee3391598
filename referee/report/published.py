"""A whole report as JSON has it, with the shapes that are plain dictionaries in Python."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from referee.report.parts import (
    Assumption,
    Codes,
    Data,
    Evidence,
    Finding,
    HandResult,
    Payment,
    Position,
    Question,
    SetAside,
    Standing,
    Unchecked,
)
from referee.verdict import Verdict


class Reading(Struct):
    """How a note was understood. Checking its `transcript` gives the same ruling, with no question about its reading.

    `you` is the player who is “I” in it. `hand_numbers` are its own, where they do not count from 1."""

    transcript: str
    assumed: list[Assumption]
    set_aside: list[SetAside]
    you: str | None
    grid: Annotated[Data, Meta(title="Grid")] | None
    hand_numbers: list[int] | None


class Report(Struct):
    """It is firm if it has no `questions`. Else it keeps only what no answer would change, and `proposed` is the report
    under every first answer."""

    verdict: Annotated[Verdict, Meta(title="Verdict")]
    complete: Annotated[bool, Meta(description="The last hand has ended.")]
    match_over: bool
    findings: list[Finding]
    truncated: Annotated[bool, Meta(description="There were more findings than are listed.")]
    unchecked: list[Unchecked]
    notes: list[Annotated[Data, Meta(title="Note")]]
    players: list[str]
    hands: list[HandResult]
    totals: dict[str, int]
    winners: list[str]
    position: Position | None
    stake: Annotated[Data, Meta(title="PointsWorth")] | None
    payments: Annotated[list[Payment] | None, Meta(description="Null without a stake, or where the totals do not say.")]
    ruleset: Annotated[Any, Meta(extra_json_schema={"$ref": "ruleset.json#/$defs/HouseRules"})]
    explained: Annotated[str, Meta(title="Explained", description="Whether allowed_by and fits were worked out.")]
    fits: list[str]
    ruleset_name: Annotated[str, Meta(description="The preset or house rules that ruleset starts from.")]
    scored_facts: Annotated[list[str], Meta(description="The keys of a hand, besides places, that its scores turn on.")]
    reading: Annotated[Reading | None, Meta(description="Null for a JSON log.")]
    questions: list[Question]
    proposed: "Report | None"
    rules: list[Annotated[Data, Meta(title="Topic")]]


class Note(Struct):
    """Something in the log that the ruling did not follow. It does not change the verdict."""

    code: str
    hand: int | None
    move: int | None
    message: str
    data: Evidence


class Topic(Struct):
    """The rule book on a question. The lines of its text are the rule, an example, other tables' ways and the terms."""

    topic: Annotated[str, Meta(title="TopicCode")]
    title: str
    text: str


class RuleChange(Struct):
    option: Annotated[str, Meta(title="OptionName")]
    value: Any


class PointsWorth(Struct):
    amount: str
    unit: str | None


class TablePlay(Struct):
    player: str
    cards: Codes


class Step(Standing):
    """The table after a move, with the cards that each player is known to hold."""

    move: int
    held: dict[str, Codes]


class GridRow(Struct):
    """`hand` is null for the totals. `cells` are as written, one for each player."""

    hand: int | None
    label: str
    cells: list[str | None]
    note: str | None


class Grid(Struct):
    """A score sheet as it was understood, with its hands down and its players across."""

    players: list[str]
    rows: list[GridRow]


# What wording adds to records that have no property for it.
WORDED = {"Report": {"summary": str, "judged_by": str, "settling": str | None}, "Payment": {"message": str}}
