"""Checks a receipt that is dropped on a page against this service's own keys and archive."""

from flask import Response, render_template, request

from referee.api.answers import answer, or_problem
from referee.api.receipts import signing_keys
from referee.api.routes import needs
from referee.api.service import service
from referee.api.uploads import body
from referee.receipts.receipt import NotSigned, read_receipt
from referee.receipts.sentences import MarkedLine, of_the_chain, of_the_signature
from referee.receipts.since import in_the_archive
from referee.web.pages import blueprint

_LONGEST = 64 * 1024


def checked_receipt(given: bytes) -> dict[str, object]:
    """On a match's page, the address says which `match` that is."""
    try:
        receipt = read_receipt(given, signing_keys().keys())
    except NotSigned as reason:
        return {"html": render_template("receipt.html", lines=[MarkedLine("✗", str(reason))])}
    lines = [*of_the_signature(receipt), *of_the_chain(in_the_archive(receipt, service().database), is_an_export=False)]
    of_another = request.args.get("match", receipt.match_id) != receipt.match_id
    return {"html": render_template("receipt.html", lines=lines, of_another=of_another)}


@blueprint.post("/receipt")
@needs(None)
def receipt() -> Response:
    return answer(or_problem(checked_receipt, body(_LONGEST)))
