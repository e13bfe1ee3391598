"""Unguessable links to one table: for anyone to watch it, for another device to record it, or for one seat.

They lapse while their table has no write for the idle time."""

import secrets

from sqlalchemy import Connection, bindparam, delete, insert, select

from referee.archive.access.keys import Caller, secret_hash
from referee.archive.storage.schema import api_keys, live_links, live_tables
from referee.archive.tables.heads import HEADS, Head, Room, no_such_table, stir

# No key has a dot.
PEN, SEAT = "tlr_pen.", "tlr_seat."
_LINKED = (
    HEADS.add_columns(live_links.c.seat)
    .join(live_links, live_links.c.table_id == live_tables.c.id)
    .where(
        live_links.c.hash == bindparam("hash"),
        live_links.c.writes == bindparam("writes"),
        live_tables.c.written_at > bindparam("cutoff"),
    )
)
_REVOKED = select(api_keys.c.name).where(api_keys.c.name == bindparam("name"), api_keys.c.revoked_at.is_not(None))


def _add(connection: Connection, head: Head, token: str, writes: bool, seat: str | None = None) -> str:
    connection.execute(insert(live_links).values(hash=secret_hash(token), table_id=head.id, writes=writes, seat=seat))
    return token


def _linked(connection: Connection, token: str, room: Room, writes: bool) -> tuple[Head, str | None] | None:
    row = connection.execute(_LINKED, {"hash": secret_hash(token), "writes": writes, "cutoff": room.cutoff()}).first()
    return (Head(*row[:-1]), row[-1]) if row else None


def seat_key(head: Head, player: str) -> str:
    """In place of the name, which may have to be erased."""
    return secret_hash(f"{head.id} {player}")


def seat(connection: Connection, head: Head, player: str) -> str:
    return _add(connection, head, SEAT + secrets.token_urlsafe(24), writes=True, seat=seat_key(head, player))


def unseat(connection: Connection, head: Head, player: str, room: Room) -> None:
    its_own = live_links.c.table_id == head.id, live_links.c.seat == seat_key(head, player)
    connection.execute(delete(live_links).where(*its_own))
    stir(connection, head, room)


def unseat_those_gone(connection: Connection, head: Head, players: list[str]) -> None:
    """Somebody else may come under the same name."""
    seated = [seat_key(head, player) for player in players]
    connection.execute(delete(live_links).where(live_links.c.table_id == head.id, live_links.c.seat.not_in(seated)))


def share(connection: Connection, head: Head) -> str:
    return _add(connection, head, secrets.token_urlsafe(24), writes=False)


def hand_over(connection: Connection, head: Head) -> str:
    """A pen, which serves as the key that opened the table, for that table alone."""
    return _add(connection, head, PEN + secrets.token_urlsafe(24), writes=True)


def withdraw(connection: Connection, head: Head, caller: Caller, room: Room) -> None:
    """Seats stay, and whoever holds only a pen cannot take back pens."""
    links = delete(live_links).where(live_links.c.table_id == head.id, live_links.c.seat.is_(None))
    connection.execute(links.where(~live_links.c.writes) if caller.table else links)
    stir(connection, head, room)


def watched(connection: Connection, token: str, room: Room) -> Head:
    if found := _linked(connection, token, room, writes=False):
        return found[0]
    raise no_such_table()


def caller_with(connection: Connection, token: str, room: Room) -> Caller | None:
    """For a pen, or a seat's token."""
    head, seat = _linked(connection, token, room, writes=True) or (None, None)
    if head is None or connection.scalar(_REVOKED, {"name": head.key_name}):
        return None
    return Caller(head.key_name, "write", head.id, seat)
