"""A stored match's page, and its shared address."""

from typing import Any

from flask import Response, make_response, render_template, request

from referee.api.access import needs
from referee.api.answers import answer, answer_workbook
from referee.api.matches import record_with_id
from referee.api.receipts import answer_receipt
from referee.api.service import service
from referee.archive import shares
from referee.archive.audit_match import audit_match
from referee.archive.record import Record, has_kind, links_of
from referee.formats.workbook_writer import ruled_workbook
from referee.judge.reporting import Steps
from referee.problem import Problem
from referee.web.pages import blueprint
from referee.web.ruling import ONE_HANDS_STEPS, asked_hand, replayed, ruling_view
from referee.wording.options import changes_text


def _for_anyone(shown: dict[str, Any]) -> dict[str, Any]:
    """Without the names of keys, the organisers' reasons, or the talk that was pasted along with the moves."""
    report = shown["report"]
    reading = report["reading"] and report["reading"] | {"set_aside": []}
    if reading and (grid := reading.get("grid")):
        reading["grid"] = grid | {"rows": [row | {"note": None} for row in grid["rows"]]}
    return shown | {
        "history": [entry | {"key_name": None, "reason": None} for entry in shown["history"]],
        "report": report
        | {"reading": reading, "proposed": report["proposed"] and report["proposed"] | {"reading": reading}},
    }


def _match_page(record: Record, public: bool = False, **more: object) -> str | Response:
    if request.args.get("format") == "receipt":
        return answer_receipt(record)
    if number := asked_hand():
        return answer(replayed(record.submission().log, record.to_dict(steps=Steps(number, 1))["report"], number))
    shown = record.to_dict(True, ONE_HANDS_STEPS)
    shown = _for_anyone(shown) if public else shown
    if request.args.get("format") == "xlsx":
        return answer_workbook(ruled_workbook(record.submission().log, shown["report"]), f"match-{record.id[:8]}")
    rules = record.rules
    return render_template(
        "match.html",
        record=shown,
        public=public,
        ruleset_name=rules.name,
        house_rules=changes_text(rules.name, rules.options),
        **ruling_view(record.submission().log, shown["report"]),
        **more,
    )


def _ever(match_id: str, kind: str) -> bool:
    with service().database.glance() as connection:
        return has_kind(links_of(connection, match_id), kind)


@blueprint.get("/matches/<id>")
@needs("read")
def match(id: str) -> str | Response:
    database = service().database
    audit = audit_match(database, id).to_dict()
    with database.glance() as connection:
        known: dict[str, Any] = {"id": id, "audit": audit, "is_shared": shares.is_shared(connection, id)}
    try:
        record = record_with_id(id)
    except Problem as problem:
        if audit["ok"] or problem.status not in (404, 409):
            raise
        return render_template("match.html", is_void=_ever(id, "void"), **known)
    replaced = record.stored.get("replaces")
    lapsed = replaced and not (record.counts or record.void) and _ever(replaced, "accept")
    return _match_page(record, is_void=record.void, stored_by=record.key_name, acceptance_lapsed=lapsed, **known)


@blueprint.get("/shared/<token>")
@needs(None)
def shared(token: str) -> Response:
    with service().database.glance() as connection:
        record = shares.shared_match(connection, token)
    wanted = request.accept_mimetypes.best_match(["text/html", "application/json"])
    if wanted == "application/json" and request.args.get("format") != "receipt":
        response = answer(_for_anyone(record.to_dict()))
    else:
        response = make_response(_match_page(record, public=True))
    response.headers["X-Robots-Tag"] = "noindex"
    return response
