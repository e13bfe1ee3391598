"""Pages of stored matches, newest first. A cursor is a place in the chain, so later entries never shift a page."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeAlias

import orjson
from sqlalchemy import ColumnElement, Connection, FromClause, Select, cast, exists, select, text

from referee.archive.chain import head
from referee.archive.columns import searchable
from referee.archive.schema import BLOCK, match_codes, match_players, matches
from referee.formats.names import bare, name_key

_ITEM = (
    "id",
    "verified",
    "accepted",
    "void",
    "replaced_by",
    "created_at",
    "digest",
    "verdict",
    "ruleset",
    "event",
    "external_id",
)
_NARROWEST_FIRST = ("external_id", "event", "code", "player", "verdict", "ruleset", "verified")
_SEAT, _OTHER = match_players.alias("sought"), match_players.alias("namesake")
_FIRST_OF_THE_NAME = ~exists().where(
    _OTHER.c.seq == _SEAT.c.seq, _OTHER.c.seat < _SEAT.c.seat, _OTHER.c.bare_name == _SEAT.c.bare_name
)
# The `+ 0` sheds the column type of `n`, with which SQLite would not use an index on an expression.
_BLOCKS_WITH_DATES = text(f"""
    WITH RECURSIVE blocks(n) AS (SELECT CAST(:top AS BIGINT) UNION ALL SELECT n - 1 FROM blocks WHERE n > 0)
    SELECT n FROM blocks
    WHERE :until >= (
        SELECT dated_at FROM matches WHERE (seq / {BLOCK}) = n + 0 AND dated_at >= :since ORDER BY dated_at LIMIT 1
    )
    ORDER BY n DESC
""")


Query: TypeAlias = Select[*tuple[Any, ...]]


@dataclass(frozen=True)
class Filters:
    """`since` and `until` are timestamps, both inclusive."""

    player: str | None = None
    verdict: str | None = None
    verified: bool | None = None
    code: str | None = None
    ruleset: str | None = None
    event: str | None = None
    external_id: str | None = None
    since: str | None = None
    until: str | None = None


def filtered(connection: Connection, query: Query, filters: Filters) -> tuple[Query, ColumnElement[int]]:
    """The query on `matches`, narrowed; and the `seq` column whose index finds its rows in order.

    One filter's index leads and the others only check rows. Left to choose, SQLite can scan the whole archive.
    """
    seq: ColumnElement[int] = matches.c.seq
    given = [name for name in _NARROWEST_FIRST if getattr(filters, name) is not None]
    for name in given:
        value, leads = getattr(filters, name), name == given[0]
        if name in matches.c:
            column = matches.c[name] if leads else cast(matches.c[name], matches.c[name].type)
            query = query.where(column == (searchable(value) if isinstance(value, str) else value))
            continue
        table, conditions = (
            _seats_of(connection, value) if name == "player" else (match_codes, [match_codes.c.code == value])
        )
        if leads:
            query, seq = query.join(table, table.c.seq == matches.c.seq).where(*conditions), table.c.seq
        else:
            query = query.where(exists().where(table.c.seq == matches.c.seq, *conditions))
    if filters.since is not None:
        query = query.where(matches.c.dated_at >= filters.since)
    if filters.until is not None:
        query = query.where(matches.c.dated_at <= filters.until)
    return query, seq


def _seats_of(connection: Connection, player: str) -> tuple[FromClause, list[ColumnElement[bool]]]:
    """By the client's id if it is one, else by name. A name without accents finds each way of accenting it."""
    if connection.scalar(select(exists().where(match_players.c.player_id == searchable(player)))):
        return _SEAT, [_SEAT.c.player_id == searchable(player)]
    named = _SEAT.c.bare_name == searchable(bare(player))
    if name_key(player) != bare(player):
        return _SEAT, [named, _SEAT.c.name_key == searchable(name_key(player))]
    return _SEAT, [named, _FIRST_OF_THE_NAME]


def _stretches(connection: Connection, filters: Filters, top: int) -> list[tuple[int, int]]:
    """The stretches of the chain, newest first, in which the dates sought occur.

    Matches are listed as they were stored but dated as they were played, so no one index serves both.
    """
    if filters.since is None and filters.until is None:
        return [(0, top)]
    dates = {"top": top // BLOCK, "since": filters.since or "0", "until": filters.until or "9999-99"}
    blocks = connection.scalars(_BLOCKS_WITH_DATES, dates).all()
    runs = [[block for _, block in run] for _, run in groupby(enumerate(blocks), sum)]
    return [(run[-1] * BLOCK, min(top, (run[0] + 1) * BLOCK - 1)) for run in runs]


def search(connection: Connection, filters: Filters, limit: int, before: int | None = None) -> dict[str, Any]:
    top = head(connection).size
    query, seq = filtered(connection, select(matches), filters)
    rows: list[Any] = []
    for low, high in _stretches(connection, filters, top if before is None else max(0, min(top, before - 1))):
        page = query.where(seq.between(low, high)).order_by(seq.desc()).limit(limit + 1 - len(rows))
        rows += connection.execute(page).mappings()
        if len(rows) > limit:
            break
    items = [{key: row[key] for key in _ITEM} | orjson.loads(row["summary"]) for row in rows[:limit]]
    return {"items": items, "next_cursor": str(rows[limit - 1]["seq"]) if len(rows) > limit else None}
