"""Live tables."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import Response, request, url_for
from sqlalchemy import Connection
from werkzeug.routing import IntegerConverter

from referee import limits
from referee.api import examples
from referee.api.access import caller, refuse_a_pen
from referee.api.answers import answer, not_modified, tagged
from referee.api.arguments import (
    ClosingArguments,
    OpeningArguments,
    TableArguments,
    TableReportArguments,
    TableSearchArguments,
    TableViewArguments,
    WriteArguments,
    answers,
    details,
    view,
)
from referee.api.observe import count_ruling
from referee.api.openapi import (
    BODY_ERRORS,
    ONE_LOG_BODY,
    UNCHANGED,
    Blueprint,
    as_json,
    in_the_path,
    json_request,
    operation,
)
from referee.api.routes import open_to_seats
from referee.api.service import service
from referee.api.uploads import body, json_body, uploaded_log
from referee.api.waiting import offer_to_wait
from referee.archive.audits.one_match import vouched_for
from referee.archive.tables import heads, links
from referee.archive.tables.heads import Head
from referee.archive.tables.keeper import Closing, Standing, Terms, whole_log
from referee.archive.tables.seats import not_for_a_seat
from referee.archive.tables.writes import WholeLog, Write
from referee.formats.json_log import player_named
from referee.formats.json_writer import write_hand, write_log
from referee.game.fair_deal import commitment_to
from referee.language import _
from referee.live.edits import Edit
from referee.problem import refusal
from referee.report.whole import unworded, worded_standing
from referee.service import NO_ANSWERS, receive
from referee.wording import worded

Arguments = dict[str, Any]


class _HandNumber(IntegerConverter):
    """Past a `max`, Werkzeug answers 405 in place of 404 where the path has another method too."""

    regex = "[0-9]{1,7}"


blueprint = Blueprint("tables", __name__, url_prefix="/v1/tables", description="Logs that are still being written.")
blueprint.record_once(lambda state: state.app.url_map.converters.update(hand_number=_HandNumber))
_TABLE = {200: ("The table, with the findings that this write brought.", as_json("Table"))}


def _terms(arguments: Arguments) -> Terms:
    return Terms(caller(), view(arguments), arguments.get("after"), arguments.get("strict"))


def table_answer(standing: Standing) -> dict[str, Any]:
    head, ruled, sight = standing.head, standing.live.ruled, standing.sight
    position, hand = standing.live.shared_position, ruled.hand
    if sight:
        position, hand = position and sight.position(position), hand and sight.result(hand, len(ruled.log.hands))
    return {
        "id": head.id,
        "version": head.version,
        "applied": standing.applied,
        **worded_standing(standing.findings, position, hand),
        "questions": [each.to_dict() for each in standing.live.questions(standing.view)],
        "totals": ruled.totals,
        "match_over": ruled.match_over,
        "closed": head.closed,
        "moves": _last_moves(standing),
        "viewer": sight and sight.name,
        "cards": sight and sight.cards(),
        "commitment": commitment_to(head.seed),
    }


def _last_moves(standing: Standing) -> list[Any]:
    log = standing.live.log
    last = standing.view.of_log(replace(log, hands=log.hands[-1:]))
    return list(write_hand(last, 0).get("moves", ())) if last.hands else []


def table_report(standing: Standing) -> dict[str, Any]:
    return worded(unworded(standing.live.report(standing.view)))


def _uploaded(arguments: Arguments) -> WholeLog:
    return whole_log(
        receive(*uploaded_log(), arguments.get("ruleset"), service().house_rules, answers(arguments)).settled()
    )


def _written(table_id: str, write: Write, arguments: Arguments) -> Response:
    return answer(table_answer(service().tables.write(table_id, write, _terms(arguments))))


def read_table(table_id: str, arguments: Arguments, show: Callable[[Standing], object]) -> Response:
    terms = _terms(arguments)
    with service().database.quick_read() as connection:
        standing = service().tables.standing(connection, table_id, terms)
    unchanged = not_modified(standing.head.edition)
    offer_to_wait(standing.head, arguments, terms.caller, is_known=bool(unchanged))
    return unchanged or tagged(answer(show(standing)), standing.head.edition)


def own_table(connection: Connection, table_id: str) -> Head:
    return heads.writable(heads.fetch_head(connection, table_id), caller())


@blueprint.route("", methods=["POST"])
@operation(
    blueprint,
    "write",
    {
        200: ("This key has it open already, from the same log with this `external_id`.", as_json("Table")),
        201: ("Opened, with the findings that its log has; `Location` is its address.", as_json("Table")),
    },
    *BODY_ERRORS,
    409,
    requestBody=ONE_LOG_BODY,
)
@blueprint.arguments(OpeningArguments(), location="query")
def open_table(arguments: Arguments) -> Response:
    """Open a table from a log, whose `hands` may be empty"""
    standing, was_open = service().tables.open(_uploaded(arguments), _terms(arguments))
    response = answer(table_answer(standing), 200 if was_open else 201)
    response.location = url_for(".get_table", id=standing.head.id)
    return response


@blueprint.route("")
@operation(blueprint, "read", {200: ("A page, the last opened first.", as_json("TablePage"))}, 422)
@blueprint.arguments(TableSearchArguments(), location="query")
def list_tables(arguments: Arguments) -> Response:
    """List the open tables, or the abandoned ones"""
    page = arguments.get("abandoned", False), arguments.get("limit", 50), arguments.get("cursor")
    with service().database.quick_read() as connection:
        return answer(heads.listed(connection, caller(), service().tables.room, *page, arguments.get("external_id")))


@blueprint.route("/<id>")
@operation(
    blueprint, "read", {200: ("The table as it stands, with an `ETag`.", as_json("Table"))} | UNCHANGED, 404, 422
)
@blueprint.arguments(TableViewArguments(), location="query")
@open_to_seats
def get_table(arguments: Arguments, id: str) -> Response:
    """Fetch a table"""
    return read_table(id, arguments, table_answer)


@blueprint.route("/<id>/log")
@operation(blueprint, "read", {200: ("The log so far, with an `ETag`.", as_json("Log"))} | UNCHANGED, 404, 422)
@blueprint.arguments(TableViewArguments(), location="query")
@open_to_seats
def get_table_log(arguments: Arguments, id: str) -> Response:
    """Fetch a table's log"""
    return read_table(id, arguments, lambda standing: write_log(standing.log))


@blueprint.route("/<id>/report")
@operation(blueprint, "read", {200: ("The whole report, with an `ETag`.", as_json("Report"))} | UNCHANGED, 404, 422)
@blueprint.arguments(TableReportArguments(), location="query")
@open_to_seats
def get_table_report(arguments: Arguments, id: str) -> Response:
    """Fetch the report on a table's whole log"""
    explain, steps = details(arguments)

    def report(standing: Standing) -> dict[str, Any]:
        if explain or steps or answers(arguments) != NO_ANSWERS:
            submission = standing.live.submission.answered(answers(arguments))
            return worded(unworded(submission.report(explain, steps, standing.view)))
        return table_report(standing)

    return read_table(id, arguments, report)


@blueprint.route("/<id>/moves", methods=["POST"])
@operation(blueprint, "write", _TABLE, *BODY_ERRORS, 404, 409, requestBody=json_request("Move", examples.MOVE))
@blueprint.arguments(WriteArguments(), location="query")
@open_to_seats
def add_move(arguments: Arguments, id: str) -> Response:
    """Add a move to the last hand

    With a seat's token it is that player's, is strict, and needs `after`.
    """
    if not caller().seat:
        return _written(id, Edit("add_move", json_body()), arguments)
    if arguments.get("strict") is False:
        raise not_for_a_seat("/strict")
    if "after" not in arguments:
        raise refusal(_("Send the version that this move follows as “after”."), at="/after", code="after_needed")
    return _written(id, Edit("add_move", json_body(limits.SEATS_MOVE_BYTES)), arguments | {"strict": True})


@blueprint.route("/<id>/moves/last", methods=["DELETE"])
@operation(blueprint, "write", _TABLE, 404, 409, 413, 422)
@blueprint.arguments(WriteArguments(), location="query")
def take_move_back(arguments: Arguments, id: str) -> Response:
    """Take back the last hand's last move"""
    return _written(id, Edit("take_back"), arguments)


@blueprint.route("/<id>/hands", methods=["POST"])
@operation(
    blueprint,
    "write",
    _TABLE,
    *BODY_ERRORS,
    404,
    409,
    requestBody=json_request("NewHand", examples.HAND) | {"required": False},
)
@blueprint.arguments(WriteArguments(), location="query")
def add_hand(arguments: Arguments, id: str) -> Response:
    """Add a hand: empty, with a deal, or a score sheet's whole row

    For `{"shuffle": {"nonce": TEXT}}` the referee deals, from the seed of the table's `commitment`.
    """
    return _written(id, Edit("add_hand", json_body(limits.LOG_BYTES)), arguments)


@blueprint.route("/<id>/hands/<hand_number:n>", methods=["PUT"])
@operation(blueprint, "write", _TABLE, *BODY_ERRORS, 404, 409, requestBody=json_request("Hand", examples.HAND))
@blueprint.arguments(WriteArguments(), location="query")
def replace_hand(arguments: Arguments, id: str, n: int) -> Response:
    """Replace hand `n`, counted from 1

    The hands after it keep their players.
    """
    if not body():
        raise refusal(_("The hand is missing. To empty one, send an empty object."), 400)
    return _written(id, Edit("replace_hand", json_body(limits.LOG_BYTES), n), arguments)


@blueprint.route("/<id>/hands/<hand_number:n>", methods=["DELETE"])
@operation(blueprint, "write", _TABLE, 404, 409, 413, 422)
@blueprint.arguments(WriteArguments(), location="query")
def remove_hand(arguments: Arguments, id: str, n: int) -> Response:
    """Remove hand `n`, counted from 1"""
    return _written(id, Edit("remove_hand", hand=n), arguments)


@blueprint.route("/<id>/log", methods=["PUT"])
@operation(blueprint, "write", _TABLE, *BODY_ERRORS, 404, 409, requestBody=ONE_LOG_BODY)
@blueprint.arguments(WriteArguments(), location="query")
def replace_table_log(arguments: Arguments, id: str) -> Response:
    """Replace the whole log, as when a player arrives or the stake changes"""
    return _written(id, _uploaded(arguments), arguments)


@blueprint.route("/<id>/close", methods=["POST"])
@operation(
    blueprint,
    "write",
    {
        200: ("The table was closed already, or its log was: that record.", as_json("Record")),
        201: ("Stored; `Location` is the match's address.", as_json("Record")),
    },
    404,
    409,
    410,
    422,
)
@blueprint.arguments(ClosingArguments(), location="query")
def close_table(arguments: Arguments, id: str) -> Response:
    """Store the log as a match"""
    if "replaces" in arguments or arguments.get("another"):
        refuse_a_pen()
    closing = Closing(arguments.get("replaces"), arguments.get("reason"), arguments.get("another", False))
    record, known = service().tables.close(id, _terms(arguments), closing)
    if known:
        vouched_for(service().database, record.id)
    else:
        count_ruling(record.report["verdict"])
    response = answer(record.to_dict(view=view(arguments)), 200 if known else 201)
    response.location = url_for("matches.get_match", id=record.id)
    return response


@blueprint.route("/<id>/reopen", methods=["POST"])
@operation(blueprint, "write", _TABLE, 404, 409, 422)
@blueprint.arguments(TableArguments(), location="query")
def reopen_table(arguments: Arguments, id: str) -> Response:
    """Go on with a closed table

    Closing it again replaces the match that it was stored as.
    """
    return answer(table_answer(service().tables.reopen(id, _terms(arguments))))


@blueprint.route("/<id>", methods=["DELETE"])
@operation(blueprint, "write", {200: ("The table as it last stood.", as_json("Table"))}, 404, 409, 422)
@blueprint.arguments(TableArguments(), location="query")
def drop_table(arguments: Arguments, id: str) -> Response:
    """Drop a table, and store nothing"""
    refuse_a_pen()
    return answer(table_answer(service().tables.drop(id, _terms(arguments))))


@blueprint.route("/<id>/share", methods=["POST"])
@operation(blueprint, "write", {200: ("A new address. Earlier ones go on working.", as_json("Share"))}, 404)
def share_table(id: str) -> Response:
    """Make an address at which anyone can watch this table

    It answers a browser with a page, and `Accept: application/json` with the table as the public sees it.
    """
    with service().database.writing() as connection:
        token = links.share(connection, own_table(connection, id))
    return answer({"url": f"{request.url_root}watch/{token}"})


@blueprint.route("/<id>/share", methods=["DELETE"])
@operation(blueprint, "write", {200: ("`url` is null.", as_json("Share"))}, 404)
def withdraw_table_shares(id: str) -> Response:
    """Withdraw every shared address of this table"""
    with service().database.writing() as connection:
        links.withdraw(connection, own_table(connection, id), caller(), service().tables.room)
    return answer({"url": None})


def _seat_at(connection: Connection, table_id: str, name: str) -> tuple[Head, str]:
    refuse_a_pen()
    head, live, *_rest = service().tables.standing(connection, own_table(connection, table_id).id, Terms(caller()))
    return head, live.log.players[player_named(live.log, name, "/name")]


@blueprint.route("/<id>/seats/<path:name>", methods=["POST"])
@operation(
    blueprint,
    "write",
    {200: ("A new token. Earlier ones go on working.", as_json("Seat"))},
    404,
    422,
    parameters=in_the_path("name", "An"),
)
def give_seat(id: str, name: str) -> Response:
    """Make a token for one player, by name or id

    As a bearer, it reads this table as that player sees it and adds their moves. It can do nothing else.
    """
    with service().database.writing() as connection:
        return answer({"token": links.seat(connection, *_seat_at(connection, id, name))})


@blueprint.route("/<id>/seats/<path:name>", methods=["DELETE"])
@operation(
    blueprint, "write", {200: ("`token` is null.", as_json("Seat"))}, 404, 422, parameters=in_the_path("name", "An")
)
def withdraw_seat(id: str, name: str) -> Response:
    """Withdraw every token of one player"""
    with service().database.writing() as connection:
        links.unseat(connection, *_seat_at(connection, id, name), service().tables.room)
    return answer({"token": None})
