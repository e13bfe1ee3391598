"""Whether a match could be stored now."""

import os
import time
from concurrent.futures import Future, ThreadPoolExecutor

from sqlalchemy import Connection

from referee.archive.chain.entries import Chain
from referee.archive.storage import write_ahead
from referee.archive.storage.database import Database, driver_of
from referee.archive.storage.trouble import Trouble

_WAIT_SECONDS, _REMEMBERED_SECONDS = 1.5, 60
# Taking the lock does not show these. Only a real write does.
_UNSEEN = ("full", "forbidden")


class Health:
    """One probe runs at a time, in a thread of its own, so that a frozen database cannot hold up the answer."""

    def __init__(self, database: Database) -> None:
        self._database, self._thread = database, ThreadPoolExecutor(1)
        self._probe: Future[str] | None = None
        self._began = 0.0

    def _take_the_lock(self) -> str:
        try:
            with self._database.locking() as connection:
                Chain(connection)
                if self._database.is_sqlite:
                    self._try_the_files(connection)
        except Trouble as trouble:
            return trouble.state
        failure = self._database.last_failure
        if failure and failure.state in _UNSEEN and time.monotonic() - failure.met_at < _REMEMBERED_SECONDS:
            return failure.state
        return "ok"

    def _try_the_files(self, connection: Connection) -> None:
        """SQLite hands out its lock on files that it cannot write, and needs their folder to start a log."""
        write_ahead.stamp(driver_of(connection))
        connection.rollback()
        if not os.access(self._database.path.parent, os.W_OK):
            raise Trouble("read_only")

    def state(self) -> str:
        if self._probe is None or self._probe.done():
            self._began, self._probe = time.monotonic(), self._thread.submit(self._take_the_lock)
        try:
            return self._probe.result(max(0, self._began + _WAIT_SECONDS - time.monotonic()))
        except TimeoutError:
            return "busy"
