"""Players who are the same, and the events."""

from typing import Any

from flask import Response

from referee.api import examples
from referee.api.access import caller
from referee.api.answers import answer
from referee.api.arguments import SameAsSchema
from referee.api.openapi import BODY_ERRORS, Blueprint, as_json, in_the_path, operation
from referee.api.service import service
from referee.archive.chain.entries import Chain
from referee.archive.search import players
from referee.archive.search.pages import Filters
from referee.archive.search.spellings import EVENTS
from referee.archive.search.standings import tallies

blueprint = Blueprint("players", __name__, url_prefix="/v1", description="Who is who, and where they played.")
_MERGE = {200: ("The player, and who they now are.", as_json("Merge"))}
_NAME = in_the_path("name", "An")


def who_is_who() -> dict[str, Any]:
    with service().database.snapshot() as connection:
        doubles = players.doubles(connection, tallies(connection, Filters()))
        return {"merged": players.merged(connection), "doubles": doubles}


def _merged(name: str, same_as: str | None) -> Response:
    with service().database.writing() as connection:
        return answer(players.merge(Chain(connection), name, same_as, caller()))


@blueprint.route("/players")
@operation(blueprint, "read", {200: ("Both lists.", as_json("Players"))})
def list_players() -> Response:
    """The players who have been merged, and the rows of the standings that may be one person"""
    return answer(who_is_who())


@blueprint.route("/players/<path:name>", methods=["PUT"])
@operation(blueprint, "admin", _MERGE, *BODY_ERRORS, 404, 409, parameters=_NAME)
@blueprint.arguments(SameAsSchema(), example=examples.SAME_AS)
def merge_player(body: dict[str, str], name: str) -> Response:
    """Make a name or an id one player with another, in search and standings

    No stored match changes.
    """
    return _merged(name, body.get("same_as"))


@blueprint.route("/players/<path:name>", methods=["DELETE"])
@operation(blueprint, "admin", _MERGE, 404, 409, parameters=_NAME)
def unmerge_player(name: str) -> Response:
    """Undo that"""
    return _merged(name, None)


@blueprint.route("/events")
@operation(blueprint, "read", {200: ("In the order of the alphabet.", as_json("Events"))})
def list_events() -> Response:
    """The events of the stored matches"""
    with service().database.quick_read() as connection:
        return answer({"items": EVENTS.listed(connection)})
