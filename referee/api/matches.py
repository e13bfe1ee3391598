"""Stored matches."""

import json
from collections import deque
from typing import Any

import msgspec
from flask import Response, request, url_for

from referee import limits
from referee.api import examples
from referee.api.access import caller
from referee.api.answers import answer, answer_lines, answer_workbook, or_problem
from referee.api.arguments import DetailArguments, ReasonSchema, SearchArguments, StoreArguments, answers, details
from referee.api.observe import count_ruling
from referee.api.openapi import BATCH, BODY_ERRORS, LOG_BODY, TEXT, WORKBOOK, Blueprint, as_json, operation, ref
from referee.api.service import service
from referee.api.uploads import is_batch, uploaded_batch, uploaded_log
from referee.archive.access import shares
from referee.archive.audits.one_match import vouched_for
from referee.archive.chain import amendments
from referee.archive.chain.entries import Chain
from referee.archive.chain.erase import erase
from referee.archive.chain.erasure import planned
from referee.archive.chain.record import Record, fetch
from referee.archive.chain.store import Storing, prepare, store, store_all
from referee.archive.search.pages import Filters, search
from referee.formats.json_log import load_log
from referee.formats.json_writer import json_text
from referee.formats.media import XLSX
from referee.formats.transcript.writer import write_transcript
from referee.formats.workbook_writer import ruled_workbook
from referee.language import _
from referee.problem import Problem, refusal

blueprint = Blueprint("matches", __name__, url_prefix="/v1/matches", description="The archive.")
_RECORD = {200: ("The record, with its latest ruling.", as_json("Record"))}
_VOIDED = {
    200: (
        "The record; or, if it is too damaged to be read, only that it is void.",
        {"application/json": {"anyOf": [ref("Record"), ref("DamagedRecord")]}},
    )
}
_UPLOADS = {"application/json": {}, "text/plain": TEXT, XLSX: TEXT | {"format": "binary"}}
_STORED = {
    200: (
        "A duplicate: the first record, with `duplicate` true. Or the void one, if `skipped`. Or a batch.",
        as_json("Record") | BATCH,
    ),
    201: ("Stored; `Location` is its address.", as_json("Record")),
}


def shared_address(token: str) -> str:
    return f"{request.url_root}shared/{token}"


def record_with_id(match_id: str) -> Record:
    with service().database.quick_read() as connection:
        return fetch(connection, match_id)


@blueprint.route("", methods=["POST"])
@operation(blueprint, "write", _STORED, *BODY_ERRORS, 404, 409, 410, requestBody=LOG_BODY)
@blueprint.arguments(StoreArguments(), location="query")
def store_match(arguments: dict[str, Any]) -> Response:
    """Judge a log and store it

    Logs of every verdict are kept. Sending the same log again stores nothing.
    """
    override, replaces, reason = (arguments.pop(name, None) for name in ("ruleset", "replaces", "reason"))
    database, skip_voided = service().database, arguments.get("voided") == "skip"

    def shown(outcome: Storing | Problem) -> dict[str, Any]:
        if isinstance(outcome, Problem):
            return outcome.to_dict()
        record, state, voided_before = outcome
        if state == "duplicate":
            vouched_for(database, record.id)
        count_ruling(record.report["verdict"])
        voided = {"voided_before": voided_before, "skipped": state == "skipped"} if voided_before else {}
        return record.to_dict(*details(arguments)) | {"duplicate": state == "duplicate"} | voided

    if is_batch():
        if replaces is not None:
            raise refusal(_("A batch cannot replace a match. Send the one log alone."), at="/replaces")
        groups = store_all(
            database, ((line, "json") for line in uploaded_batch()), override, caller(), skip_voided, answers(arguments)
        )
        response = answer_lines([or_problem(shown, outcome)] for group in groups for outcome in group)
        # The batch arrived whole, so all of it is stored, whether or not its sender stays to hear.
        response.call_on_close(lambda: deque(groups, maxlen=0))
        return response
    upload = prepare(*uploaded_log(), override, service().house_rules, answers(arguments))
    with database.writing() as connection:
        outcome = store(Chain(connection), upload, caller(), replaces, reason, skip_voided)
    response = answer(shown(outcome), 201 if outcome.state == "stored" else 200)
    response.location = url_for(".get_match", id=outcome.record.id)
    return response


@blueprint.route("")
@operation(blueprint, "read", {200: ("A page, the last stored first.", as_json("MatchPage"))}, 422)
@blueprint.arguments(SearchArguments(), location="query")
def list_matches(arguments: dict[str, Any]) -> Response:
    """Search the archive"""
    limit, cursor = arguments.pop("limit", 50), arguments.pop("cursor", None)
    with service().database.quick_read() as connection:
        return answer(search(connection, Filters(**arguments), limit, cursor))


@blueprint.route("/<id>")
@operation(blueprint, "read", _RECORD, 404, 409, 410, 422)
@blueprint.arguments(DetailArguments(), location="query")
def get_match(arguments: dict[str, Any], id: str) -> Response:
    """Fetch a match"""
    return answer(vouched_for(service().database, id).to_dict(*details(arguments)))


@blueprint.route("/<id>/source")
@operation(blueprint, "read", {200: ("The bytes as uploaded.", _UPLOADS)}, 404, 409, 410)
def get_source(id: str) -> Response:
    """Fetch a match's upload"""
    record = record_with_id(id)
    source, media_type = record.links[0].source, record.stored["media_type"]
    # A table had no upload. Earlier releases kept its log with so many spaces that it could not be sent again.
    if not 0 < len(source) <= limits.LOG_BYTES:
        source = json_text(load_log(record.log)).encode()
        source = source if len(source) <= limits.LOG_BYTES else msgspec.json.encode(record.log)
    if media_type == XLSX:
        return answer_workbook(source, f"{id}-source")
    charset = json.detect_encoding(source).removesuffix("-sig").replace("-le", "le").replace("-be", "be")
    return Response(source, content_type=f"{media_type}; charset={charset}")


@blueprint.route("/<id>/transcript")
@operation(
    blueprint, "read", {200: ("The log as text, with the rules that judged it.", {"text/plain": TEXT})}, 404, 409, 410
)
def get_transcript(id: str) -> Response:
    """Fetch a match as a transcript"""
    return Response(write_transcript(record_with_id(id).log_with_its_rules()), mimetype="text/plain")


@blueprint.route("/<id>/workbook")
@operation(blueprint, "read", WORKBOOK, 404, 409, 410)
def get_workbook(id: str) -> Response:
    """Fetch a match's score sheet as xlsx"""
    record = vouched_for(service().database, id)
    return answer_workbook(ruled_workbook(load_log(record.log), record.to_dict()["report"]), id)


@blueprint.route("/<id>/void", methods=["POST"])
@operation(blueprint, "admin", _VOIDED, *BODY_ERRORS, 404, 409, 410)
@blueprint.arguments(ReasonSchema(), example=examples.REASON)
def void_match(body: dict[str, str], id: str) -> Response:
    """Take a match out of the standings"""
    record = amendments.void(service().database, id, caller(), body["reason"])
    return answer(record.to_dict() if record else {"id": id, "void": True, "damaged": True})


@blueprint.route("/<id>/accept", methods=["POST"])
@operation(blueprint, "admin", _RECORD, *BODY_ERRORS, 404, 409, 410)
@blueprint.arguments(ReasonSchema(), example=examples.REASON)
def accept_match(body: dict[str, str], id: str) -> Response:
    """Let a match count though it is not verified"""
    return answer(amendments.accept(service().database, id, caller(), body["reason"]).to_dict())


@blueprint.route("/<id>/rejudge", methods=["POST"])
@operation(blueprint, "admin", _RECORD, *BODY_ERRORS, 404, 409, 410)
@blueprint.arguments(ReasonSchema(), example=examples.REASON)
def rejudge_match(body: dict[str, str], id: str) -> Response:
    """Append today's ruling, under the match's own rules"""
    return answer(amendments.rejudge(service().database, id, caller(), body["reason"]).to_dict())


@blueprint.route("/<id>/erase")
@operation(blueprint, "admin", {200: ("Nothing is changed.", as_json("ErasurePlan"))}, 404)
def plan_erasure(id: str) -> Response:
    """List all that erasing this match would destroy"""
    with service().database.snapshot() as connection:
        return answer(planned(connection, [id]).to_dict(connection))


@blueprint.route("/<id>/erase", methods=["POST"])
@operation(blueprint, "admin", {200: ("What was erased.", as_json("Erasure"))}, *BODY_ERRORS, 404)
@blueprint.arguments(ReasonSchema(), example=examples.REASON)
def erase_match(body: dict[str, str], id: str) -> Response:
    """Destroy a match for good, and the versions that it corrected

    It then answers 410. Backups and exports are not reached.
    """
    return answer(erase(service().database, [id], caller(), body["reason"]))


@blueprint.route("/<id>/share", methods=["POST"])
@operation(blueprint, "write", {200: ("A new address. Earlier ones go on working.", as_json("Share"))}, 404, 409, 410)
def share_match(id: str) -> Response:
    """Make an address that shows this match to anyone"""
    with service().database.writing() as connection:
        return answer({"url": shared_address(shares.share(connection, id))})


@blueprint.route("/<id>/share", methods=["DELETE"])
@operation(blueprint, "write", {200: ("`url` is null.", as_json("Share"))}, 404, 409, 410)
def withdraw_shares(id: str) -> Response:
    """Withdraw every shared address of this match"""
    with service().database.writing() as connection:
        shares.withdraw(connection, id)
    return answer({"url": None})
