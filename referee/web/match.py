"""A stored match's page, and its shared address."""

from dataclasses import replace
from typing import Any

from flask import Response, make_response, render_template, request

from referee.api.access import caller
from referee.api.answers import answer, answer_workbook
from referee.api.matches import record_with_id, shared_address
from referee.api.receipts import answer_receipt
from referee.api.routes import needs
from referee.api.service import service
from referee.archive.access import shares
from referee.archive.audits.one_match import MatchAudit, audit_match, vouched_for
from referee.archive.chain.record import Record, has_kind, links_of
from referee.formats.json_writer import json_text, write_log
from referee.formats.transcript.writer import write_transcript
from referee.formats.workbook_writer import ruled_workbook
from referee.judge.reporting import Steps
from referee.judge.visibility import without_meta
from referee.language import language
from referee.problem import Problem
from referee.web.pages import blueprint
from referee.web.picture import has_what_a_transcript_drops
from referee.web.ruling import ONE_HANDS_STEPS, asked_hand, replayed, ruling_view
from referee.wording.options import changes_text


def _for_anyone(record: Record, shown: dict[str, Any]) -> dict[str, Any]:
    """Without the client's own data, the names of keys, the organisers' reasons, or talk that came with the moves."""
    report = shown["report"]
    reading = report["reading"] and report["reading"] | {"set_aside": []}
    if reading and (grid := reading.get("grid")):
        reading["grid"] = grid | {"rows": [row | {"note": None} for row in grid["rows"]]}
    whole = record.submission().log
    log = write_log(replace(without_meta(whole), player_ids={}, external_id=None))
    return shown | {
        **({} if log == write_log(whole) else {"log": log, "withheld": True}),
        "history": [entry | {"key_name": None, "reason": None} for entry in shown["history"]],
        "report": report
        | {"reading": reading, "proposed": report["proposed"] and report["proposed"] | {"reading": reading}},
    }


def _match_page(record: Record, audit: MatchAudit, public: bool = False, **more: object) -> str | Response:
    if number := asked_hand():
        return answer(replayed(record.submission().log, record.to_dict(steps=Steps(number, 1))["report"], number))
    shown = record.to_dict(True, ONE_HANDS_STEPS)
    shown = _for_anyone(record, shown) if public else shown
    if request.args.get("format") == "xlsx":
        vouched_for(service().database, record.id)
        return answer_workbook(ruled_workbook(record.submission().log, shown["report"]), f"match-{record.id[:8]}")
    rules, view = record.rules, ruling_view(record.submission().log, shown["report"])
    return render_template(
        "match.html",
        record=shown,
        id=record.id,
        audit=audit.to_dict(),
        public=public,
        ruleset_name=rules.name,
        house_rules=changes_text(rules.name, rules.options),
        **view | ({"look": "odd"} if audit.problems else {}),
        **more,
    )


def _ever(match_id: str, kind: str) -> bool:
    with service().database.quick_read() as connection:
        return has_kind(links_of(connection, match_id), kind)


@blueprint.get("/matches/<id>")
@needs("read")
def match(id: str) -> str | Response:
    if request.args.get("format") == "receipt":
        return answer_receipt(id)
    audit = audit_match(service().database, id)
    with service().database.quick_read() as connection:
        token = shares.token_of(connection, id) if caller().may("write") else None
        known = {"is_shared": shares.is_shared(connection, id), "shared_at": token and shared_address(token)}
    try:
        record = record_with_id(id)
    except Problem as problem:
        if not audit.problems or problem.status not in (404, 409):
            raise
        return render_template("match.html", id=id, audit=audit.to_dict(), is_void=_ever(id, "void"), **known)
    replaced = record.stored.get("replaces")
    lapsed = replaced and not (record.counts or record.void) and _ever(replaced, "accept")
    kept = {"is_void": record.void, "stored_by": record.key_name, "acceptance_lapsed": lapsed}
    return _match_page(record, audit, False, **kept, **known)


def _shared(match_id: str, token: str) -> Response:
    """A match that fails its audit is not shown, but a receipt can still be checked against it."""
    database, wanted = service().database, request.args.get("format")
    if wanted == "receipt":
        return answer_receipt(match_id)
    if wanted == "json" or request.accept_mimetypes.best_match(["text/html", "application/json"]) == "application/json":
        record = vouched_for(database, match_id, with_all_before=True)
        return answer(_for_anyone(record, record.to_dict()))
    if (audit := audit_match(database, match_id, replay=False)).problems:
        return make_response(render_template("match.html", id=match_id, audit=audit.to_dict(), public=True), 409)
    return make_response(_match_page(record_with_id(match_id), audit, True, token=token))


@blueprint.get("/shared/<token>", defaults={"latest": False})
@blueprint.get("/shared/<token>/latest", defaults={"latest": True})
@needs(None)
def shared(token: str, latest: bool) -> Response:
    with service().database.quick_read() as connection:
        match_id = shares.shared_id(connection, token, latest)
    response = _shared(match_id, token)
    response.headers["X-Robots-Tag"] = "noindex"
    return response


@blueprint.get("/matches/<id>/correct")
@needs("write")
def correct(id: str) -> str:
    record = record_with_id(id)
    log = record.log_with_its_rules()
    return render_template(
        "check.html",
        replaces=record.id,
        accepted=record.accepted,
        text=json_text(log) if has_what_a_transcript_drops(log) else write_transcript(log, lang=language.get()),
    )
