"""A log in, a report out."""

from collections.abc import Iterator

from referee import limits
from referee.game.log import Log
from referee.game.ruleset import Ruleset
from referee.judge.budget import Budget
from referee.judge.explain import add_explanations
from referee.judge.gaps.suppositions import add_suppositions
from referee.judge.reporting import Steps, add_steps, report_of
from referee.judge.seatings import best_ruling, unscored_size
from referee.language import _
from referee.problem import Cause, Problem, pointer, refusal
from referee.report import Report


def _counts_past_the_deal(log: Log, rules: Ruleset) -> Iterator[Cause]:
    first = log.dealt_into(log.hands[0]) if log.hands else log.players
    stated = [(pointer("start"), log.players, len(first), log.start.cards_left)] if log.start else []
    for index, hand in enumerate(log.hands):
        if hand.cards_left:
            names = log.dealt_into(hand)
            stated.append((pointer("hands", index), names, len(names), hand.cards_left))
    for at, names, size, counts in stated:
        most = rules.most_dealt_at(size)
        for name in (names[seat] for seat, count in counts.items() if count > most):
            yield Cause(_("This must be from {least} to {most}.", least=0, most=most), at + pointer("cards_left", name))


def judge(log: Log, rules: Ruleset, explain: bool = False, steps: Steps | None = None) -> Report:
    if causes := list(_counts_past_the_deal(log, rules)):
        raise Problem(causes)
    ruling = best_ruling(log, rules, Budget(limits.WORK))
    if ruling is None:
        message = _(
            "place_points has no points for a table of {size}.", size=unscored_size(log, rules) or len(log.players)
        )
        raise refusal(message, at="/ruleset/place_points")
    report = report_of(log, ruling)
    add_suppositions(log, rules, report.findings)
    if explain:
        add_explanations(log, ruling, report)
    if steps:
        add_steps(log, ruling.match, report, steps)
    return report
