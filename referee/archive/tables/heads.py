"""A table's own row: whose it is, its version, and whether it is open, abandoned or closed."""

import secrets
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import ColumnElement, Connection, any_, bindparam, delete, func, insert, select, update

from referee.archive.access.keys import Caller, secret_hash
from referee.archive.chain.entries import timestamp
from referee.archive.chain.record import ID
from referee.archive.storage.schema import live_links, live_tables, live_writes
from referee.game.fair_deal import new_seed
from referee.game.log import Log
from referee.language import _
from referee.problem import Problem, refusal

State: TypeAlias = tuple[int, bool, str]
_COLUMNS = live_tables.c
_ASKED_AT_ONCE = 900


class Head(NamedTuple):
    """`size` is the bytes of all its writes and closings. `match_id` is the match that it was last stored as.

    `seed` is the secret from which the referee will deal next."""

    id: str
    key_name: str | None
    strict: bool
    version: int
    size: int
    written_at: str
    closed: bool
    match_id: str | None
    seed: str

    @property
    def state(self) -> State:
        return self.version, self.closed, self.written_at

    @property
    def edition(self) -> str:
        """Changes whenever anything that can be shown of the table does."""
        return f"{self.version}-closed" if self.closed else str(self.version)


class Room(NamedTuple):
    """Each key may have so many `tables` open. One with no write for the `idle` time is abandoned instead."""

    tables: int
    idle: timedelta

    def cutoff(self) -> str:
        return timestamp(datetime.now(UTC) - self.idle)

    def holds(self) -> ColumnElement[bool]:
        return ~_COLUMNS.closed & (_COLUMNS.written_at > self.cutoff())


class MovedOn(Exception):
    """Another write came first."""


HEADS = select(*(_COLUMNS[name] for name in Head._fields))
_HEAD = HEADS.where(_COLUMNS.id == bindparam("id"))
_STATES = select(_COLUMNS.id, _COLUMNS.version, _COLUMNS.closed, _COLUMNS.written_at)
# psycopg takes far longer over many parameters than over one array.
_STATES_OF = {
    "sqlite": _STATES.where(_COLUMNS.id.in_(bindparam("ids", expanding=True))),
    "postgresql": _STATES.where(_COLUMNS.id == any_(bindparam("ids"))),
}
_IF_UNCHANGED = update(live_tables).where(
    _COLUMNS.id == bindparam("its_id"),
    _COLUMNS.version == bindparam("its_version"),
    _COLUMNS.closed == bindparam("was_closed"),
)


def no_such_table() -> Problem:
    return refusal(_("No table is at this address."), 404)


def fetch_head(connection: Connection, table_id: str) -> Head:
    row = connection.execute(_HEAD, {"id": table_id}).first() if ID.fullmatch(table_id) else None
    if row is None:
        raise no_such_table()
    return Head(*row)


def writable(head: Head, caller: Caller) -> Head:
    if not caller.may_change(head.key_name):
        raise refusal(_("Only the key that opened a table, or an admin key, may write to it."), 403)
    return head


def told_of(log: Log) -> dict[str, str | None]:
    """The columns by which a table is listed and found."""
    told = {"title": log.title, "event": log.event, "external_id": log.external_id, "players": log.players}
    summary = msgspec.json.encode(told | {"hands": len(log.hands), "moves": log.move_count}).decode()
    return {"summary": summary, "external_key": log.external_id and secret_hash(log.external_id)}


def open_as(connection: Connection, key_name: str | None, external_id: str, room: Room) -> Head | None:
    its_own = _COLUMNS.key_name == key_name, _COLUMNS.external_key == secret_hash(external_id), room.holds()
    row = connection.execute(HEADS.where(*its_own).order_by(_COLUMNS.seq).limit(1)).first()
    return Head(*row) if row else None


def states(connection: Connection, table_ids: list[str]) -> dict[str, State]:
    """Of those that are still there."""
    asked = (table_ids[at : at + _ASKED_AT_ONCE] for at in range(0, len(table_ids), _ASKED_AT_ONCE))
    rows = (
        row for some in asked for row in connection.execute(_STATES_OF[connection.dialect.name], {"ids": some}).all()
    )
    return {table_id: (version, closed, written_at) for table_id, version, closed, written_at in rows}


def stir(connection: Connection, head: Head, room: Room) -> None:
    """Whoever is waiting on the table asks again, and so finds out if their link is gone."""
    connection.execute(update(live_tables).where(_COLUMNS.id == head.id, room.holds()).values(written_at=timestamp()))


def need_room(connection: Connection, key_name: str | None, room: Room) -> None:
    if (connection.scalar(select(func.count()).where(_COLUMNS.key_name == key_name, room.holds())) or 0) >= room.tables:
        message = _("This key has {limit} tables open, which is the limit. Close or drop one.", limit=room.tables)
        raise refusal(message, 409, code="too_many_tables")


def add_head(connection: Connection, key_name: str | None, strict: bool, size: int, log: Log) -> Head:
    head = Head(secrets.token_hex(16), key_name, strict, 0, size, timestamp(), False, None, new_seed())
    seq = (connection.scalar(select(func.max(_COLUMNS.seq))) or 0) + 1
    more = {"seq": seq, "opened_at": head.written_at, **told_of(log)}
    connection.execute(insert(live_tables), head._asdict() | more)
    return head


def change_head(connection: Connection, head: Head, **changes: Any) -> Head:
    """Of two writers who have read the same head, this lets one through, and raises `MovedOn` for the other."""
    changes["written_at"] = timestamp()
    read = {"its_id": head.id, "its_version": head.version, "was_closed": head.closed}
    if not connection.execute(_IF_UNCHANGED, read | changes).rowcount:
        raise MovedOn
    return head._replace(**{name: changes[name] for name in Head._fields if name in changes})


def remove(connection: Connection, table_id: str) -> None:
    connection.execute(delete(live_tables).where(_COLUMNS.id == table_id))
    for owned in (live_writes, live_links):
        connection.execute(delete(owned).where(owned.c.table_id == table_id))


def remove_one_long_closed(connection: Connection, room: Room) -> None:
    """Its game is in the chain. One goes for each that is opened, so they never pile up."""
    spent = select(_COLUMNS.id).where(_COLUMNS.closed, _COLUMNS.written_at <= room.cutoff())
    if table_id := connection.scalar(spent.order_by(_COLUMNS.seq).limit(1).with_for_update()):
        remove(connection, table_id)


def stored_as(connection: Connection, match_ids: set[str]) -> list[str]:
    stored = connection.execute(select(_COLUMNS.id, _COLUMNS.match_id).where(_COLUMNS.match_id.is_not(None)))
    return [table_id for table_id, match_id in stored if match_id in match_ids]


def described(connection: Connection, table_id: str) -> dict[str, Any]:
    told, closed = connection.execute(select(_COLUMNS.summary, _COLUMNS.closed).where(_COLUMNS.id == table_id)).one()
    return {"id": table_id, "closed": closed} | {key: msgspec.json.decode(told)[key] for key in ("title", "players")}


def unstored(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(~_COLUMNS.closed)) or 0


def listed(
    connection: Connection,
    caller: Caller,
    room: Room,
    abandoned: bool,
    limit: int,
    cursor: int | None,
    external_id: str | None,
) -> dict[str, Any]:
    """A page, the last opened first."""
    query = select(live_tables).where(~_COLUMNS.closed & ~room.holds() if abandoned else room.holds())
    query = query if cursor is None else query.where(_COLUMNS.seq < cursor)
    query = query if external_id is None else query.where(_COLUMNS.external_key == secret_hash(external_id))
    rows = connection.execute(query.order_by(_COLUMNS.seq.desc()).limit(limit + 1)).mappings().all()
    items = [
        {name: row[name] for name in ("id", "version", "strict", "key_name", "opened_at", "written_at")}
        | {"writable": caller.may_change(row["key_name"]), **msgspec.json.decode(row["summary"])}
        for row in rows[:limit]
    ]
    return {"items": items, "next_cursor": str(rows[limit - 1]["seq"]) if len(rows) > limit else None}
