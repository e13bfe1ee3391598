"""A log in, a report out."""

from referee import limits
from referee.game.log import Log
from referee.game.ruleset import Ruleset
from referee.judge.budget import Budget
from referee.judge.explain import add_explanations
from referee.judge.refusals import ruling_or_refusal
from referee.judge.reporting import Steps, add_steps, report_of
from referee.report.whole import Report


def judge(
    log: Log, rules: Ruleset, explain: bool = False, steps: Steps | None = None, work: int | None = None
) -> Report:
    """It takes the log at its word. `referee.service` asks about whatever that is not."""
    ruling = ruling_or_refusal(log, rules, Budget(limits.WORK if work is None else work))
    report = report_of(log, ruling)
    if explain:
        add_explanations(log, ruling, report)
    if steps:
        add_steps(log, ruling.match, report, steps)
    return report
