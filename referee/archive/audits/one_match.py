"""Audits one match, and tells damage to it from damage elsewhere in the chain."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, exists, func, select

from referee.archive.audits.checks import Audit, Fault, check_page, problem
from referee.archive.audits.flags import note
from referee.archive.audits.pages import link_at, read_page, stated_head
from referee.archive.chain.entries import sha256
from referee.archive.chain.record import Damaged, Record, fetch, must_be_known
from referee.archive.storage.database import Database
from referee.archive.storage.schema import entries, flags, matches
from referee.language import _

_MOST_GAPS = 10
_NEXT = entries.alias("next")


@dataclass
class MatchAudit(Audit):
    """`damage` is to the `record` itself; or to the chain `after` it, where it may have lost an entry, or `before`."""

    damage: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | ({"damage": self.damage} if self.damage else {})


def gaps(connection: Connection) -> list[Fault]:
    """What is missing from the chain, the latest first. Counting its entries shows whether there is any."""
    stated, count = stated_head(connection), connection.scalar(select(func.count()).select_from(entries))
    last = connection.scalar(select(func.max(entries.c.seq))) or 0
    found = [] if stated.size == last else [problem("head_mismatch", last, detail=stated)]
    if count != last:
        after_a_gap = ~exists().where(entries.c.seq == _NEXT.c.seq - 1)
        resumes = select(_NEXT.c.seq).where(_NEXT.c.seq > 1, after_a_gap).order_by(_NEXT.c.seq.desc()).limit(_MOST_GAPS)
        for seq in connection.scalars(resumes).all():
            found.append(problem("entries_missing", link_at(connection, seq - 1).size + 1, detail=seq - 1))
    return found


def _audit_entry(connection: Connection, seq: int, match_id: str, replay: bool) -> Audit:
    page = read_page(connection, seq - 1, seq)
    following = connection.execute(select(entries.c.entry, entries.c.hash).where(entries.c.seq == seq + 1)).first()
    if following is None:
        page.head = stated if (stated := stated_head(connection)).size == seq else None
    elif link_at(connection, seq).hash not in str(following.entry):
        is_intact = sha256(str(following.entry).encode()) == following.hash
        page.problems.append(
            problem("chain_broken", seq + 1, match_id) if is_intact else problem("entry_changed", seq + 1)
        )
    return check_page(page, replay)


def audit_match(database: Database, match_id: str, replay: bool = True) -> MatchAudit:
    """Checks each of a match's entries, their links to the entries on both sides, and that the chain lacks none."""
    with database.snapshot() as connection:
        must_be_known(connection, match_id)
        places = set(connection.scalars(select(entries.c.seq).where(entries.c.match_id == match_id)))
        first: int = min(places, default=0)
        # An audit of the whole may have found one of its entries filed under another match.
        misfiled = set(connection.scalars(select(flags.c.seq).where(flags.c.match_id == match_id))) - places
        audits = [_audit_entry(connection, seq, match_id, replay) for seq in sorted(places | misfiled)]
        problems = [found for audit in audits for found in audit.problems if found["code"] != "entries_missing"]
        if not any(audit.checked for audit in audits):
            # The entry that stored it is gone or misfiled, unless it is erased.
            listed_at = connection.scalar(select(matches.c.seq).where(matches.c.id == match_id))
            if listed_at is not None or not _opens(connection, first):
                problems.append(problem("entry_misplaced", listed_at or first, match_id))
        missing = gaps(connection)
    own = [
        found
        for found in problems
        if found["id"] == match_id or (found["seq"] in places and found["code"] != "chain_broken")
    ]
    elsewhere: list[Fault] = [found | {"id": None} for found in problems if found not in own] + missing
    note(database, own, flags.c.match_id == match_id)
    is_after = any(found["code"] == "head_mismatch" or found["seq"] > first for found in elsewhere)
    return MatchAudit(
        problems=own + elsewhere,
        changed_rulings=[found for audit in audits for found in audit.changed_rulings],
        damage="record" if own else "after" if is_after else "before" if elsewhere else None,
    )


def vouched_for(database: Database, match_id: str, with_all_before: bool = False) -> Record:
    """For whatever shows a match as good, adds to it or signs it. A receipt speaks for all before it too."""
    with database.quick_read() as connection:
        record = fetch(connection, match_id)
    damage = audit_match(database, match_id, replay=False).damage
    if damage == "record":
        raise Damaged
    if damage == "after" or (damage and with_all_before):
        raise Damaged(_("This record cannot be vouched for, since the archive is damaged elsewhere."))
    return record


def _opens(connection: Connection, seq: int) -> bool:
    return '"kind":"store"' in str(connection.scalar(select(entries.c.entry).where(entries.c.seq == seq)))
