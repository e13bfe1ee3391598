"""The archive's audit_pages."""

from typing import Any

from flask import Response, make_response, render_template, request

from referee.api.access import needs
from referee.api.answers import answer
from referee.api.arguments import SearchArguments
from referee.api.fields import problems
from referee.api.matches import record_with_id
from referee.api.service import service
from referee.api.validations import answer_workbook
from referee.archive import shares
from referee.archive.audit_pages import audit_match
from referee.archive.record import Record
from referee.archive.search import Filters, search
from referee.archive.standings import standings as standings_for
from referee.formats.workbook_writer import ruled_workbook
from referee.judge.reporting import Steps
from referee.problem import Problem
from referee.web.pages import blueprint
from referee.web.ruling import ONE_HANDS_STEPS, asked_hand, replayed, ruling_view
from referee.wording.options import changes_text

_PAGE = 25
_SEARCH = SearchArguments(exclude=["limit"])


def _query() -> dict[str, Any]:
    """The search form sends its empty fields too."""
    with problems():
        return _SEARCH.present(
            {name: value for name, value in request.args.items() if value and name in _SEARCH.fields}
        )


@blueprint.get("/archive")
@needs("read")
def archive() -> str:
    query = _query()
    cursor = query.pop("cursor", None)
    with service().database.glance() as connection:
        return render_template("archive.html", page=search(connection, Filters(**query), _PAGE, cursor))


@blueprint.get("/standings")
@needs("read")
def standings() -> str:
    query = _query()
    query.pop("cursor", None)
    given = {name: request.args[name] for name in query}
    with service().database.glance() as connection:
        return render_template("archive.html", rows=standings_for(connection, Filters(**query)), given=given)


def _for_anyone(shown: dict[str, Any]) -> dict[str, Any]:
    """Without the names of keys, and without the talk that was pasted along with the moves."""
    report = shown["report"]
    reading = report["reading"] and report["reading"] | {"set_aside": []}
    if reading and (grid := reading.get("grid")):
        reading["grid"] = grid | {"rows": [row | {"note": None} for row in grid["rows"]]}
    return shown | {
        "history": [entry | {"key_name": None} for entry in shown["history"]],
        "report": report | {"reading": reading},
    }


def _match_page(record: Record, public: bool = False, **more: object) -> str | Response:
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


@blueprint.get("/matches/<id>")
@needs("read")
def match(id: str) -> str | Response:
    database = service().database
    audit = audit_match(database, id).to_dict()
    try:
        record = record_with_id(id)
    except Problem:
        if audit["ok"]:
            raise
        return render_template("match.html", audit=audit)
    with database.glance() as connection:
        is_shared = shares.is_shared(connection, record.id)
    return _match_page(record, audit=audit, is_shared=is_shared, stored_by=record.key_name)


@blueprint.get("/shared/<token>")
@needs(None)
def shared(token: str) -> Response:
    with service().database.glance() as connection:
        record = shares.shared_match(connection, token)
    if request.accept_mimetypes.best_match(["text/html", "application/json"]) == "application/json":
        response = answer(_for_anyone(record.to_dict()))
    else:
        response = make_response(_match_page(record, public=True))
    response.headers["X-Robots-Tag"] = "noindex"
    return response
