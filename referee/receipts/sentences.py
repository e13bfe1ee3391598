"""What the check of a receipt comes to, line by line."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from referee.archive.audits.checks import fault_message
from referee.archive.chain.entries import Link
from referee.archive.chain.record import MALFORMED
from referee.language import N_, _
from referee.receipts.copy import Compared
from referee.receipts.receipt import Receipt
from referee.receipts.since import Since
from referee.wording.context import VERDICTS
from referee.wording.words import capitalised, number

_MOST_FAULTS = 10
_FATES = {
    "kept": N_("{holder} still holds the match as it was signed."),
    "erased": N_("The match has been erased."),
    "rewritten": N_("{holder} does not hold what was signed: it has been rewritten, or is of another archive."),
    "history_rewritten": N_("The match is as it was signed, but what was stored before it has been changed."),
    "cut": N_(
        "{holder} ends at entry {last}, and the receipt is for entry {size}. "
        "Either it is older than the receipt, or the archive has been cut."
    ),
    "damaged_copy": N_(
        "This copy of the export is damaged or cut short, and cannot bear the receipt out. Ask for another."
    ),
}
_COPIES = {
    "same": N_("This record has the log and the result that were signed."),
    "same_log": N_("This is the log that was signed."),
    "same_result": N_("This record has the result that was signed."),
    "differs": N_("This is not what was signed."),
    "another_match": N_("This is the record of another match."),
}
_AMENDMENTS = {"void": N_("Voided on {day}."), "accept": N_("Accepted on {day}."), "erase": N_("Erased on {day}.")}


class MarkedLine(NamedTuple):
    mark: Literal["✓", "✗", "!", " "]
    text: str


def _result(verdict: str, totals: dict[str, int]) -> str:
    points = ", ".join(f"{player} {number(total)}" for player, total in totals.items())
    return f"{_(VERDICTS.get(verdict, verdict))}: {points}"


def of_the_signature(receipt: Receipt) -> Iterator[MarkedLine]:
    yield MarkedLine("✓", _("The signature holds."))
    yield MarkedLine(" ", _("Match {id}, as it stood on {day}", id=receipt.match_id, day=receipt.time[:10]))
    yield MarkedLine(" ", _result(receipt.verdict, receipt.totals))
    if receipt.void:
        yield MarkedLine(" ", _("It was void already."))


def _amendment(entry: dict[str, Any]) -> MarkedLine:
    kind, day, more = entry["kind"], str(entry.get("time"))[:10], []
    with suppress(*MALFORMED):
        if "report" in entry:
            more.append(_result(entry["report"]["verdict"], entry["report"]["totals"]) + ".")
        if entry.get("replaced_by"):
            more.append(_("Match {id} corrects it.", id=entry["replaced_by"]))
        if entry.get("reason"):
            more.append(_("The reason given: “{reason}”", reason=entry["reason"]))
    told = N_("Corrected on {day}.") if entry.get("replaced_by") else _AMENDMENTS.get(kind, N_("Amended on {day}."))
    return MarkedLine("!", " ".join([_(told, day=day), *more]))


def _entry(link: Link) -> dict[str, Any]:
    with suppress(*MALFORMED):
        return (link.content if link.intact() else {}) | link.header
    return link.header


def of_the_chain(since: Since, is_an_export: bool) -> Iterator[MarkedLine]:
    """Whoever has only a receipt is not told the organisers' reasons."""
    fate, faults, holder = since.fate, since.faults, _("the export") if is_an_export else _("this archive")
    told = _(_FATES[fate], holder=holder, last=since.last, size=since.checkpoint.size)
    yield MarkedLine("✓" if fate == "kept" else "✗", capitalised(told))
    if fate == "rewritten" and (now := since.as_exported) and type(now.verdict) is str and type(now.totals) is dict:
        yield MarkedLine(" ", _("In {holder}: {result}", holder=holder, result=_result(now.verdict, now.totals)))
    if fate in ("kept", "erased", "history_rewritten"):
        yield from (_amendment(_entry(link) | ({} if is_an_export else {"reason": None})) for link in since.later)
    if fate == "kept" and faults:
        yield MarkedLine(
            "!", _("It is damaged elsewhere, so it may not show all that has happened to the match since.")
        )
    elif fate == "kept" and not since.later:
        yield MarkedLine(" ", _("It shows no later change to the match."))
    yield from (MarkedLine(" ", fault_message(fault)) for fault in faults[:_MOST_FAULTS])


def of_a_copy(compared: Compared) -> Iterator[MarkedLine]:
    yield MarkedLine("✓" if compared.outcome.startswith("same") else "✗", _(_COPIES[compared.outcome]))
    if compared.outcome == "same_result":
        yield MarkedLine(
            "!", _("Its log could not be compared, since a shared address leaves out the client's own data.")
        )
    yield from map(_amendment, compared.later)
