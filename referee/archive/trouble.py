"""Why the database did not do as it was asked."""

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
    "forbidden": N_("The referee lacks rights on the archive's database. Make its role the owner of that database."),
    "not_utf8": N_("The archive's database is not in UTF-8. Use one that was created with ENCODING 'UTF8'."),
}
# PostgreSQL's SQLSTATEs, and SQLite's primary result codes.
_CODES = {
    **dict.fromkeys(["55P03", "SQLITE_BUSY"], "busy"),
    **dict.fromkeys(["25006", "SQLITE_READONLY"], "read_only"),
    **dict.fromkeys(["53100", "SQLITE_FULL", "SQLITE_IOERR"], "full"),
    **dict.fromkeys(["42501", "3F000"], "forbidden"),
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
    except exc.DBAPIError as error:
        of_sqlite = "_".join(getattr(error.orig, "sqlite_errorname", "").split("_")[:2])
        if state := _CODES.get(getattr(error.orig, "sqlstate", None) or of_sqlite):
            raise Trouble(state) from error
        if type(error) is exc.DatabaseError or isinstance(error, exc.OperationalError | exc.InterfaceError):
            raise Trouble("away") from error
        raise
