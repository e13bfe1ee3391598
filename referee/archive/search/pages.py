"""Pages of stored matches, the last stored first. A cursor is a place in the chain, so no page ever shifts."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import ColumnElement, Connection, FromClause, RowMapping, Select, cast, exists, func, select, text

from referee.archive.audits.flags import FLAGGED
from referee.archive.chain.entries import head
from referee.archive.search.merges import Merges, player_key
from referee.archive.search.spellings import EVENTS, PLAYERS, Found
from referee.archive.storage.schema import BLOCK, entries, match_codes, match_players, matches, searchable
from referee.wording.context import VERDICTS

_TEXTS = ("id", "created_at", "day", "digest", "verdict", "ruleset")
_MAYBE_TEXTS = ("replaced_by", "event", "external_id")
_NARROWEST_FIRST = ("external_id", "event", "code", "player", "verdict", "ruleset", "verified")
_LISTED = select(matches, matches.c.seq.in_(FLAGGED).label("flagged"))
_SEAT, _EARLIER = match_players.alias("sought"), match_players.alias("earlier")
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
    """`since` and `until` are both inclusive: a day as the record writes it, or a timestamp.

    An `exact` player is one row of the standings, and nobody with a name like it."""

    player: str | None = None
    verdict: str | None = None
    verified: bool | None = None
    code: str | None = None
    ruleset: str | None = None
    event: str | None = None
    external_id: str | None = None
    since: date | str | None = None
    until: date | str | None = None
    exact: bool | None = None


def _seats_of(connection: Connection, player: str, exact: bool) -> Found:
    """By the client's id if it is one, else by name; and under every spelling that has been made one with it."""
    merges, by_id, seats = Merges(connection), player_key("", player), match_players.c
    is_an_id = merges.has(by_id) or connection.scalar(select(exists().where(seats.player == by_id)))
    if is_an_id or exact:
        spellings = merges.spellings(by_id if is_an_id else player_key(player))
        return Found(lambda seat: seat.c.player.in_(spellings), len(spellings) > 1)
    named = PLAYERS.finding(connection, player)
    if merged := {*merges.into, *merges.into.values()}:
        keys = connection.scalars(select(seats.player).distinct().where(named.fits(match_players))).all()
        if also := merges.spellings(*merged.intersection(keys)):
            return Found(lambda seat: named.fits(seat) | seat.c.player.in_(also), True)
    return named


def filtered(connection: Connection, query: Query, filters: Filters) -> tuple[Query, ColumnElement[int]]:
    """The query on `matches`, narrowed; and the `seq` column whose index finds its rows in order.

    One filter's index leads and the others only check rows. Left to choose, SQLite can scan the whole archive.
    """
    seq: ColumnElement[int] = matches.c.seq
    given = [name for name in _NARROWEST_FIRST if getattr(filters, name) is not None]
    for name in given:
        value, leads = getattr(filters, name), name == given[0]
        if name == "event":
            query = query.where(EVENTS.finding(connection, value).fits(matches))
            continue
        if name in matches.c:
            column = matches.c[name] if leads else cast(matches.c[name], matches.c[name].type)
            query = query.where(column == (searchable(value) if isinstance(value, str) else value))
            continue
        table: FromClause = match_codes
        conditions = [match_codes.c.code == value]
        if name == "player":
            fits, is_several = _seats_of(connection, value, bool(filters.exact))
            if is_several:
                query = query.where(matches.c.seq.in_(select(_SEAT.c.seq).where(fits(_SEAT))))
                continue
            # Bình and Bính may sit at one table.
            earlier = exists().where(_EARLIER.c.seq == _SEAT.c.seq, _EARLIER.c.seat < _SEAT.c.seat, fits(_EARLIER))
            table, conditions = _SEAT, [fits(_SEAT), ~earlier.correlate(_SEAT)]
        if leads:
            query, seq = query.join(table, table.c.seq == matches.c.seq).where(*conditions), table.c.seq
        else:
            query = query.where(exists().where(table.c.seq == matches.c.seq, *conditions))
    if (since := filters.since) is not None:
        query = query.where((matches.c.day if isinstance(since, date) else matches.c.dated_at) >= str(since))
    if (until := filters.until) is not None:
        query = query.where((matches.c.day if isinstance(until, date) else matches.c.dated_at) <= str(until))
    return query, seq


def _as_an_instant(bound: date | str | None, days: int, otherwise: str) -> str:
    """Wide enough for a day in any time zone."""
    if isinstance(bound, date):
        with suppress(OverflowError):
            return str(bound + timedelta(days))
    return bound if isinstance(bound, str) else otherwise


def _stretches(connection: Connection, filters: Filters, top: int) -> list[tuple[int, int]]:
    """The stretches of the chain, newest first, in which the dates sought occur.

    Matches are listed as they were stored but dated as they were played, so no one index serves both.
    """
    if filters.since is None and filters.until is None:
        return [(0, top)]
    dates = {"since": _as_an_instant(filters.since, -1, "0"), "until": _as_an_instant(filters.until, 2, "9999-99")}
    blocks = connection.scalars(_BLOCKS_WITH_DATES, dates | {"top": top // BLOCK}).all()
    runs = [[block for _, block in run] for _, run in groupby(enumerate(blocks), sum)]
    return [(run[-1] * BLOCK, min(top, (run[0] + 1) * BLOCK - 1)) for run in runs]


def _summary(stored: Any) -> dict[str, Any] | None:
    with suppress(ValueError, TypeError, KeyError):
        summary = msgspec.json.decode(stored)
        players, texts = summary["players"], {key: summary[key] for key in ("title", "played_at")}
        if type(players) is list and all(type(each) is str for each in [*players, *(t or "" for t in texts.values())]):
            return {"players": players, **texts}
    return None


def _item(row: RowMapping) -> dict[str, Any]:
    """A row that was edited may hold anything, and must not take its page down with it."""
    summary, verdict = _summary(row["summary"]), row["verdict"] if row["verdict"] in VERDICTS else None
    damaged = bool(row["flagged"] or not (summary and verdict))
    return {
        **{key: str(row[key]) for key in _TEXTS},
        **{key: None if row[key] is None else str(row[key]) for key in _MAYBE_TEXTS},
        **{key: row[key] for key in ("accepted", "void")},
        "verified": row["verified"] and not damaged,
        **(summary or {"players": [], "title": None, "played_at": None}),
        "verdict": verdict or "inconclusive",
        "damaged": damaged,
    }


def listed_match(connection: Connection, match_id: str) -> dict[str, Any] | None:
    first = select(func.min(entries.c.seq)).where(entries.c.match_id == match_id).scalar_subquery()
    row = connection.execute(_LISTED.where(matches.c.seq == first)).mappings().first()
    return _item(row) if row else None


def search(connection: Connection, filters: Filters, limit: int, before: int | None = None) -> dict[str, Any]:
    top = head(connection).size
    query, seq = filtered(connection, _LISTED, filters)
    rows: list[RowMapping] = []
    for low, high in _stretches(connection, filters, top if before is None else max(0, min(top, before - 1))):
        page = query.where(seq.between(low, high)).order_by(seq.desc()).limit(limit + 1 - len(rows))
        rows += connection.execute(page).mappings()
        if len(rows) > limit:
            break
    more = len(rows) > limit
    return {"items": list(map(_item, rows[:limit])), "next_cursor": str(rows[limit - 1]["seq"]) if more else None}


class Whereabouts(NamedTuple):
    """Of a page: how many matches were found, how many of them are `newer`, and the cursor of the page before."""

    found: int
    newer: int
    back: int | None


def whereabouts(connection: Connection, filters: Filters, limit: int, before: int | None) -> Whereabouts:
    query, seq = filtered(connection, select(matches.c.seq), filters)
    found = connection.scalar(query.with_only_columns(func.count(), maintain_column_froms=True)) or 0
    if before is None:
        return Whereabouts(found, 0, None)
    newer = query.where(seq >= before)
    count = connection.scalar(newer.with_only_columns(func.count(), maintain_column_froms=True)) or 0
    return Whereabouts(found, count, connection.scalar(newer.order_by(seq).offset(limit).limit(1)))
