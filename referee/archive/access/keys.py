"""API keys, and the browser sessions opened with them. Only hashes are stored."""

import re
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import chain, count
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, exc, insert, select, update

from referee.archive.chain.entries import sha256, timestamp
from referee.archive.storage.schema import api_keys, invitations, sessions
from referee.problem import refusal

SCOPES = ("read", "write", "admin")
SESSION_LIFE = timedelta(days=14)
INVITATION_LIFE = timedelta(minutes=10)
_ANY_KEY = select(api_keys.c.name).limit(1)
_LIVE = select(api_keys.c.name, api_keys.c.scope).where(api_keys.c.revoked_at.is_(None))
_BY_KEY = _LIVE.where(api_keys.c.hash == bindparam("hash"))


class Caller(NamedTuple):
    """One who holds only a pen may reach only its `table`; and with a seat's token, only that `seat` at it."""

    name: str | None
    scope: str
    table: str | None = None
    seat: str | None = None

    def may(self, scope: str) -> bool:
        return self.scope in SCOPES[SCOPES.index(scope) :]

    def may_change(self, key_name: str | None) -> bool:
        """Whether it may change what that key stored or opened."""
        return self.may("admin") or (self.may("write") and self.name == key_name)


# Whoever runs a command, or uses a service that has no keys, can reach the database anyway.
OWNER = Caller(None, "admin")


def secret_hash(secret: str) -> str:
    """Secrets are at least 128 random bits, so a fast unsalted hash is enough."""
    return sha256(secret.encode(errors="replace"))


def any_made(connection: Connection) -> bool:
    """Revoked keys count: revoking the last one must not open the service."""
    return connection.scalar(_ANY_KEY) is not None


def create(connection: Connection, name: str, scope: str) -> str:
    if not re.fullmatch(r"\w[\w .@-]{0,63}", name):
        raise refusal("A key's name is 1 to 64 letters, digits, spaces and . @ - _")
    key = "tlr_" + secrets.token_urlsafe(32)
    try:
        connection.execute(
            insert(api_keys).values(name=name, hash=secret_hash(key), scope=scope, created_at=timestamp())
        )
    except exc.IntegrityError:
        raise refusal(
            f"A key called {name} exists. Names are not reused, because the archive's history cites them.", 409
        ) from None
    return key


def listed(connection: Connection) -> Sequence[Row[*tuple[Any, ...]]]:
    columns = (api_keys.c.name, api_keys.c.scope, api_keys.c.created_at, api_keys.c.revoked_at)
    return connection.execute(select(*columns).order_by(api_keys.c.created_at)).all()


def revoke(connection: Connection, name: str) -> None:
    named = api_keys.c.name == name
    if connection.scalar(select(api_keys.c.name).where(named)) is None:
        raise refusal(f"No key is called {name}.", 404)
    connection.execute(update(api_keys).where(named, api_keys.c.revoked_at.is_(None)).values(revoked_at=timestamp()))


def caller_with_key(connection: Connection, key: str) -> Caller | None:
    row = connection.execute(_BY_KEY, {"hash": secret_hash(key)}).first()
    return row and Caller(*row)


def open_session(connection: Connection, caller: Caller) -> str:
    token, expires_at = secrets.token_urlsafe(32), timestamp(datetime.now(UTC) + SESSION_LIFE)
    connection.execute(delete(sessions).where(sessions.c.expires_at < timestamp()))
    connection.execute(insert(sessions).values(hash=secret_hash(token), key_name=caller.name, expires_at=expires_at))
    return token


def caller_in_session(connection: Connection, token: str) -> Caller | None:
    current = (sessions.c.hash == secret_hash(token), sessions.c.expires_at > timestamp())
    row = connection.execute(_LIVE.join(sessions, sessions.c.key_name == api_keys.c.name).where(*current)).first()
    return row and Caller(*row)


def close_session(connection: Connection, token: str) -> None:
    connection.execute(delete(sessions).where(sessions.c.hash == secret_hash(token)))


def household_key(connection: Connection) -> tuple[str, str | None]:
    """The name of the write key that a family's phones sign in with; and the key, if it had to be made."""
    made = connection.execute(select(api_keys.c.name, api_keys.c.revoked_at, api_keys.c.scope)).all()
    unfit = {name for name, revoked_at, scope in made if revoked_at or scope != "write"}
    name = next(name for name in chain(["wi-fi"], (f"wi-fi-{n}" for n in count(2))) if name not in unfit)
    return name, None if name in (row.name for row in made) else create(connection, name, "write")


def invite(connection: Connection, key_name: str) -> str:
    """A token that opens one session with this key, once and soon."""
    token, expires_at = secrets.token_urlsafe(16), timestamp(datetime.now(UTC) + INVITATION_LIFE)
    connection.execute(delete(invitations).where(invitations.c.expires_at < timestamp()))
    connection.execute(insert(invitations).values(hash=secret_hash(token), key_name=key_name, expires_at=expires_at))
    return token


def _current(token: str) -> ColumnElement[bool]:
    return (invitations.c.hash == secret_hash(token)) & (invitations.c.expires_at > timestamp())


def is_invited(connection: Connection, token: str) -> bool:
    return connection.scalar(select(invitations.c.hash).where(_current(token))) is not None


def accept_invitation(connection: Connection, token: str) -> Caller | None:
    name = connection.scalar(select(invitations.c.key_name).where(_current(token)))
    if not connection.execute(delete(invitations).where(_current(token))).rowcount:
        return None
    row = connection.execute(_LIVE.where(api_keys.c.name == name)).first()
    return row and Caller(*row)
