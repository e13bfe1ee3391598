"""Writes the database's files anew, so that what was erased is in none of them."""

import time

from sqlalchemy import Connection, delete, func, insert, select, text

from referee.archive.storage.database import Database
from referee.archive.storage.schema import metadata, unscrubbed
from referee.archive.storage.trouble import Trouble, troubles

_PATIENCE_SECONDS = 5
# VACUUM copies a deleted row for as long as any of these may want it, and says nothing.
_IS_HELD_BACK = text("""
    SELECT txid_snapshot_xmin(txid_current_snapshot()) <= :since OR EXISTS (
        SELECT FROM (
            SELECT backend_xmin FROM pg_stat_activity
            WHERE pid <> pg_backend_pid() AND coalesce(datname, current_database()) = current_database()
            UNION ALL SELECT xmin FROM pg_replication_slots
        ) AS held (oldest)
        WHERE age(oldest) >= age(CAST(CAST(:since % 4294967296 AS text) AS xid))
    )
""")


def note_traces(connection: Connection, seq: int) -> None:
    """In the transaction that leaves them, so that they are not forgotten if the scrubbing fails."""
    connection.execute(delete(unscrubbed).where(unscrubbed.c.seq == seq))
    connection.execute(insert(unscrubbed).values(seq=seq))


def has_traces(connection: Connection) -> bool:
    return connection.scalar(select(unscrubbed.c.seq).limit(1)) is not None


def _scrub_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql("VACUUM")
    if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
        raise Trouble("busy")


def _scrub_postgresql(connection: Connection) -> None:
    connection.execution_options(isolation_level="AUTOCOMMIT")
    since, deadline = connection.scalar(select(func.txid_current())), time.monotonic() + _PATIENCE_SECONDS
    while connection.scalar(_IS_HELD_BACK, {"since": since}):
        if time.monotonic() > deadline:
            raise Trouble("held_back")
        time.sleep(0.05)
    files = select(*(func.pg_relation_filenode(text(f"'{name}'")) for name in metadata.tables))
    before = connection.execute(files).one()
    connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {', '.join(metadata.tables)}")
    # It passes over a table that the role does not own, with no more than a warning.
    if set(before) & set(connection.execute(files).one()):
        raise Trouble("forbidden")


def scrub(database: Database) -> None:
    with database.quick_read() as connection:
        noted = connection.scalars(select(unscrubbed.c.seq)).all()
    with troubles(), database.engine.connect() as connection:
        (_scrub_sqlite if database.is_sqlite else _scrub_postgresql)(connection)
    with database.writing() as connection:
        connection.execute(delete(unscrubbed).where(unscrubbed.c.seq.in_(noted)))
