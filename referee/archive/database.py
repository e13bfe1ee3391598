"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.resources import files
from typing import Any

import platformdirs
from sqlalchemy import URL, Connection, create_engine, event, exc, make_url

from referee.language import _
from referee.problem import Problem, refusal

_WAIT_SECONDS = 30
_MIGRATION_LOCK = 0x7469656E6C656E


def _url(setting: str) -> URL:
    if not setting:
        folder = platformdirs.user_data_path("tienlen-referee", appauthor=False, ensure_exists=True)
        return URL.create("sqlite", database=str(folder / "archive.db"))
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


def _prepare_sqlite(connection: sqlite3.Connection, record: object) -> None:
    connection.isolation_level = None
    deadline = time.monotonic() + _WAIT_SECONDS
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


class Database:
    def __init__(self, url: str = "") -> None:
        self.url = _url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        options: dict[str, Any] = {"connect_args": {"timeout": _WAIT_SECONDS}}
        if not self.is_sqlite:
            timeouts = {"connect_timeout": 3, "tcp_user_timeout": 10_000}
            options = {
                "pool_pre_ping": True,
                "connect_args": {k: v for k, v in timeouts.items() if k not in self.url.query},
            }
        try:
            self.engine = create_engine(self.url, hide_parameters=True, **options)
        except ImportError:
            raise refusal("PostgreSQL needs the postgres extra: pip install '.[postgres]' in the checkout.") from None
        if self.is_sqlite:
            event.listen(self.engine, "connect", _prepare_sqlite)
        # SQLite makes a waiting writer poll, so the threads of one process queue here instead.
        self._writers: AbstractContextManager[object] = threading.Lock() if self.is_sqlite else nullcontext()

    @contextmanager
    def _transaction(self, begin: str | None) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                if begin:
                    connection.exec_driver_sql(begin)
                yield connection
        except (exc.OperationalError, exc.InterfaceError, exc.TimeoutError) as error:
            raise away() from error
        except exc.DatabaseError as error:
            if type(error) is exc.DatabaseError:
                raise away() from error
            raise

    def glance(self) -> AbstractContextManager[Connection]:
        """For reading with one statement."""
        return self._transaction(None)

    def snapshot(self) -> AbstractContextManager[Connection]:
        """For reading with several statements that must agree."""
        return self._transaction("BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._writers, self._transaction("BEGIN IMMEDIATE" if self.is_sqlite else None) as connection:
            yield connection

    def lock(self, connection: Connection, number: int) -> None:
        """Keeps other writers who take this lock waiting until the transaction ends, as SQLite keeps them all."""
        if not self.is_sqlite:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({number})")

    def migrate(self) -> None:
        """Create the tables or bring them up to date. Safe to call from several processes at once."""
        from alembic import command, config, runtime, script, util

        settings = config.Config()
        settings.set_main_option("script_location", str(files("referee.migrations")).replace("%", "%%"))
        with self.glance() as connection:
            current = runtime.migration.MigrationContext.configure(connection).get_current_revision()
        if current == script.ScriptDirectory.from_config(settings).get_current_head():
            return
        with self.writing() as connection:
            self.lock(connection, _MIGRATION_LOCK)
            settings.attributes["connection"] = connection
            try:
                command.upgrade(settings, "head")
            except util.CommandError:
                raise refusal(
                    f"The database is at version {current}, from a newer release. Upgrade the referee."
                ) from None

    def close(self) -> None:
        self.engine.dispose()


def away() -> Problem:
    return refusal(_("The archive's database cannot be reached. Try again shortly; checking a log still works."), 503)
