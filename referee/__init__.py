"""A rules referee for Tiến Lên.

The names in `__all__` are the public Python interface. Everything else in the package may change.
"""

from collections.abc import Iterable
from typing import Any, Literal

from referee.judge.reporting import Steps as _Steps
from referee.live.game import Game, IllegalMove
from referee.problem import Cause, Choice, Problem
from referee.report.parts import (
    Assumption,
    Finding,
    HandResult,
    LedgerEntry,
    Payment,
    Position,
    Question,
    Reply,
    SetAside,
    Supposition,
    Unchecked,
)
from referee.report.whole import Answer, Reading, Report
from referee.service import Answers as _Answers
from referee.service import Unsettled
from referee.service import View as _View
from referee.service import answered as _answered
from referee.service import converted as _converted
from referee.service import receive as _receive
from referee.version import VERSION

__all__ = [
    "Answer",
    "Assumption",
    "Cause",
    "Choice",
    "Finding",
    "Game",
    "HandResult",
    "IllegalMove",
    "LedgerEntry",
    "Payment",
    "Position",
    "Problem",
    "Question",
    "Reading",
    "Reply",
    "Report",
    "SetAside",
    "Supposition",
    "Unchecked",
    "Unsettled",
    "__version__",
    "ask",
    "check",
    "convert",
]
__version__ = VERSION


def check(
    log: dict[str, Any] | str | bytes,
    *,
    ruleset: str | dict[str, Any] | None = None,
    explain: bool = False,
    steps: bool = False,
    steps_from: int = 1,
    viewer: str | None = None,
    public: bool = False,
    answers: Iterable[str] = (),
    confirm: bool = False,
) -> Report:
    """Rule on a log: a dict, or JSON or a note as text or bytes.

    `ruleset` overrides the log's own. `steps` start at the hand `steps_from`. With a player as `viewer`, or
    with `public`, the report has no card that this player, or an onlooker, could not have seen.
    `answers` are the ids of answers to the report's questions, and `confirm` takes the first answer to the rest.
    Raises `Problem` for input that is no log.
    """
    stepwise = _Steps(max(steps_from, 1)) if steps else None
    received = _receive(log, override=ruleset, answers=_Answers.of(answers, confirm))
    return received.report(explain, stepwise, _View(viewer, public))


def ask(question: str | bytes, *, ruleset: str | dict[str, Any] | None = None) -> Answer:
    """Answer a question about the rules, in English or Vietnamese.

    `ruleset` overrides any that the question names. Raises `Problem` for a question that is not understood.
    """
    return _answered(question, ruleset)


def convert(
    log: dict[str, Any] | str | bytes,
    to: Literal["json", "text"],
    *,
    answers: Iterable[str] = (),
    confirm: bool = False,
) -> str:
    """Write anything that `check` reads as a JSON log or as an exact transcript.

    Raises `Problem` as `check` does, and `Unsettled` while a question about its reading is open.
    """
    if to not in ("json", "text"):
        raise ValueError(f"to must be 'json' or 'text', not {to!r}")
    return _converted(log, to, answers=_Answers.of(answers, confirm))
