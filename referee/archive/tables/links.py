"""Unguessable links to one table: for anyone to watch it, or for another device to record it.

They lapse while their table has no write for the idle time."""

import secrets

from sqlalchemy import Connection, bindparam, delete, insert, select

from referee.archive.access.keys import Caller, secret_hash
from referee.archive.storage.schema import api_keys, live_links, live_tables
from referee.archive.tables.heads import HEADS, Head, Room, no_such_table

# No key has a dot.
PEN = "tlr_pen."
_LINKED = HEADS.join(live_links, live_links.c.table_id == live_tables.c.id).where(
    live_links.c.hash == bindparam("hash"),
    live_links.c.writes == bindparam("writes"),
    live_tables.c.written_at > bindparam("cutoff"),
)
_REVOKED = select(api_keys.c.name).where(api_keys.c.name == bindparam("name"), api_keys.c.revoked_at.is_not(None))


def _add(connection: Connection, head: Head, token: str, writes: bool) -> str:
    connection.execute(insert(live_links).values(hash=secret_hash(token), table_id=head.id, writes=writes))
    return token


def _linked(connection: Connection, token: str, room: Room, writes: bool) -> Head | None:
    row = connection.execute(_LINKED, {"hash": secret_hash(token), "writes": writes, "cutoff": room.cutoff()}).first()
    return Head(*row) if row else None


def share(connection: Connection, head: Head) -> str:
    return _add(connection, head, secrets.token_urlsafe(24), writes=False)


def hand_over(connection: Connection, head: Head) -> str:
    """A pen, which serves as the key that opened the table, for that table alone."""
    return _add(connection, head, PEN + secrets.token_urlsafe(24), writes=True)


def withdraw(connection: Connection, head: Head, caller: Caller) -> None:
    """Whoever holds only a pen cannot take back pens."""
    links = delete(live_links).where(live_links.c.table_id == head.id)
    connection.execute(links.where(~live_links.c.writes) if caller.table else links)


def watched(connection: Connection, token: str, room: Room) -> Head:
    if head := _linked(connection, token, room, writes=False):
        return head
    raise no_such_table()


def caller_with_pen(connection: Connection, pen: str, room: Room) -> Caller | None:
    head = _linked(connection, pen, room, writes=True)
    if head is None or connection.scalar(_REVOKED, {"name": head.key_name}):
        return None
    return Caller(head.key_name, "write", head.id)
