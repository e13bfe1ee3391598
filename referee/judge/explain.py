"""Which house rule would have allowed a fault, and which presets fit a log."""

from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from referee import limits
from referee.game.house_rules import contradictions, extend
from referee.game.log import Log
from referee.game.options import Option
from referee.game.presets import PRESETS
from referee.game.ruleset import BOMB_KINDS, OPTIONS, Ruleset
from referee.judge.budget import Budget, OutOfBudget
from referee.judge.changing_tables import judge_hand
from referee.judge.match import new_match
from referee.judge.seatings import Ruling, best_ruling, finished, one_hand_on
from referee.judge.sitting import Sitting
from referee.report.parts import Data, Finding
from referee.report.whole import Report

EXPLAINED = 10
_COST_OF_ADDING_UP = 3


def _values(option: Option, rules: Ruleset) -> Iterator[Any]:
    """Every value that has a name; or else those of the presets, and what differs from this table's by one item."""
    yield from option.shape.get("enum", (False, True) if option.shape.get("type") == "boolean" else ())
    now, of_jumps = rules.options[option.name], option.name.startswith("bombs_")
    for preset in PRESETS.values():
        value = preset.options[option.name]
        yield [kind for kind in value if kind in rules.bombs] if of_jumps else value
    if of_jumps:
        yield from ([kind for kind in BOMB_KINDS if kind in now or kind == added] for added in rules.bombs)
    elif isinstance(now, list):
        yield from ([kind for kind in now if kind != dropped] for dropped in now)
    yield from option.also_tried


def _is_a_house_rule(option: str, value: Any) -> bool:
    """Not to check scores at all would allow any, and so explain none."""
    return (option, value) != ("scoring", "as_written")


@lru_cache(maxsize=32)
def _changes(rules: Ruleset) -> list[tuple[Data, Ruleset]]:
    changes = []
    for option, now in rules.options.items():
        tried = [now]
        for value in _values(OPTIONS[option], rules):
            if (
                value not in tried
                and _is_a_house_rule(option, value)
                and not any(contradictions(rules, {option: value}))
            ):
                tried.append(value)
                changes.append(({"option": option, "value": value}, extend(rules, {option: value})))
    return changes


def _identity(finding: Finding) -> tuple[object, ...]:
    """A move is at fault whatever its code; a claim is at fault under its own."""
    if finding.code == "match_over":
        return (finding.code,)
    return (finding.hand, finding.move) if finding.move else (finding.hand, finding.code, finding.player)


def _cleared(findings: list[Finding], before: list[Finding], after: list[Finding]) -> list[Finding]:
    """Those that are gone, unless a new one has come."""
    left = set(map(_identity, after))
    return [each for each in findings if _identity(each) not in left] if left <= set(map(_identity, before)) else []


def _cleared_in_their_hands(change: Data, findings: list[Finding], log: Log, ruling: Ruling, sitting: Sitting) -> bool:
    """A quick look, since most changes clear nothing."""
    hands = ruling.match.hands()
    for number in sorted({finding.hand for finding in findings if finding.hand}):
        was = hands[number - 1]
        # Forbidding a last two excuses moves only by supposing that somebody's unseen card was one.
        if change == {"option": "finish_on_two", "value": False} and any(g.code == "deal_unknown" for g in was.gaps):
            return False
        now = judge_hand(log.hands[number - 1], number, sitting, was.before, bool(was.tables))
        if _cleared([finding for finding in findings if finding.hand == number], was.findings, now.findings):
            return True
    return False


def _try_on_the_match(change: Data, findings: list[Finding], log: Log, ruling: Ruling, sitting: Sitting) -> None:
    only_totals, match = OPTIONS[change["option"]].bears_on == "totals", new_match(log.start, sitting)
    for hand in ruling.match.hands():
        sitting.budget.spend(_COST_OF_ADDING_UP)
        match = match.with_ruling(hand) if only_totals else one_hand_on(log, match)
    after = finished(log, match).findings if match.number == len(log.hands) else match.findings()
    for finding in _cleared(findings, ruling.findings, after):
        finding.allowed_by.append(deepcopy(change))


def add_explanations(log: Log, ruling: Ruling, report: Report) -> None:
    """Fill in the report's `fits` and `allowed_by`, as far as the budget goes."""
    findings, hands, sitting = report.findings[:EXPLAINED], ruling.match.hands(), ruling.match.sitting
    of_match = [finding for finding in findings if finding.hand is None or finding.code == "match_over"]
    of_hands = [finding for finding in findings if finding not in of_match]
    budget, changes = Budget(limits.WORK_ON_EXPLAINING), _changes(sitting.rules) if findings else []
    trials = [(change, replace(sitting, rules=rules, budget=budget)) for change, rules in changes]
    sizes = {hand.sitting.seats.size for hand in hands}
    trials = [trial for trial in trials if all(map(trial[1].rules.can_score, sizes))]
    report.fits, all_tried = presets_that_fit(log)
    try:
        # Those that are known to clear something come first, in case the budget ends.
        likely = [trial for trial in trials if _cleared_in_their_hands(trial[0], of_hands, log, ruling, trial[1])]
        others = [trial for trial in trials if trial not in likely and OPTIONS[trial[0]["option"]].bears_on != "moves"]
        for change, other in likely + (others if of_match else []):
            _try_on_the_match(change, findings, log, ruling, other)
    except OutOfBudget:
        all_tried = False
    report.explained = "fully" if all_tried and len(hands) == len(log.hands) else "partly"


def explain_as_seen(report: Report, seen: Report) -> None:
    """From the report on what a viewer has `seen`, since what other rules make of hidden cards gives them away."""
    explained = {(_identity(each), each.code): each.allowed_by for each in seen.findings}
    keys = [(_identity(each), each.code) for each in report.findings]
    for key, finding in zip(keys, report.findings, strict=True):
        finding.allowed_by = explained.get(key, [])
    report.fits, report.explained = seen.fits if explained.keys() >= set(keys) else [], seen.explained


def presets_that_fit(log: Log) -> tuple[list[str], bool]:
    """Also whether all were tried."""
    fits, budget = [], Budget(limits.WORK_ON_EXPLAINING)
    try:
        for name, preset in PRESETS.items():
            if best_ruling(log, preset, budget, only_clean=True):
                fits.append(name)
    except OutOfBudget:
        return fits, False
    return fits, True
