"""The audit of the shuffle."""

from typing import TYPE_CHECKING, Any

from flask import Response

from referee.api.answers import answer
from referee.api.arguments import FilterArguments
from referee.api.openapi import Blueprint, as_json, operation
from referee.api.routes import takes_long
from referee.api.service import service
from referee.archive.search.pages import Filters

if TYPE_CHECKING:
    from referee.archive.search.deals import DealsAudit

blueprint = Blueprint("deals", __name__, url_prefix="/v1", description="Whether the deals look fairly shuffled.")


def audited(filters: Filters) -> "DealsAudit":
    # Imported here so that a worker loads SciPy only when it is needed.
    from referee.archive.search.deals import audit_deals, chosen

    with service().database.snapshot() as connection:
        return audit_deals(connection, chosen(connection, filters))


@blueprint.route("/deals")
@takes_long
@operation(blueprint, "read", {200: ("What each test found.", as_json("Deals"))}, 422)
@blueprint.arguments(FilterArguments(), location="query")
def get_deals(arguments: dict[str, Any]) -> Response:
    """Test the shuffle

    It reads every whole deal of the matches that fit and are not void, so a large archive takes many seconds.
    """
    return answer(audited(Filters(**arguments)).to_dict())
