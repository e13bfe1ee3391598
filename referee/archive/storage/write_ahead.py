"""Ties SQLite's write-ahead log to its own file.

SQLite applies whatever log it finds beside a file, so a backup that is put back after a crash would be overwritten or
spoilt. Each write therefore stamps the file's header, which the log then carries too: `user_version` gets a new random
number, and `application_id` the fingerprint of the header before. The layouts are those of sqlite.org/fileformat2.html.
"""

import secrets
import sqlite3
import struct
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

_LOG_HEADER, _FRAME_HEADER = struct.Struct(">8xI4x8s8x"), struct.Struct(">I4x8s8x")
_FILE_HEADER = struct.Struct(">40xI16xI4xI")
_LOOKS = 3


class _State(NamedTuple):
    """SQLite gives each copy that it makes another `schema_version`."""

    schema_version: int
    stamp: int

    @classmethod
    def of(cls, connection: sqlite3.Connection) -> "_State":
        return cls(*(connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("schema_version", "user_version")))

    def fingerprint(self) -> int:
        return zlib.crc32(struct.pack(">qq", *self)) >> 1


def stamp(connection: sqlite3.Connection, before: int = 0) -> None:
    connection.execute(f"PRAGMA application_id = {before}")
    connection.execute(f"PRAGMA user_version = {1 + secrets.randbits(30)}")


@contextmanager
def stamping(connection: sqlite3.Connection, always: bool = False) -> Iterator[None]:
    """Within a writing transaction."""
    before, changes = _State.of(connection), connection.total_changes
    yield
    if always or connection.total_changes != changes:
        stamp(connection, before.fingerprint())


def _log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def has_no_log(path: Path) -> bool:
    try:
        return not _log_of(path).stat().st_size
    except OSError:
        return True


def _logged(log: Path) -> Iterator[tuple[_State, int]]:
    """Each header in the log, with the fingerprint of the one that it follows."""
    with log.open("rb") as file:
        page_size, salt = _LOG_HEADER.unpack(file.read(_LOG_HEADER.size).ljust(_LOG_HEADER.size, b"\0"))
        size = _FRAME_HEADER.size + max(page_size, _FILE_HEADER.size)
        while len(frame := file.read(size)) == size:
            page, its_salt = _FRAME_HEADER.unpack_from(frame)
            if its_salt != salt:
                return
            schema_version, number, before = _FILE_HEADER.unpack_from(frame, _FRAME_HEADER.size)
            if page == 1:
                yield _State(schema_version, number), before


def _is_foreign(path: Path) -> bool:
    # Through SQLite, since closing the file in any other way would drop this process's locks on it.
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as without_its_log:
        own = _State.of(without_its_log)
    vacuumed, has_any = own._replace(schema_version=own.schema_version + 1), False
    for state, before in _logged(_log_of(path)):
        # A log that an earlier release began has no stamps, and may hold the whole archive.
        if state in (own, vacuumed) or before == own.fingerprint() or not (state.stamp or own.stamp):
            return False
        has_any = True
    return has_any


def has_a_foreign_log(path: Path) -> bool:
    """It looks again in case a running server has just begun its log anew."""
    try:
        return all(_is_foreign(path) for _look in range(_LOOKS))
    except (OSError, sqlite3.Error):
        return False
