"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import platformdirs
from sqlalchemy import URL, Connection, create_engine, event, exc, make_url

from referee.archive.storage import write_ahead
from referee.archive.storage.trouble import Trouble, troubles
from referee.problem import refusal

_OLDEST_SQLITE = (3, 30, 0)
_CLOSING_MILLISECONDS = 2_000


def data_folder() -> Path:
    return platformdirs.user_data_path("tienlen-referee", appauthor=False, ensure_exists=True)


def _url(setting: str) -> URL:
    if not setting:
        return URL.create("sqlite", database=str(data_folder() / "archive.db"))
    try:
        url = make_url(setting)
    except (exc.ArgumentError, ValueError):
        raise refusal(
            "REFEREE_DATABASE_URL is not a URL. Write sqlite:///FILE or postgresql://USER@HOST/NAME."
        ) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise refusal("REFEREE_DATABASE_URL must name a SQLite file or a PostgreSQL database.")
    return url


def driver_of(connection: Connection) -> Any:
    return connection.connection.driver_connection


class Database:
    """It waits `patience` seconds for a lock. `last_failure` is the trouble that the last write met, if it met any."""

    def __init__(self, url: str = "", patience: int = 60) -> None:
        self.url, self.patience = _url(url), patience
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise refusal(f"The archive needs SQLite 3.30 or later, and this Python has {sqlite3.sqlite_version}.")
        self.last_failure: Trouble | None = None
        self._has_been_opened = False
        options: dict[str, Any] = {"connect_args": {"timeout": patience}}
        if not self.is_sqlite:
            wanted = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "client_encoding": "utf8"}
            options = {
                "pool_pre_ping": True,
                "connect_args": {name: value for name, value in wanted.items() if name not in self.url.query},
            }
        try:
            # The server's threads are what limits the connections.
            self.engine = create_engine(self.url, hide_parameters=True, pool_size=10, max_overflow=-1, **options)
        except ImportError:
            raise refusal("PostgreSQL needs the postgres extra: pip install '.[postgres]' in the checkout.") from None
        event.listen(self.engine, "connect", self._prepare_sqlite if self.is_sqlite else self._prepare_postgresql)
        self._writers = threading.Lock()

    @cached_property
    def path(self) -> Path:
        """Through any link, as SQLite follows it to place its log."""
        return Path(str(self.url.database)).resolve()

    def _prepare_sqlite(self, connection: sqlite3.Connection, record: object) -> None:
        if not self._has_been_opened and write_ahead.has_a_foreign_log(self.path):
            connection.close()
            raise Trouble("foreign_log")
        self._has_been_opened = True
        connection.isolation_level = None
        deadline = time.monotonic() + self.patience
        while True:
            try:
                connection.execute("PRAGMA journal_mode=WAL")
                break
            except sqlite3.OperationalError as error:
                # Switching to WAL ignores the busy timeout, so servers that start together must retry it.
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
        connection.execute("PRAGMA synchronous=FULL")
        # On macOS an ordinary sync leaves the data in the drive's cache.
        connection.execute("PRAGMA fullfsync=ON")

    def _prepare_postgresql(self, connection: Any, record: object) -> None:
        connection.execute(f"SET lock_timeout = '{self.patience}s'")
        connection.commit()

    @contextmanager
    def _transaction(self, begin: str | None) -> Iterator[Connection]:
        with troubles(), self.engine.begin() as connection:
            if begin:
                connection.exec_driver_sql(begin)
            yield connection

    def quick_read(self) -> AbstractContextManager[Connection]:
        """For reading with one statement."""
        return self._transaction(None)

    def snapshot(self) -> AbstractContextManager[Connection]:
        """For reading with several statements that must agree."""
        return self._transaction("BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")

    @contextmanager
    def locking(self) -> Iterator[Connection]:
        """A transaction that may write."""
        # SQLite makes a waiting writer poll, so the threads of one process queue here instead.
        if self.is_sqlite and not self._writers.acquire(timeout=self.patience):
            raise Trouble("busy")
        try:
            with self._transaction("BEGIN IMMEDIATE" if self.is_sqlite else None) as connection:
                yield connection
        finally:
            if self.is_sqlite:
                self._writers.release()

    def _set_the_file_apart(self) -> None:
        """From any copy that was made of it at rest, which would otherwise pass for the one that the log belongs to."""
        with self.locking() as connection, write_ahead.stamping(driver_of(connection), always=True):
            pass
        with self.quick_read() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        try:
            if self.is_sqlite and write_ahead.has_no_log(self.path):
                self._set_the_file_apart()
            with (
                self.locking() as connection,
                write_ahead.stamping(driver_of(connection)) if self.is_sqlite else nullcontext(),
            ):
                yield connection
        except Trouble as trouble:
            self.last_failure = trouble
            raise
        self.last_failure = None

    def lock(self, connection: Connection, number: int) -> None:
        """Keeps other writers who take this lock waiting until the transaction ends, as SQLite keeps them all."""
        if not self.is_sqlite:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({number})")

    def close(self) -> None:
        """Leaves all of a SQLite archive in its one file, even while a server has it open."""
        if self.is_sqlite and self._has_been_opened and self.path.exists():
            with suppress(Trouble), self.quick_read() as connection:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {_CLOSING_MILLISECONDS}")
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        self.engine.dispose()
