"""Standings, and who owes whom."""

from typing import Any

from flask import Response

from referee.api import examples
from referee.api.access import caller
from referee.api.answers import answer
from referee.api.arguments import FilterArguments, OptionalReasonSchema, RepaymentSchema, StandingsArguments
from referee.api.openapi import BODY_ERRORS, TEXT, Blueprint, as_json, operation
from referee.api.service import service
from referee.archive.chain.entries import Chain
from referee.archive.search import balances
from referee.archive.search.pages import Filters
from referee.archive.search.standings import as_csv, left_out, tallies

blueprint = Blueprint("standings", __name__, url_prefix="/v1", description="Sums over verified and accepted matches.")


@blueprint.route("/standings")
@operation(blueprint, "read", {200: ("The best first.", as_json("Standings") | {"text/csv": TEXT})}, 422)
@blueprint.arguments(StandingsArguments(), location="query")
def get_standings(arguments: dict[str, Any]) -> Response:
    """Matches, wins, points and money for each player"""
    wants_csv, order = arguments.pop("format", None) == "csv", arguments.pop("order", "wins")
    with service().database.snapshot() as connection:
        rows = [tally.to_dict() for tally in tallies(connection, Filters(**arguments), order)]
        damaged = left_out(connection, Filters(**arguments))
    if not wants_csv:
        return answer({"items": rows} | ({"damaged": damaged} if damaged else {}))
    # Without the byte-order mark, Excel garbles Vietnamese names.
    disposition = {"Content-Disposition": "attachment; filename=standings.csv"}
    return Response(as_csv(rows).encode("utf-8-sig"), mimetype="text/csv", headers=disposition)


@blueprint.route("/balances")
@operation(blueprint, "read", {200: ("The payments that would settle them.", as_json("Balances"))}, 422)
@blueprint.arguments(FilterArguments(), location="query")
def get_balances(arguments: dict[str, Any]) -> Response:
    """Who owes whom over the counted matches, less repayments

    Under a filter, a repayment goes first to the debts of matches that were stored before the first one found.
    """
    with service().database.snapshot() as connection:
        return answer({"items": balances.balances(connection, Filters(**arguments))})


@blueprint.route("/repayments")
@operation(blueprint, "read", {200: ("Those that are not void, the last first.", as_json("Repayments"))})
def list_repayments() -> Response:
    """List the repayments"""
    with service().database.snapshot() as connection:
        return answer({"items": balances.listed_repayments(connection)})


@blueprint.route("/repayments", methods=["POST"])
@operation(blueprint, "admin", {201: ("Stored.", as_json("Repayment"))}, *BODY_ERRORS, 409)
@blueprint.arguments(RepaymentSchema(), example=examples.REPAYMENT)
def add_repayment(body: dict[str, str]) -> Response:
    """Record that one player has paid another

    Sending it again records another.
    """
    with service().database.writing() as connection:
        paid = balances.repay(Chain(connection), body["from"], body["to"], body["amount"], body.get("unit"), caller())
    return answer(paid, 201)


@blueprint.route("/repayments/<id>/void", methods=["POST"])
@operation(blueprint, "admin", {200: ("It no longer counts.", as_json("Voided"))}, *BODY_ERRORS, 404)
@blueprint.arguments(OptionalReasonSchema(), required=False, example=examples.REASON)
def void_repayment(body: dict[str, str], id: str) -> Response:
    """Take a repayment back"""
    with service().database.writing() as connection:
        return answer(balances.void_repayment(Chain(connection), id, caller(), body.get("reason")))
