"""API keys, and the browser sessions opened with them. Only hashes are stored."""

import re
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, exc, insert, select, update

from referee.archive.chain import sha256, timestamp
from referee.archive.tables import api_keys, sessions
from referee.problem import refusal

SCOPES = ("read", "write", "admin")
SESSION_LIFE = timedelta(days=14)
_ANY_KEY = select(api_keys.c.name).limit(1)
_LIVE = select(api_keys.c.name, api_keys.c.scope).where(api_keys.c.revoked_at.is_(None))
_BY_KEY = _LIVE.where(api_keys.c.hash == bindparam("hash"))


class Caller(NamedTuple):
    name: str | None
    scope: str

    def may(self, scope: str) -> bool:
        return self.scope in SCOPES[SCOPES.index(scope) :]


# Whoever runs a command, or uses a service that has no keys, can reach the database anyway.
OWNER = Caller(None, "admin")


def secret_hash(secret: str) -> str:
    """Secrets are 256 random bits, so a fast unsalted hash is enough."""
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
