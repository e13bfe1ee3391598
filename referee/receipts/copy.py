"""Compares a receipt with its match's own JSON: the record as the API gives it, or only its log."""

from typing import Any, Literal, NamedTuple

from referee.archive.chain.entries import Checkpoint
from referee.archive.chain.record import MALFORMED
from referee.archive.chain.store import digest
from referee.formats.json_log import load_log
from referee.formats.json_writer import write_log
from referee.formats.rulesets import resolve
from referee.game.ruleset import Ruleset
from referee.language import _
from referee.problem import refusal
from referee.receipts.receipt import Receipt

Data = dict[str, Any]


class Compared(NamedTuple):
    """`later` are the amendments that the record lists since the receipt, as its history has them."""

    outcome: Literal["same", "same_log", "same_result", "differs", "another_match"]
    later: list[Data]


def _with_a_record(receipt: Receipt, record: Data) -> Compared:
    if record["id"] != receipt.match_id:
        return Compared("another_match", [])
    report, size = record["report"], Checkpoint.read(receipt.checkpoint).size
    later = [entry | {"time": str(entry["time"])} for entry in record["history"] if entry["seq"] > size]
    kinds = {entry["kind"] for entry in later}
    same_result = "rejudge" in kinds or (report["verdict"], report["totals"]) == (receipt.verdict, receipt.totals)
    if not same_result or record["digest"] != receipt.digest or record["void"] != (receipt.void or "void" in kinds):
        return Compared("differs", [])
    if digest(record["log"], Ruleset.of(report["ruleset_name"], report["ruleset"])) == receipt.digest:
        return Compared("same", later)
    return Compared("same_result", later) if record.get("withheld") else Compared("differs", [])


def compared(receipt: Receipt, document: Any) -> Compared:
    if isinstance(document, dict) and "report" not in document:
        log = load_log(document)
        return Compared("same_log" if digest(write_log(log), resolve(log.ruleset)) == receipt.digest else "differs", [])
    try:
        return _with_a_record(receipt, document)
    except MALFORMED:
        raise refusal(_("This is neither an export nor a match's own JSON.")) from None
