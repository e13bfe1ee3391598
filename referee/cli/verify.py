"""`referee verify`"""

import sys
from collections.abc import Iterator
from contextlib import suppress

import click

from referee.archive.audit import fault_message
from referee.archive.chain import Link
from referee.archive.record import MALFORMED
from referee.cli.sources import file_bytes, language_option
from referee.cli.terminal import inert, reading
from referee.language import N_, _, speaking
from referee.receipts.receipt import NotSigned, Receipt, read_receipt
from referee.receipts.signing_keys import read_keys
from referee.receipts.since import Since, look_up
from referee.wording.context import VERDICTS
from referee.wording.words import number

_MOST_FAULTS = 10
_FATES = {
    "kept": N_("The export still holds the match as it was signed, and all that was stored before it."),
    "erased": N_("The match has been erased."),
    "rewritten": N_("The export does not hold what was signed: it has been rewritten, or is of another archive."),
    "history_rewritten": N_("The match is as it was signed, but what was stored before it has been changed."),
    "cut": N_(
        "The export ends at entry {last}, and the receipt is for entry {size}. "
        "Either the export is older than the receipt, or the archive has been cut."
    ),
    "damaged_copy": N_(
        "This copy of the export is damaged or cut short, and cannot bear the receipt out. Ask for another."
    ),
}
_AMENDMENTS = {"void": N_("Voided on {day}."), "accept": N_("Accepted on {day}."), "erase": N_("Erased on {day}.")}


def _result(verdict: str, totals: dict[str, int]) -> str:
    points = ", ".join(f"{player} {number(total)}" for player, total in totals.items())
    return f"{_(VERDICTS.get(verdict, verdict))}: {points}"


def _signed(receipt: Receipt) -> Iterator[str]:
    yield "✓ " + _("The signature holds.")
    yield "  " + _("Match {id}, as it stood on {day}", id=receipt.match_id, day=receipt.time[:10])
    yield "  " + _result(receipt.verdict, receipt.totals)
    if receipt.void:
        yield "  " + _("It was void already.")


def _amendment(link: Link) -> str:
    kind, day, more = link.header["kind"], str(link.header.get("time"))[:10], []
    with suppress(*MALFORMED):
        content = link.content if link.intact() else {}
        if kind == "rejudge":
            more.append(_result(content["report"]["verdict"], content["report"]["totals"]) + ".")
        if content.get("replaced_by"):
            more.append(_("Match {id} corrects it.", id=content["replaced_by"]))
        if content.get("reason"):
            more.append(_("The reason given: “{reason}”", reason=content["reason"]))
    told = _(_AMENDMENTS[kind], day=day) if kind in _AMENDMENTS else _("Amended on {day}.", day=day)
    return " ".join([told, *more])


def _since(since: Since) -> Iterator[str]:
    fate, faults = since.fate, since.faults
    told = _(_FATES[fate], last=since.last, size=since.checkpoint.size)
    yield ("✓ " if fate == "kept" else "✗ ") + told
    if fate == "rewritten" and (now := since.as_exported) and type(now.verdict) is str and type(now.totals) is dict:
        yield "  " + _("In the export: {result}", result=_result(now.verdict, now.totals))
    if fate in ("kept", "erased", "history_rewritten"):
        yield from ("! " + _amendment(link) for link in since.later)
    if fate == "kept" and faults:
        yield "! " + _("The export is damaged elsewhere, so it may not show all that has happened to the match since.")
    elif fate == "kept" and not since.later:
        yield "  " + _("It shows no later change to the match.")
    yield from ("  " + fault_message(fault) for fault in faults[:_MOST_FAULTS])


@click.command("verify")
@click.argument("receipt_file")
@click.option("--keys", metavar="JWKS_FILE", required=True, help="The archive's public keys, as /v1/jwks gives them.")
@click.option("--file", type=click.Path(exists=True, dir_okay=False), help="A later export of the archive.")
@language_option
def command(receipt_file: str, keys: str, file: str | None, lang: str) -> None:
    """Check a receipt, with no server or database.

    Exits with 0 if its signature holds and the export still has what was signed, with 1 if not, and with 2 if a file
    cannot be read.
    """
    with speaking(lang):
        with reading(keys):
            public = read_keys(file_bytes(keys))
        try:
            with reading(receipt_file):
                receipt = read_receipt(file_bytes(receipt_file), public)
        except NotSigned as reason:
            click.echo(inert(f"✗ {reason}"))
            sys.exit(1)
        for line in _signed(receipt):
            click.echo(inert(line))
        if file is not None:
            with open(file, "rb") as export, reading(file):
                since = look_up(receipt, export)
            for line in _since(since):
                click.echo(inert(line))
            sys.exit(0 if since.fate == "kept" else 1)
