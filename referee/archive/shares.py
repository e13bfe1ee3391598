"""Unguessable addresses, each of which shows one match to anyone."""

import secrets

from sqlalchemy import Connection, delete, insert, select

from referee.archive.keys import secret_hash
from referee.archive.record import Record, fetch, must_be_known, no_such_match
from referee.archive.schema import shares


def share(connection: Connection, match_id: str) -> str:
    token = secrets.token_urlsafe(24)
    connection.execute(insert(shares).values(hash=secret_hash(token), match_id=fetch(connection, match_id).id))
    return token


def withdraw(connection: Connection, match_id: str) -> None:
    must_be_known(connection, match_id)
    connection.execute(delete(shares).where(shares.c.match_id == match_id))


def is_shared(connection: Connection, match_id: str) -> bool:
    return connection.scalar(select(shares.c.hash).where(shares.c.match_id == match_id).limit(1)) is not None


def shared_match(connection: Connection, token: str) -> Record:
    match_id = connection.scalar(select(shares.c.match_id).where(shares.c.hash == secret_hash(token)))
    if match_id is None:
        raise no_such_match()
    return fetch(connection, match_id)
