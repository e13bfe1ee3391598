"""Words a report from its codes and data, in the current language. Refusals are worded where they are raised.

Stored reports are worded here years after they were judged: see `archive/chain/earlier_reports.py`.
"""

from functools import partial
from typing import Any

from referee.language import _
from referee.wording.answers import answered_beside
from referee.wording.findings import finding_message
from referee.wording.gaps import gap_message
from referee.wording.ledger import entry_message, payment_message, settling_message
from referee.wording.notes import note_message
from referee.wording.numbering import as_called
from referee.wording.options import option_text, rules_text
from referee.wording.person import to_you
from referee.wording.questions import worded_question
from referee.wording.reading import assumption_message
from referee.wording.summary import gist, proposal, summary


def remedies_for(changes: list[dict[str, Any]]) -> list[str]:
    return [option_text(change["option"], change["value"]) for change in changes]


def worded_finding(finding: dict[str, Any], report: dict[str, Any]) -> dict[str, Any]:
    finding = {"expected": None} | finding if "claimed" in finding else finding
    return finding | {
        "message": finding_message(as_called(report, finding)),
        "remedies": remedies_for(finding["allowed_by"]),
    }


def with_its_ledger(part: dict[str, Any], you: str | None = None) -> dict[str, Any]:
    message = entry_message if you is None else partial(to_you, you, entry_message)
    return part | {"ledger": [{**entry, "message": message(entry)} for entry in part["ledger"]]}


def worded(report: dict[str, Any]) -> dict[str, Any]:
    you, to_pay = (report["reading"] or {}).get("you"), partial(payment_message, stake=report["stake"])
    hands = [with_its_ledger(hand, you) for hand in report["hands"]]
    payments = [each | {"message": to_you(you, to_pay, each)} for each in report["payments"] or ()]
    is_settled = report["stake"] and not (report["questions"] and report["payments"] is None)
    if reading := report["reading"]:
        reading = reading | {"assumed": [each | {"message": assumption_message(each)} for each in reading["assumed"]]}
    return report | {
        "summary": proposal(report) if report["questions"] else summary(gist(report)),
        "questions": list(map(worded_question, report["questions"])),
        "proposed": report["proposed"] and worded(report["proposed"]),
        "judged_by": _("Judged by {rules}.", rules=rules_text(report["ruleset_name"], report["ruleset"])),
        "reading": reading,
        "findings": [worded_finding(finding, report) for finding in report["findings"]],
        "unchecked": [gap | {"message": gap_message(as_called(report, gap))} for gap in report["unchecked"]],
        "notes": [note | {"message": note_message(as_called(report, note))} for note in report["notes"]],
        "hands": hands,
        "position": report["position"] and with_its_ledger(report["position"], you),
        "payments": report["payments"] and payments,
        "settling": to_you(you, settling_message, report) if is_settled else None,
        "rules": [answered_beside(report, entry) for entry in report["rules"]],
    }
