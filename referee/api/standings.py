"""Standings."""

from typing import Any

from flask import Response

from referee.api.answers import answer
from referee.api.arguments import StandingsArguments
from referee.api.openapi import TEXT, Blueprint, as_json, operation
from referee.api.service import service
from referee.archive.search import Filters
from referee.archive.standings import as_csv, left_out, tallies

blueprint = Blueprint("standings", __name__, url_prefix="/v1", description="Sums over verified and accepted matches.")


@blueprint.route("/standings")
@operation(blueprint, "read", {200: ("By wins, then points.", as_json("Standings") | {"text/csv": TEXT})}, 422)
@blueprint.arguments(StandingsArguments(), location="query")
def get_standings(arguments: dict[str, Any]) -> Response:
    """Matches, wins and points for each player"""
    wants_csv = arguments.pop("format", None) == "csv"
    with service().database.glance() as connection:
        rows = [tally.to_dict() for tally in tallies(connection, Filters(**arguments))]
        damaged = left_out(connection, Filters(**arguments))
    if not wants_csv:
        return answer({"items": rows} | ({"damaged": damaged} if damaged else {}))
    # Without the byte-order mark, Excel garbles Vietnamese names.
    disposition = {"Content-Disposition": "attachment; filename=standings.csv"}
    return Response(as_csv(rows).encode("utf-8-sig"), mimetype="text/csv", headers=disposition)
