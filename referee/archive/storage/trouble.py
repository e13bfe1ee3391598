"""Why the database did not do as it was asked."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from referee.language import N_, _
from referee.problem import Cause, Problem

STATES = {
    "away": N_("The archive's database cannot be reached. Try again shortly; checking a log still works."),
    "busy": N_("The archive's database is locked by something else. Try again shortly."),
    "read_only": N_("The archive's database is read-only, so nothing can be stored."),
    "full": N_("The disk of the archive's database is full or failing, so nothing can be stored."),
    "forbidden": N_(
        "The referee lacks rights on the archive's database. Make its role the owner of it and its tables."
    ),
    "held_back": N_(
        "A transaction that is still open on the PostgreSQL server, in any of its databases, or a replica, keeps "
        "deleted rows on disk. End it."
    ),
    "damaged": N_("The archive's database is damaged. Keep its files, and go back to a backup."),
    "foreign_log": N_(
        "The files beside the archive that end in -wal and -shm belong to another copy of it, and have not been "
        "applied. If you have put a backup in its place, stop the servers and move those two files away."
    ),
    "not_utf8": N_("The archive's database is not in UTF-8. Use one that was created with ENCODING 'UTF8'."),
}
# PostgreSQL's SQLSTATEs, and SQLite's primary result codes.
_CODES = {
    **dict.fromkeys(["55P03", "SQLITE_BUSY"], "busy"),
    **dict.fromkeys(["25006", "SQLITE_READONLY"], "read_only"),
    **dict.fromkeys(["53100", "SQLITE_FULL", "SQLITE_IOERR"], "full"),
    **dict.fromkeys(["42501", "3F000"], "forbidden"),
    **dict.fromkeys(["XX001", "XX002", "42P01", "SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"], "damaged"),
    "22P05": "not_utf8",
}


class Trouble(Problem):
    def __init__(self, state: str) -> None:
        super().__init__([Cause(_(STATES[state]), "")], 503)
        self.state, self.met_at = state, time.monotonic()


@contextmanager
def troubles() -> Iterator[None]:
    """Any other error of the database is a fault of ours, and is left as it is."""
    try:
        yield
    except (exc.DBAPIError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        of_sqlite = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
        if state := _CODES.get(getattr(cause, "sqlstate", None) or of_sqlite):
            raise Trouble(state) from error
        if type(error) is exc.DatabaseError or isinstance(
            error, exc.OperationalError | exc.InterfaceError | sqlite3.OperationalError
        ):
            raise Trouble("away") from error
        raise
