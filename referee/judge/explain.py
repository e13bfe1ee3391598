"""Which house rule would have allowed a fault, and which presets fit a log."""

from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from typing import Any

from referee import limits
from referee.game.house_rules import contradictions, extend
from referee.game.log import Log
from referee.game.options import Option
from referee.game.presets import PRESETS
from referee.game.ruleset import BOMB_KINDS, OPTIONS, Ruleset
from referee.judge.budget import Budget, OutOfBudget
from referee.judge.changing_tables import judge_hand
from referee.judge.hand import HandRuling
from referee.judge.match import new_match
from referee.judge.seatings import Ruling, best_ruling, finished, one_hand_on
from referee.judge.sitting import Sitting
from referee.report import Data, Finding, Report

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


def _cleared(finding: Finding, before: list[Finding], after: list[Finding]) -> bool:
    """Whether a finding is gone, and not because the change makes an earlier move of its hand a fault."""
    known = set(map(_identity, before))
    for other in after:
        if _identity(other) == _identity(finding):
            return False
        earlier = other.move is not None and (finding.move is None or other.move < finding.move)
        if earlier and finding.hand in (None, other.hand) and _identity(other) not in known:
            return False
    return True


def _allow(change: Data, findings: list[Finding], before: list[Finding], after: list[Finding]) -> None:
    """A change may right one claim by making another wrong. Its place in `allowed_by` is then noted as an upset."""
    upsets = not set(map(_identity, after)) <= set(map(_identity, before))
    for finding in findings:
        if _cleared(finding, before, after):
            if upsets and finding.move is None:
                finding.data = finding.data | {"upsets": [*finding.data.get("upsets", ()), len(finding.allowed_by)]}
            finding.allowed_by.append(deepcopy(change))


def _try_on_hands(change: Data, findings: list[Finding], log: Log, hands: list[HandRuling], sitting: Sitting) -> None:
    for number in {finding.hand for finding in findings if finding.hand}:
        was = hands[number - 1]
        # Forbidding a last two excuses moves only by supposing that somebody's unseen card was one.
        if change == {"option": "finish_on_two", "value": False} and any(g.code == "deal_unknown" for g in was.gaps):
            continue
        now = judge_hand(log.hands[number - 1], number, sitting, was.before, bool(was.tables))
        _allow(change, [finding for finding in findings if finding.hand == number], was.findings, now.findings)


def _try_on_the_match(change: Data, findings: list[Finding], log: Log, ruling: Ruling, sitting: Sitting) -> None:
    bears_on, match = OPTIONS[change["option"]].bears_on, new_match(log.start, sitting)
    if bears_on == "moves":
        return
    for hand in ruling.match.hands():
        sitting.budget.spend(_COST_OF_ADDING_UP)
        match = match.with_ruling(hand) if bears_on == "totals" else one_hand_on(log, match)
    _allow(change, findings, ruling.findings, finished(log, match).findings)


def add_explanations(log: Log, ruling: Ruling, report: Report) -> None:
    """Fill in the report's `fits` and `allowed_by`, as far as the budget goes."""
    findings, hands, sitting = report.findings[:EXPLAINED], ruling.match.hands(), ruling.match.sitting
    of_match = [finding for finding in findings if finding.hand is None or finding.code == "match_over"]
    of_hands = [finding for finding in findings if finding not in of_match]
    budget, changes = Budget(limits.WORK_ON_EXPLAINING), _changes(sitting.rules) if findings else []
    trials = [(change, sitting._replace(rules=rules, budget=budget)) for change, rules in changes]
    sizes = {hand.sitting.seats.size for hand in hands}
    trials = [trial for trial in trials if all(map(trial[1].rules.can_score, sizes))]
    report.fits, all_tried = presets_that_fit(log)
    try:
        for change, other in trials:
            _try_on_hands(change, of_hands, log, hands, other)
        for change, other in trials if of_match and len(hands) == len(log.hands) else ():
            _try_on_the_match(change, of_match, log, ruling, other)
    except OutOfBudget:
        all_tried = False
    report.explained = "fully" if all_tried and len(hands) == len(log.hands) else "partly"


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
