"""What an organiser may append to a stored match."""

from typing import Any

from sqlalchemy import select, update

from referee.archive.access.keys import Caller
from referee.archive.audits.one_match import vouched_for
from referee.archive.chain.entries import Chain
from referee.archive.chain.record import Damaged, Record, fetch, has_kind, links_of, must_be_known
from referee.archive.search.columns import index
from referee.archive.storage.database import Database
from referee.archive.storage.schema import match_money, match_players, matches
from referee.language import _
from referee.problem import refusal
from referee.version import VERSION


def append(chain: Chain, record: Record, kind: str, caller: Caller, content: dict[str, Any]) -> Record:
    amended = Record([*record.links, chain.append(kind, record.id, caller.name, content)])
    index(chain.connection, amended.links)
    return amended


def _standing(record: Record) -> Record:
    if record.void:
        raise refusal(_("Match {id} is void already.", id=record.id), 409)
    return record


def accept(database: Database, match_id: str, caller: Caller, reason: str) -> Record:
    """A second time it appends nothing, so a retry is harmless."""
    vouched_for(database, match_id)
    with database.writing() as connection:
        chain, record = Chain(connection), _standing(fetch(connection, match_id))
        return record if record.accepted else append(chain, record, "accept", caller, {"reason": reason})


def rejudge(database: Database, match_id: str, caller: Caller, reason: str) -> Record:
    """A match's log and rules never change, so it is judged before the lock is taken."""
    record = _standing(vouched_for(database, match_id))
    content = {"reason": reason, "referee_version": VERSION, "report": record.rejudged()}
    with database.writing() as connection:
        return append(Chain(connection), _standing(fetch(connection, match_id)), "rejudge", caller, content)


def void(database: Database, match_id: str, caller: Caller, reason: str) -> Record | None:
    """None for a match that is too damaged to be read, which is voided all the same. A retry appends nothing."""
    with database.writing() as connection:
        chain, links = Chain(connection), links_of(connection, match_id)
        must_be_known(connection, match_id)
        try:
            if links:
                record = fetch(connection, match_id)
                return record if record.void else append(chain, record, "void", caller, {"reason": reason})
        except Damaged:
            pass
        if not has_kind(links, "void"):
            chain.append("void", match_id, caller.name, {"reason": reason})
        listed = matches.c.id == match_id
        connection.execute(update(matches).where(listed).values(void=True, verified=False))
        for seats in (match_players, match_money):
            its_own = seats.c.seq.in_(select(matches.c.seq).where(listed))
            connection.execute(update(seats).where(its_own).values(counts=False))
    return None
