"""A log in, a report out."""

from referee.game.log import Log
from referee.game.ruleset import Ruleset
from referee.judge.explain import explain as add_explanations
from referee.judge.match import best_ruling, report_of
from referee.language import _
from referee.problem import refusal
from referee.report import Report


def judge(log: Log, rules: Ruleset, explain: bool = False, steps: bool = False) -> Report:
    ruling = best_ruling(log, rules, steps)
    if ruling is None:
        message = _("place_points has no points for a table of {size}.", size=len(log.players))
        raise refusal(message, at="/ruleset/place_points")
    report = report_of(log, ruling)
    if explain:
        add_explanations(log, ruling, report)
    return report
