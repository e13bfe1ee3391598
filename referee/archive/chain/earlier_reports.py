"""Reports that earlier releases stored, as today's code expects them."""

from typing import Any

from referee.game.payments import scored_facts
from referee.game.ruleset import Ruleset

Data = dict[str, Any]
_OF_A_REPORT: Data = {"stake": None, "payments": None, "reading": None, "questions": [], "proposed": None, "rules": []}
_OF_A_READING: Data = {"you": None, "grid": None, "hand_numbers": None}
_OF_WORDS_SET_ASIDE: Data = {"doubtful": False, "column": None, "hand": None, "moves": None}
_OF_A_FINDINGS_DATA: dict[str, Data] = {"bad_deal": {"size": 13}, "wrong_winner": {"best": "highest"}}


def _finding(finding: Data) -> Data:
    return {"unless": []} | finding | {"data": _OF_A_FINDINGS_DATA.get(finding["code"], {}) | finding["data"]}


def _reading(reading: Data) -> Data:
    return _OF_A_READING | reading | {"set_aside": [_OF_WORDS_SET_ASIDE | each for each in reading["set_aside"]]}


def brought_up_to_date(report: Data, rules: Ruleset) -> Data:
    """With each key that has been added since, at the value that says what its absence did."""
    of_the_rules = {"ruleset_name": rules.name, "scored_facts": list(scored_facts(rules))}
    report = _OF_A_REPORT | of_the_rules | report
    return report | {
        "ruleset": rules.options | report["ruleset"],
        "findings": list(map(_finding, report["findings"])),
        "hands": [{"players": report["players"]} | hand for hand in report["hands"]],
        "position": report["position"] and {"ledger": []} | report["position"],
        "reading": report["reading"] and _reading(report["reading"]),
        "proposed": report["proposed"] and brought_up_to_date(report["proposed"], rules),
    }
