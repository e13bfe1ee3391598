"""What audits have found damaged. A flagged match is marked in lists and left out of standings, until one passes it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from referee.archive.storage.database import Database
from referee.archive.storage.schema import entries, flags, searchable
from referee.archive.storage.trouble import Trouble

FLAGGED = select(flags.c.seq)
_LOCK = 0x666C616773
_LARGEST = 2**63


def _flags_for(connection: Connection, problems: Iterable[dict[str, Any]]) -> dict[tuple[int, int], str | None]:
    """By the place where each problem was found, and a place that it taints."""
    found = {}
    for problem in problems:
        at, match_id = problem["seq"], problem["id"] and searchable(problem["id"])
        if type(at) is int and abs(at) < _LARGEST and (match_id or problem["code"] == "stray_rows"):
            own = connection.scalars(select(entries.c.seq).where(entries.c.match_id == match_id))
            for seq in {at - (problem["code"] == "chain_broken"), *own}:
                found[at, seq] = match_id
    return found


def replace_flags(connection: Connection, problems: Iterable[dict[str, Any]], *audited: ColumnElement[bool]) -> None:
    connection.execute(delete(flags).where(*audited))
    for (at, seq), match_id in _flags_for(connection, problems).items():
        connection.execute(delete(flags).where(flags.c.found_at == at, flags.c.seq == seq))
        connection.execute(insert(flags).values(found_at=at, seq=seq, match_id=match_id))


def note(database: Database, problems: list[dict[str, Any]], *audited: ColumnElement[bool]) -> None:
    """An audit must still be possible where nothing can be written."""
    with suppress(Trouble):
        with database.quick_read() as connection:
            noted = {(at, seq): match_id for at, seq, match_id in connection.execute(select(flags).where(*audited))}
            if noted == _flags_for(connection, problems):
                return
        with database.writing() as connection:
            database.lock(connection, _LOCK)
            replace_flags(connection, problems, *audited)
