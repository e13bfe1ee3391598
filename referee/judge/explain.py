"""Which house rule would have allowed a fault, and which presets fit a log."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from referee.game.house_rules import contradictions, extend
from referee.game.presets import PRESETS
from referee.game.ruleset import BOMB_KINDS, Ruleset
from referee.judge.hand import judge_hand
from referee.judge.log import Hand, Log
from referee.judge.match import MatchRuling, added_up, best_ruling, judge_seated
from referee.judge.report import Data, Finding, Report
from referee.schema_files import schema

EXPLAINED = 10
_LENGTH_OPTIONS = ("target", "hand_limit")
_SCORING_OPTIONS = (
    "hand_ends",
    "place_points",
    "card_points",
    "prices",
    "chops",
    "leftovers",
    "frozen_payment",
    "instant_win_payment",
)
# Claims about the whole match need every hand judged again for each change. This many moves are spent on that.
_WHOLE_LOG_BUDGET = 400_000
_COST_OF_A_HAND = 80


def _values(option: str, rules: Ruleset) -> Iterator[Any]:
    described = schema("ruleset")["$defs"]["HouseRules"]["properties"][option]
    yield from described.get("enum", (False, True) if described.get("type") == "boolean" else ())
    now = rules.options[option]
    for preset in PRESETS.values():
        value = preset.options[option]
        yield [kind for kind in value if kind in rules.bombs] if option.startswith("bombs_") else value
    if option.startswith("bombs_"):
        yield from ([kind for kind in BOMB_KINDS if kind in now or kind == added] for added in rules.bombs)
    elif option == "instant_wins":
        yield from ([kind for kind in now if kind != dropped] for dropped in now)
    elif option == "bombs":
        yield {}
    elif option == "target":
        yield from (5, 20)


@lru_cache(maxsize=32)
def _changes(rules: Ruleset) -> list[tuple[Data, Ruleset]]:
    changes = []
    for option, now in rules.options.items():
        tried = [now]
        for value in _values(option, rules):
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


def explain(log: Log, ruling: MatchRuling, report: Report) -> None:
    """Fill in the report's `allowed_by` and `fits`."""
    findings = report.findings[:EXPLAINED]
    of_match = [finding for finding in findings if finding.hand is None or finding.code == "match_over"]
    of_hands = [finding for finding in findings if finding not in of_match]
    budget, cost = _WHOLE_LOG_BUDGET, _cost(log.hands)
    report.explained = "fully"
    for change, rules in _changes(ruling.setting.rules) if findings else ():
        if ruling.setting.seats.size not in rules.place_points:
            continue
        setting = replace(ruling.setting, rules=rules, steps=False)
        cleared = []
        for number in {finding.hand for finding in of_hands if finding.hand}:
            was = ruling.hands[number - 1]
            now = judge_hand(log.hands[number - 1], number, setting, was.before, bool(was.tables))
            cleared += [f for f in of_hands if f.hand == number and _cleared(f, was.findings, now.findings)]
        again = None
        if of_match and change["option"] in _LENGTH_OPTIONS:
            again = added_up(log, setting, ruling.hands)
        elif of_match and change["option"] in _SCORING_OPTIONS:
            budget -= cost
            if budget < 0:
                report.explained = "partly"
            else:
                again = judge_seated(log, setting)
        if again:
            cleared += [finding for finding in of_match if _cleared(finding, ruling.findings, again.findings)]
        for finding in cleared:
            finding.allowed_by.append(dict(change))
    report.fits = [name for name, preset in PRESETS.items() if best_ruling(log, preset, fewer_than=1)]
