"""What a report comes to. The verdict, the headline and the page's mark all follow from its outcome."""

from collections.abc import Collection
from typing import Any, Literal, TypeAlias

Verdict: TypeAlias = Literal["valid", "invalid", "inconclusive"]
Outcome: TypeAlias = Literal[
    "fault", "question", "unaccounted", "odd", "empty", "as_written", "valid", "suits", "incomplete", "legal"
]
Mark: TypeAlias = Literal["valid", "invalid", "inconclusive", "odd"]
MARKS: dict[Outcome, Mark] = {
    "fault": "invalid",
    "question": "inconclusive",
    "unaccounted": "odd",
    "odd": "odd",
    "empty": "inconclusive",
    "as_written": "valid",
    "valid": "valid",
    "suits": "inconclusive",
    "incomplete": "inconclusive",
    "legal": "valid",
}


def verdict(findings: Collection[object], questions: Collection[object], unchecked: Collection[object]) -> Verdict:
    return "invalid" if findings else "inconclusive" if questions or unchecked else "valid"


def outcome(report: dict[str, Any]) -> Outcome:
    """The verdict, told apart by what its reader should hear first."""
    ruled = verdict(report["findings"], report["questions"], report["unchecked"])
    if ruled == "invalid":
        return "fault"
    if report["questions"]:
        return "question"
    notes = {note["code"] for note in report["notes"]}
    if "out_not_shown" in notes:
        return "unaccounted"
    if "odd_hand" in notes:
        return "odd"
    if not report["hands"]:
        return "empty"
    if ruled == "valid":
        return "as_written" if report["ruleset"].get("scoring") == "as_written" else "valid"
    if any(each["code"] == "higher_suit" for each in (report["reading"] or {}).get("assumed", ())):
        return "suits"
    return "incomplete" if {"moves_missing", "not_reached"} & {gap["code"] for gap in report["unchecked"]} else "legal"
