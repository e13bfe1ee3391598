"""A rules referee for Tiến Lên.

The names in `__all__` are the public Python interface. Everything else in the package may change.
"""

from typing import Any

from referee.formats import read_log
from referee.formats.rulesets import rules_for
from referee.judge import judge as _judge
from referee.judge.report import Finding, HandResult, LedgerEntry, Position, Report, Unchecked
from referee.problem import Cause, Problem
from referee.version import VERSION

__all__ = [
    "Cause",
    "Finding",
    "HandResult",
    "LedgerEntry",
    "Position",
    "Problem",
    "Report",
    "Unchecked",
    "__version__",
    "check",
]
__version__ = VERSION


def check(
    log: dict[str, Any] | str | bytes,
    *,
    ruleset: str | dict[str, Any] | None = None,
    explain: bool = False,
    steps: bool = False,
) -> Report:
    """Rule on a log: a dict, or JSON or a transcript as text or bytes.

    `ruleset` overrides the log's own. Raises `Problem` for input that is no log.
    """
    read = read_log(log)
    return _judge(read, rules_for(read, ruleset), explain, steps)
