"""Matches, wins, points and money for each player, over the verified and accepted matches."""

import csv
import io
import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, func, select

from referee.archive.audits.flags import FLAGGED
from referee.archive.search.merges import Merges, id_in
from referee.archive.search.money import winnings
from referee.archive.search.pages import Filters, filtered
from referee.archive.storage.schema import match_money, match_players, matches

COLUMNS = ("player", "matches", "wins", "points", "player_id")
ORDERS = ("wins", "points", "money")
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_SEATS, _LATEST = match_players.c, match_players.alias("latest")


@dataclass
class PlayerTotals:
    """`unscored` counts the matches whose points leave out a hand, since its scores are not known."""

    key: str
    name: str
    matches: int = 0
    wins: int = 0
    points: int = 0
    unscored: int = 0
    money: dict[str, Decimal] = field(default_factory=dict)
    rank: int = 0

    def to_dict(self) -> dict[str, Any]:
        row: dict[str, Any] = dict(
            zip(COLUMNS, (self.name, self.matches, self.wins, self.points, id_in(self.key)), strict=True)
        )
        row |= {"rank": self.rank, "money": {unit: f"{amount:f}" for unit, amount in self.money.items()}}
        return row | {"unscored": self.unscored} if self.unscored else row


def latest_name(connection: Connection, key: str) -> str | None:
    name = connection.scalar(select(_SEATS.name).where(_SEATS.player == key).order_by(_SEATS.seq.desc()).limit(1))
    return None if name is None else str(name)


def _chosen(connection: Connection, filters: Filters, seats: Table = match_players) -> list[ColumnElement[bool]]:
    if filters == Filters():
        return [seats.c.counts]
    return [seats.c.counts, seats.c.seq.in_(filtered(connection, select(matches.c.seq), filters)[0])]


def counted(connection: Connection, filters: Filters, seats: Table) -> list[ColumnElement[bool]]:
    return [*_chosen(connection, filters, seats), seats.c.seq.not_in(FLAGGED)]


def _count_each_match_once(connection: Connection, tally: PlayerTotals, seats: list[ColumnElement[bool]]) -> None:
    """Two spellings that were merged may since have sat at one table."""
    count = func.count(_SEATS.seq.distinct())
    tally.matches, tally.wins = connection.execute(select(count, count.filter(_SEATS.won)).where(*seats)).one()


def _ranked(found: list[PlayerTotals], order: str, units: list[str]) -> list[PlayerTotals]:
    def merit(tally: PlayerTotals) -> tuple[int | Decimal, ...]:
        if order == "money":
            return tuple(-tally.money.get(unit, 0) for unit in units)
        return (-tally.points,) if order == "points" else (-tally.wins, -tally.points)

    found.sort(key=lambda tally: (merit(tally), -tally.wins, -tally.points, tally.name, id_in(tally.key) or ""))
    ranks: dict[object, int] = {}
    for place, tally in enumerate(found, 1):
        tally.rank = ranks.setdefault(merit(tally), place)
    return found


def tallies(connection: Connection, filters: Filters, order: str = "wins") -> list[PlayerTotals]:
    """A player is shown under the name in their latest match, and merged players under that of the one they became."""
    chosen = counted(connection, filters, match_players)
    sums = (
        select(
            _SEATS.player,
            func.max(_SEATS.seq).label("seq"),
            func.count(),
            func.count().filter(_SEATS.won),
            func.sum(_SEATS.points),
            func.count().filter(_SEATS.unscored),
        )
        .where(*chosen)
        .group_by(_SEATS.player)
        .subquery()
    )
    name = select(_LATEST.c.name).where(_LATEST.c.player == sums.c.player, _LATEST.c.seq == sums.c.seq).limit(1)
    merges, found = Merges(connection), dict[str, PlayerTotals]()
    for shown, key, _seq, count, wins, points, unscored in connection.execute(
        select(name.scalar_subquery(), sums)
    ).all():
        if (person := merges.person(str(key))) not in found:
            found[person] = PlayerTotals(
                person, str(shown) if person == key else latest_name(connection, person) or shown
            )
        tally = found[person]
        tally.matches, tally.wins = tally.matches + count, tally.wins + wins
        tally.points, tally.unscored = tally.points + int(points), tally.unscored + unscored
    for person in found.keys() & merges.into.values():
        _count_each_match_once(connection, found[person], [*chosen, _SEATS.player.in_(merges.spellings(person))])
    for unit, won in (money := winnings(connection, counted(connection, filters, match_money))).items():
        for person in won.keys() & found.keys():
            found[person].money[unit] = won[person]
    return _ranked(list(found.values()), order, list(money))


def left_out(connection: Connection, filters: Filters) -> int:
    """How many matches would count, had they not failed an audit."""
    flagged = select(func.count(_SEATS.seq.distinct())).where(_SEATS.seq.in_(FLAGGED))
    return (connection.scalar(flagged) and connection.scalar(flagged.where(*_chosen(connection, filters)))) or 0


def as_csv(rows: list[dict[str, Any]]) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    columns = [*COLUMNS, *["unscored"] * any("unscored" in row for row in rows), "rank"]
    units = list(dict.fromkeys(unit for row in rows for unit in row["money"]))
    text = io.StringIO()
    # Quoted always, so that a spreadsheet which splits at semicolons cannot start a cell inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    text.write(",".join(columns) + "," * bool(units))
    writer.writerow(f"money {unit}".rstrip() for unit in units)
    for row in rows:
        cells = [row.get(column, 0) for column in columns] + [Decimal(row["money"].get(unit, 0)) for unit in units]
        writer.writerow(f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells)
    return text.getvalue()
