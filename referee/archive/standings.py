"""Matches, wins and points for each player, over the verified and accepted matches."""

import csv
import io
import re
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from referee.archive.flags import FLAGGED
from referee.archive.merges import Merges, id_in
from referee.archive.schema import match_players, matches
from referee.archive.search import Filters, filtered

COLUMNS = ("player", "matches", "wins", "points", "player_id")
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_SEATS, _LATEST = match_players.c, match_players.alias("latest")


@dataclass
class Tally:
    """`unscored` counts the matches whose points leave out a hand, since its scores are not known."""

    key: str
    name: str
    matches: int = 0
    wins: int = 0
    points: int = 0
    unscored: int = 0

    def to_dict(self) -> dict[str, Any]:
        row = dict(zip(COLUMNS, (self.name, self.matches, self.wins, self.points, id_in(self.key)), strict=True))
        return row | {"unscored": self.unscored} if self.unscored else row


def latest_name(connection: Connection, key: str) -> str | None:
    name = connection.scalar(select(_SEATS.name).where(_SEATS.player == key).order_by(_SEATS.seq.desc()).limit(1))
    return None if name is None else str(name)


def _chosen(connection: Connection, filters: Filters) -> list[ColumnElement[bool]]:
    if filters == Filters():
        return [_SEATS.counts]
    return [_SEATS.counts, _SEATS.seq.in_(filtered(connection, select(matches.c.seq), filters)[0])]


def tallies(connection: Connection, filters: Filters) -> list[Tally]:
    """A player is shown under the name in their latest match, and merged players under that of the one they became."""
    sums = (
        select(
            _SEATS.player,
            func.max(_SEATS.seq).label("seq"),
            func.count(),
            func.count().filter(_SEATS.won),
            func.sum(_SEATS.points),
            func.count().filter(_SEATS.unscored),
        )
        .where(*_chosen(connection, filters), _SEATS.seq.not_in(FLAGGED))
        .group_by(_SEATS.player)
        .subquery()
    )
    name = select(_LATEST.c.name).where(_LATEST.c.player == sums.c.player, _LATEST.c.seq == sums.c.seq).limit(1)
    merges, found = Merges(connection), dict[str, Tally]()
    for shown, key, _seq, count, wins, points, unscored in connection.execute(
        select(name.scalar_subquery(), sums)
    ).all():
        if (person := merges.person(str(key))) not in found:
            found[person] = Tally(person, str(shown) if person == key else latest_name(connection, person) or shown)
        tally = found[person]
        tally.matches, tally.wins = tally.matches + count, tally.wins + wins
        tally.points, tally.unscored = tally.points + int(points), tally.unscored + unscored
    return sorted(found.values(), key=lambda tally: (-tally.wins, -tally.points, tally.name, id_in(tally.key) or ""))


def left_out(connection: Connection, filters: Filters) -> int:
    """How many matches would count, had they not failed an audit."""
    flagged = select(func.count(_SEATS.seq.distinct())).where(_SEATS.seq.in_(FLAGGED))
    return (connection.scalar(flagged) and connection.scalar(flagged.where(*_chosen(connection, filters)))) or 0


def as_csv(rows: list[dict[str, Any]]) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    columns = [*COLUMNS, *["unscored"] * any("unscored" in row for row in rows)]
    text = io.StringIO()
    # Quoted always, so that a spreadsheet which splits at semicolons cannot start a cell inside a name.
    text.write(",".join(columns) + "\r\n")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        cells = (row.get(column, 0) for column in columns)
        writer.writerow(f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells)
    return text.getvalue()
