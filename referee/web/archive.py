"""The archive's pages: matches, standings, money, players and the audit."""

from typing import Any

from flask import render_template, request
from sqlalchemy import Connection

from referee.api.arguments import SearchArguments
from referee.api.fields import problems
from referee.api.players import who_is_who
from referee.api.routes import needs
from referee.api.service import service
from referee.archive.audits.one_match import gaps
from referee.archive.audits.pages import stated_head
from referee.archive.search.balances import balances, listed_repayments
from referee.archive.search.pages import Filters, search, whereabouts
from referee.archive.search.players import doubles
from referee.archive.search.spellings import EVENTS, PLAYERS
from referee.archive.search.standings import ORDERS, left_out, tallies
from referee.web.pages import blueprint

_PAGE, _MOST_ALIKE, _MOST_OFFERED = 25, 12, 500
_SEARCH = SearchArguments(exclude=["limit"])


def sought() -> tuple[Filters, int | None]:
    """The address's filters and cursor. The search form sends its empty fields too."""
    given = {name: value.strip() for name, value in request.args.items() if value.strip() and name in _SEARCH.fields}
    with problems():
        query = _SEARCH.present(given)
    cursor = query.pop("cursor", None)
    return Filters(**query), cursor


def search_form(connection: Connection, filters: Filters) -> dict[str, Any]:
    typed = {"player": (PLAYERS, None if filters.exact else filters.player), "event": (EVENTS, filters.event)}
    return {
        "given": {name: request.args[name] for name, value in vars(filters).items() if value is not None},
        "events": EVENTS.listed(connection, most=_MOST_OFFERED),
        "alike": {name: known.listed(connection, part, _MOST_ALIKE) for name, (known, part) in typed.items() if part},
    }


@blueprint.get("/archive")
@needs("read")
def archive() -> str:
    filters, cursor = sought()
    with service().database.snapshot() as connection:
        page, place = search(connection, filters, _PAGE, cursor), whereabouts(connection, filters, _PAGE, cursor)
        return render_template("matches.html", page=page, place=place, **search_form(connection, filters))


@blueprint.get("/standings")
@needs("read")
def standings() -> str:
    filters, _cursor = sought()
    order = request.args["order"] if request.args.get("order") in ORDERS else "wins"
    with service().database.snapshot() as connection:
        standing = tallies(connection, filters, order)
        return render_template(
            "standings.html",
            rows=[tally.to_dict() for tally in standing],
            order=order,
            doubles=doubles(connection, standing, most=1),
            damaged=left_out(connection, filters),
            is_cut=bool(gaps(connection)),
            **search_form(connection, filters),
        )


@blueprint.get("/players")
@needs("read")
def players() -> str:
    with service().database.quick_read() as connection:
        names = PLAYERS.listed(connection, most=_MOST_OFFERED)
    return render_template("players.html", names=names, **who_is_who())


@blueprint.get("/balances")
@needs("read")
def money() -> str:
    filters, _cursor = sought()
    with service().database.snapshot() as connection:
        owed, repaid = balances(connection, filters), listed_repayments(connection)
        return render_template("balances.html", owed=owed, repaid=repaid, **search_form(connection, filters))


@blueprint.get("/audit")
@needs("admin")
def audit() -> str:
    with service().database.quick_read() as connection:
        return render_template("audit.html", checkpoint=stated_head(connection))
