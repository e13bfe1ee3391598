"""Matches, wins and points for each player, over the verified and accepted matches."""

import csv
import io
import re
from typing import Any

from sqlalchemy import Connection, and_, case, func, select

from referee import limits
from referee.archive.schema import match_players, matches
from referee.archive.search import Filters, filtered

COLUMNS = ("player", "matches", "wins", "points", "player_id")
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def standings(connection: Connection, filters: Filters) -> list[dict[str, Any]]:
    """A player is shown under the name in their latest match."""
    seats = match_players.c
    name_unless_id = case((seats.player_id.is_(None), seats.name_key)).label("who")
    counted = select(
        seats.player_id,
        name_unless_id,
        func.count().label("matches"),
        func.count().filter(seats.won).label("wins"),
        func.sum(seats.points).label("points"),
        func.max(seats.seq * limits.PLAYERS + seats.seat).label("latest"),
    ).select_from(matches.join(match_players, seats.seq == matches.c.seq))
    counted, _ = filtered(connection, counted.where(matches.c.verified | matches.c.accepted, ~matches.c.void), filters)
    sums = counted.group_by(seats.player_id, "who").subquery()
    latest = and_(seats.seq == sums.c.latest // limits.PLAYERS, seats.seat == sums.c.latest % limits.PLAYERS)
    query = select(seats.name, sums.c.matches, sums.c.wins, sums.c.points, sums.c.player_id).join_from(
        sums, match_players, latest
    )
    rows = [(name, count, wins, int(points), id) for name, count, wins, points, id in connection.execute(query)]
    rows.sort(key=lambda row: (-row[2], -row[3], row[0], row[4] or ""))
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows]


def as_csv(rows: list[dict[str, Any]]) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    text = io.StringIO()
    # Quoted always, so that a spreadsheet which splits at semicolons cannot start a cell inside a name.
    text.write(",".join(COLUMNS) + "\r\n")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row.values())
    return text.getvalue()
