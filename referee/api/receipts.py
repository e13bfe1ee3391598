"""Receipts, and the keys that check them."""

from flask import Response

from referee.api.answers import answer
from referee.api.openapi import Blueprint, as_json, operation
from referee.api.service import service
from referee.archive.audits.one_match import vouched_for
from referee.receipts.receipt import Receipt
from referee.receipts.signing_keys import SigningKeys

blueprint = Blueprint("receipts", __name__, url_prefix="/v1", description="Evidence that a player can take away.")


def signing_keys() -> SigningKeys:
    return SigningKeys.of(service().settings.signing_keys, service().database)


def answer_receipt(match_id: str) -> Response:
    record = vouched_for(service().database, match_id, with_all_before=True)
    return answer({"receipt": Receipt.of(record).signed(signing_keys().current())})


@blueprint.route("/matches/<id>/receipt")
@operation(blueprint, "read", {200: ("For the match as it stands.", as_json("Receipt"))}, 404, 409, 410)
def get_receipt(id: str) -> Response:
    """Fetch a signed receipt for a match"""
    return answer_receipt(id)


@blueprint.route("/jwks")
@operation(blueprint, None, {200: ("Every key that has signed, the current one last.", as_json("PublicKeys"))})
def get_jwks() -> Response:
    """The public keys that check receipts"""
    return answer(signing_keys().public())
