"""`referee verify`"""

import sys
from collections.abc import Iterator

import click

from referee import limits
from referee.archive.export import is_an_export
from referee.cli.sources import file_bytes, language_option
from referee.cli.terminal import inert, reading
from referee.formats.json_text import parse_json
from referee.formats.text import decode
from referee.language import _, speaking
from referee.receipts.copy import compared
from referee.receipts.receipt import NotSigned, Receipt, read_receipt
from referee.receipts.sentences import MarkedLine, of_a_copy, of_the_chain, of_the_signature
from referee.receipts.signing_keys import read_keys
from referee.receipts.since import in_the_export


def _of_the_file(receipt: Receipt, path: str) -> Iterator[MarkedLine]:
    with open(path, "rb") as file, reading(path):
        if is_an_export(file):
            return of_the_chain(in_the_export(receipt, file), is_an_export=True)
        text = decode(file.read(limits.BATCH_BYTES + 1), limits.BATCH_BYTES)
        return of_a_copy(compared(receipt, parse_json(text)))


@click.command("verify")
@click.argument("receipt_file")
@click.option("--keys", metavar="JWKS_FILE", required=True, help="The archive's public keys, as /v1/jwks gives them.")
@click.option(
    "--file", type=click.Path(exists=True, dir_okay=False), help="The match's own JSON, or an export of the archive."
)
@language_option
def command(receipt_file: str, keys: str, file: str | None, lang: str) -> None:
    """Check a receipt, with no server or database.

    Exits with 0 if its signature holds and the file still has what was signed, with 1 if not, and with 2 if a file
    cannot be read.
    """
    with speaking(lang):
        with reading(keys):
            public = read_keys(file_bytes(keys))
        try:
            with reading(receipt_file):
                receipt = read_receipt(file_bytes(receipt_file), public)
            if file is None:
                only = _("Only the signature is checked. To check the match too, give its JSON or an export as --file.")
                lines = [MarkedLine("!", only), *of_the_signature(receipt)]
            else:
                lines = [*of_the_signature(receipt), *_of_the_file(receipt, file)]
        except NotSigned as reason:
            lines = [MarkedLine("✗", str(reason))]
    for mark, text in lines:
        click.echo(inert(f"{mark} {text}"))
    sys.exit(1 if any(line.mark == "✗" for line in lines) else 0)
