"""Audits and checkpoints."""

from typing import Any

from flask import Response

from referee.api.answers import answer
from referee.api.arguments import AuditRequestSchema
from referee.api.openapi import BODY_ERRORS, Blueprint, as_json, operation
from referee.api.service import service
from referee.archive.audits import pages as audit_pages
from referee.archive.audits.one_match import audit_match as audit_one
from referee.archive.chain.entries import Checkpoint, head

blueprint = Blueprint("audits", __name__, url_prefix="/v1", description="Proof that the archive is as it was written.")


@blueprint.route("/matches/<id>/audit", methods=["POST"])
@operation(blueprint, "read", {200: ("What the audit found.", as_json("Audit"))}, 404)
def audit_match(id: str) -> Response:
    """Audit one match"""
    return answer(audit_one(service().database, id).to_dict())


@blueprint.route("/audits", methods=["POST"])
@operation(blueprint, "admin", {200: ("What the audit of this page found.", as_json("AuditPage"))}, *BODY_ERRORS)
@blueprint.arguments(AuditRequestSchema(), required=False, example={"cursor": "0"})
def audit_page(body: dict[str, Any]) -> Response:
    """Audit a page of the archive

    Follow `next_cursor` until it is null: only the last page checks the head of the chain.
    """
    checkpoint = Checkpoint.read(body["checkpoint"]) if "checkpoint" in body else None
    audit, last = audit_pages.audit_page(service().database, body.get("cursor", 0), checkpoint)
    return answer(audit.to_dict() | {"checked": audit.checked, "next_cursor": None if last is None else str(last)})


@blueprint.route("/checkpoint")
@operation(blueprint, "read", {200: ("`SIZE:HASH`, to keep somewhere else.", as_json("Checkpoint"))})
def get_checkpoint() -> Response:
    """The head of the chain"""
    with service().database.quick_read() as connection:
        return answer({"checkpoint": str(head(connection))})
