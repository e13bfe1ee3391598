"""Entries, their hashes, and appending them."""

import hashlib
import json
import re
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, bindparam, insert, select, update

from referee.archive.storage.schema import bodies, chain_head, entries
from referee.language import _
from referee.problem import refusal

# Format 2 has the kinds `merge` and `erase`, and entries whose bodies are erased. Format 3 has `repay`.
# An entry keeps its own format.
FORMAT = 3
GENESIS = "0" * 64

_HEAD = select(chain_head.c.size, chain_head.c.hash)
_HEAD_LOCKED = _HEAD.with_for_update()
_MOVE_HEAD = update(chain_head).values(size=bindparam("new_size"), hash=bindparam("new_hash"))
_ADD_ENTRY, _ADD_BODY = insert(entries), insert(bodies)
WITH_BODIES = entries.outerjoin(bodies, bodies.c.seq == entries.c.seq)
LINKS = select(entries.c.entry, entries.c.hash, bodies.c.salt, bodies.c.body).select_from(WITH_BODIES)


class Checkpoint(NamedTuple):
    size: int
    hash: str

    def __str__(self) -> str:
        return f"{self.size}:{self.hash}"

    @classmethod
    def read(cls, text: str) -> "Checkpoint":
        if not (match := re.fullmatch(r"([0-9]{1,18}):([0-9a-f]{64})", text.strip())):
            raise refusal(_("A checkpoint is SIZE:HASH, exactly as the referee printed it."), at="/checkpoint")
        return cls(int(match[1]), match[2])


def timestamp(moment: datetime | None = None) -> str:
    """In UTC and of one length, so that timestamps sort as text."""
    return (moment or datetime.now(UTC)).replace(tzinfo=None).isoformat(timespec="microseconds") + "Z"


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass
class Link:
    """An entry and its body, exactly as stored. The body is a line of JSON, then the bytes of the upload, if any."""

    entry: str
    hash: str
    salt: bytes
    body: bytes

    @cached_property
    def header(self) -> dict[str, Any]:
        header: dict[str, Any] = msgspec.json.decode(self.entry)
        return header

    @cached_property
    def content(self) -> dict[str, Any]:
        content: dict[str, Any] = msgspec.json.decode(self.body.partition(b"\n")[0])
        return content

    @property
    def source(self) -> bytes:
        return self.body.partition(b"\n")[2]

    def entry_intact(self) -> bool:
        return sha256(self.entry.encode()) == self.hash

    def body_intact(self) -> bool:
        return bool(sha256(self.salt + self.body) == self.header["body_hash"])

    def intact(self) -> bool:
        try:
            return self.entry_intact() and self.body_intact()
        except (ValueError, KeyError, TypeError):
            return False

    @property
    def has_body(self) -> bool:
        return bool(self.salt or self.body)


def as_bytes(value: object) -> bytes:
    """SQLite lets an edit put a value of any type in any column."""
    return value if isinstance(value, bytes) else b"" if value is None else str(value).encode()


def stored_link(entry: object, hash: object, salt: object, body: object) -> Link:
    return Link(str(entry), str(hash), as_bytes(salt), as_bytes(body))


def head(connection: Connection) -> Checkpoint:
    return Checkpoint(*connection.execute(_HEAD).one())


def linked_to(
    head: Checkpoint, kind: str, match_id: str, key_name: str | None, content: dict[str, Any], source: bytes = b""
) -> Link:
    salt, body = secrets.token_bytes(16), b"\n".join([msgspec.json.encode(content), source])
    header = {
        "seq": head.size + 1,
        "format": FORMAT,
        "kind": kind,
        "match_id": match_id,
        "time": timestamp(),
        "key_name": key_name,
        "body_hash": sha256(salt + body),
        "previous_hash": head.hash,
    }
    entry = json.dumps(header, separators=(",", ":"))
    link = Link(entry, sha256(entry.encode()), salt, body)
    link.header, link.content = header, content
    return link


class Chain:
    """Appends within one writing transaction. Holding the head's row keeps every other writer waiting."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.head = Checkpoint(*connection.execute(_HEAD_LOCKED).one())

    def append(self, kind: str, match_id: str, key_name: str | None, content: dict[str, Any]) -> Link:
        link = linked_to(self.head, kind, match_id, key_name, content)
        self.add(link)
        return link

    def add(self, *links: Link) -> None:
        numbered, execute = list(enumerate(links, self.head.size + 1)), self.connection.execute
        self.head = Checkpoint(self.head.size + len(links), links[-1].hash)
        rows = [
            {"seq": seq, "match_id": each.header["match_id"], "entry": each.entry, "hash": each.hash}
            for seq, each in numbered
        ]
        execute(_ADD_ENTRY, rows)
        if rows := [{"seq": seq, "salt": each.salt, "body": each.body} for seq, each in numbered if each.has_body]:
            execute(_ADD_BODY, rows)
        execute(_MOVE_HEAD, {"new_size": self.head.size, "new_hash": self.head.hash})
