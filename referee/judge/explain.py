"""Which house rule would have allowed a fault, and which presets fit a log."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from typing import Any

from referee.game.house_rules import contradictions, extend
from referee.game.log import Hand, Log
from referee.game.options import Option
from referee.game.presets import PRESETS
from referee.game.ruleset import BOMB_KINDS, OPTIONS, Ruleset
from referee.judge.hand import judge_hand
from referee.judge.match import MatchRuling, added_up, best_ruling, judge_seated
from referee.judge.setting import Setting
from referee.report import Data, Finding, Report

EXPLAINED = 10
# Claims about the whole match need every hand judged again for each change. This many moves are spent on that.
_WHOLE_LOG_BUDGET = 400_000
_COST_OF_A_HAND = 80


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


@lru_cache(maxsize=32)
def _changes(rules: Ruleset) -> list[tuple[Data, Ruleset]]:
    changes = []
    for option, now in rules.options.items():
        tried = [now]
        for value in _values(OPTIONS[option], rules):
            if value not in tried and not any(contradictions(rules, {option: value})):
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


def _cost(hands: list[Hand]) -> int:
    return sum(len(hand.moves) + _COST_OF_A_HAND for hand in hands)


def _allow(change: Data, findings: list[Finding], before: list[Finding], after: list[Finding]) -> None:
    """A change may right one claim by making another wrong. Its place in `allowed_by` is then noted as an upset."""
    upsets = not set(map(_identity, after)) <= set(map(_identity, before))
    for finding in findings:
        if _cleared(finding, before, after):
            if upsets and finding.move is None:
                finding.data = finding.data | {"upsets": [*finding.data.get("upsets", ()), len(finding.allowed_by)]}
            finding.allowed_by.append(deepcopy(change))


def _try_on_hands(change: Data, findings: list[Finding], log: Log, ruling: MatchRuling, setting: Setting) -> None:
    for number in {finding.hand for finding in findings if finding.hand}:
        was = ruling.hands[number - 1]
        # Forbidding a last two excuses moves only by supposing that somebody's unseen card was one.
        if change == {"option": "finish_on_two", "value": False} and any(g.code == "deal_unknown" for g in was.gaps):
            continue
        now = judge_hand(log.hands[number - 1], number, setting, was.before, bool(was.tables))
        _allow(change, [finding for finding in findings if finding.hand == number], was.findings, now.findings)


def explain(log: Log, ruling: MatchRuling, report: Report) -> None:
    """Fill in the report's `allowed_by` and `fits`."""
    findings = report.findings[:EXPLAINED]
    of_match = [finding for finding in findings if finding.hand is None or finding.code == "match_over"]
    of_hands = [finding for finding in findings if finding not in of_match]
    budget, cost = _WHOLE_LOG_BUDGET, _cost(log.hands)
    for change, rules in _changes(ruling.setting.rules) if findings else ():
        if not rules.points_at(ruling.setting.seats.size):
            continue
        setting = replace(ruling.setting, rules=rules, steps=False)
        _try_on_hands(change, of_hands, log, ruling, setting)
        again, bears_on = None, OPTIONS[change["option"]].bears_on
        if of_match and bears_on == "length":
            again = added_up(log, setting, ruling.hands)
        elif of_match and bears_on == "scores":
            budget -= cost
            again = judge_seated(log, setting) if budget >= 0 else None
        if again:
            _allow(change, of_match, ruling.findings, again.findings)
    report.explained = "fully" if budget >= 0 else "partly"
    report.fits = presets_that_fit(log)


def presets_that_fit(log: Log) -> list[str]:
    return [name for name, preset in PRESETS.items() if best_ruling(log, preset, fewer_than=1)]
