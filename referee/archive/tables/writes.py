"""A table's writes, one for each version. Its log is what they add up to."""

import threading
from typing import Any, NamedTuple, TypeAlias

import msgspec
from cachetools import LRUCache
from sqlalchemy import Connection, bindparam, insert, select

from referee.archive.storage.schema import live_writes
from referee.archive.tables.heads import Head, fetch_head, no_such_table
from referee.formats.json_log import load_log
from referee.game.ruleset import Options, Ruleset
from referee.live.edits import Edit, edited
from referee.live.live_log import LiveLog

# In bytes of JSON. A log and its ruling take several times that in memory.
_REMEMBERED, _OVERHEAD = 24 * 1024 * 1024, 1024
_ADD = insert(live_writes)
_BETWEEN = (
    select(live_writes.c.write)
    .where(live_writes.c.table_id == bindparam("id"))
    .where(live_writes.c.version.between(bindparam("first"), bindparam("last")))
    .order_by(live_writes.c.version)
)


class WholeLog(NamedTuple):
    """It has the rules spelt out, since saved house rules may change during a game."""

    log: dict[str, Any]
    ruleset_name: str
    rules: Options


Write: TypeAlias = Edit | WholeLog


def as_stored(write: Write) -> str:
    return msgspec.json.encode(write._asdict()).decode()


def add_write(connection: Connection, table_id: str, version: int, stored: str) -> None:
    connection.execute(_ADD, {"table_id": table_id, "version": version, "write": stored})


def writes_between(connection: Connection, table_id: str, first: int, last: int) -> list[Write]:
    stored = connection.scalars(_BETWEEN, {"id": table_id, "first": first, "last": last}).all()
    if len(stored) != last - first + 1:
        raise no_such_table()
    return [WholeLog(**each) if "log" in each else Edit(**each) for each in map(msgspec.json.decode, stored)]


def _added_up(live: LiveLog | None, writes: list[Write]) -> LiveLog:
    whole: WholeLog | None = None
    edits: list[Edit] = []
    for write in writes:
        if isinstance(write, WholeLog):
            whole = write
            edits.clear()
        else:
            edits.append(write)
    if whole is None:
        assert live is not None
        return live.after_all(edits)
    log = load_log(whole.log)
    for edit in edits:
        log, _index = edited(log, edit)
    return LiveLog.of(log, Ruleset.of(whole.ruleset_name, whole.rules))


def as_it_was(connection: Connection, table_id: str, version: int) -> LiveLog:
    return _added_up(None, writes_between(connection, table_id, 0, version))


class Memory:
    """The tables that this worker has met lately, so that it reads and judges only the writes since."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._known: LRUCache[str, tuple[int, LiveLog]] = LRUCache(
            _REMEMBERED, lambda known: _OVERHEAD + sum(known[1].sizes)
        )

    def latest(self, connection: Connection, table_id: str) -> tuple[Head, LiveLog]:
        with self._lock:
            known, live = self._known.get(table_id, (-1, None))
        head = fetch_head(connection, table_id)
        if live is None or known != head.version:
            # It is ahead only where the database has gone back to a backup.
            first = known + 1 if known < head.version else 0
            live = _added_up(live, writes_between(connection, table_id, first, head.version))
            self.keep(head, live)
        return head, live

    def keep(self, head: Head, live: LiveLog) -> None:
        """Only for a version that is committed."""
        with self._lock:
            self._known[head.id] = head.version, live
