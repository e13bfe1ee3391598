"""Unguessable addresses, each of which shows one match to anyone, and leads to its corrections."""

import secrets

from sqlalchemy import Connection, delete, insert, select

from referee.archive.access.keys import secret_hash
from referee.archive.chain.record import fetch, must_be_known, no_such_match
from referee.archive.storage.schema import matches, shares


def share(connection: Connection, match_id: str) -> str:
    token = secrets.token_urlsafe(24)
    connection.execute(
        insert(shares).values(hash=secret_hash(token), match_id=fetch(connection, match_id).id, token=token)
    )
    return token


def _leading_to(connection: Connection, match_id: str) -> set[str]:
    found, latest = set[str](), {match_id}
    while latest:
        found |= latest
        corrected = select(matches.c.id).where(~matches.c.verified, matches.c.replaced_by.in_(latest))
        latest = set(connection.scalars(corrected)) - found
    return found


def withdraw(connection: Connection, match_id: str) -> None:
    """Also the addresses of the versions that it corrected."""
    must_be_known(connection, match_id)
    connection.execute(delete(shares).where(shares.c.match_id.in_(_leading_to(connection, match_id))))


def is_shared(connection: Connection, match_id: str) -> bool:
    leading = shares.c.match_id.in_(_leading_to(connection, match_id))
    return connection.scalar(select(shares.c.hash).where(leading).limit(1)) is not None


def token_of(connection: Connection, match_id: str) -> str | None:
    """Of an address that was made before release 2.0.0, only the hash is known."""
    tokens = select(shares.c.token).where(shares.c.match_id == match_id, shares.c.token.is_not(None))
    token: str | None = connection.scalar(tokens.order_by(shares.c.token).limit(1))
    return token


def shared_id(connection: Connection, token: str, latest: bool = False) -> str:
    """The match that was shared, or the `latest` of its corrections."""
    match_id: str | None = connection.scalar(select(shares.c.match_id).where(shares.c.hash == secret_hash(token)))
    if match_id is None:
        raise no_such_match()
    met = {match_id}
    while latest and (correction := fetch(connection, match_id).replaced_by) and correction not in met:
        met.add(match_id := correction)
    return match_id
