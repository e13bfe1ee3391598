"""Reads the database into pages for an audit."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, func, select, type_coerce
from sqlalchemy.types import NullType

from referee.archive.audits.checks import Audit, Filed, Page, check_page, problem, well_formed
from referee.archive.audits.flags import note
from referee.archive.chain.entries import GENESIS, LINKS, WITH_BODIES, Checkpoint, Link, sha256, stored_link
from referee.archive.search.columns import Row
from referee.archive.storage.database import Database
from referee.archive.storage.schema import DERIVED, bodies, chain_head, entries, flags

PAGE_ENTRIES = 200
PAGE_BYTES = 4 * 1024 * 1024
_FILED = select(entries.c.seq, entries.c.match_id, entries.c.entry, entries.c.hash, bodies.c.salt, bodies.c.body)


def link_at(connection: Connection, seq: int) -> Checkpoint:
    """The last entry up to this place."""
    last = select(entries.c.seq, entries.c.entry).where(entries.c.seq <= seq).order_by(entries.c.seq.desc()).limit(1)
    row = connection.execute(last).first() if seq else None
    return Checkpoint(row.seq, sha256(str(row.entry).encode())) if row else Checkpoint(0, GENESIS)


def _within(table: Table, after: int, last: int | None) -> list[ColumnElement[bool]]:
    """The first page reaches down, and the last one up, to whatever rows were slipped in there."""
    return [*([table.c.seq > after] if after else []), *([] if last is None else [table.c.seq <= last])]


def last_of_page(connection: Connection, after: int) -> int | None:
    """None where the page reaches the end of the chain."""
    sizes = select(entries.c.seq, func.length(bodies.c.body)).select_from(WITH_BODIES).where(entries.c.seq > after)
    rows = connection.execute(sizes.order_by(entries.c.seq).limit(PAGE_ENTRIES + 1)).all()
    total = 0
    for count, (seq, size) in enumerate(rows[:-1], 1):
        total += size or 0
        if total >= PAGE_BYTES or count == PAGE_ENTRIES:
            return int(seq)
    return None


def _raw_rows(connection: Connection, table: Table, after: int, last: int | None) -> dict[int, list[Row]]:
    """Without conversion: a 2 in a boolean column would pass as true, and yet hide its row from a search."""
    raw = select(*(type_coerce(column, NullType()).label(column.name) for column in table.c))
    rows: dict[int, list[Row]] = {}
    for row in connection.execute(raw.where(*_within(table, after, last))).mappings():
        rows.setdefault(row["seq"], []).append(dict(row))
    return rows


def read_page(connection: Connection, after: int, last: int | None, with_rows: bool = True) -> Page:
    query = _FILED.select_from(WITH_BODIES).where(*_within(entries, after, last)).order_by(entries.c.seq)
    filed = [Filed(seq, match_id, stored_link(*link)) for seq, match_id, *link in connection.execute(query)]
    page = Page(link_at(connection, after), filed, _later_links(connection, filed))
    page.previous_owner = connection.scalar(select(entries.c.match_id).where(entries.c.seq == page.previous.size))
    if with_rows:
        page.rows = {table.name: _raw_rows(connection, table, after, last) for table in DERIVED}
    stray = set(connection.scalars(select(bodies.c.seq).where(*_within(bodies, after, last)))) - {f.seq for f in filed}
    page.problems = [problem("stray_rows", seq, detail="bodies") for seq in sorted(stray)]
    if last is None:
        page.head = stated_head(connection)
    return page


def chain_pages(connection: Connection) -> Iterator[Page]:
    """All of the chain within one transaction, without the derived rows."""
    after: int | None = 0
    while after is not None:
        last = last_of_page(connection, after)
        yield read_page(connection, after, last, with_rows=False)
        after = last


def stated_head(connection: Connection) -> Checkpoint:
    heads = connection.execute(select(chain_head.c.size, chain_head.c.hash)).all()
    return Checkpoint(*heads[0]) if len(heads) == 1 else Checkpoint(0, "?")


def _later_links(connection: Connection, filed: list[Filed]) -> dict[str, list[Link]]:
    """The entries of these matches besides the first. Most have none, so their places are looked up first."""
    first: dict[Any, int] = {each.match_id: each.seq for each in reversed(filed)}
    places = connection.execute(select(entries.c.match_id, entries.c.seq).where(entries.c.match_id.in_(first)))
    wanted = [seq for match_id, seq in places if seq > first[match_id]]
    later = defaultdict(list)
    for row in connection.execute(LINKS.where(entries.c.seq.in_(wanted)).order_by(entries.c.seq)) if wanted else ():
        if well_formed(link := stored_link(*row)):
            later[link.header["match_id"]].append(link)
    return dict(later)


def page_after(database: Database, after: int, checkpoint: Checkpoint | None = None) -> tuple[Page, int | None]:
    """A page, and the place that the next one follows."""
    with database.snapshot() as connection:
        last = last_of_page(connection, after)
        page = read_page(connection, after, last)
        if checkpoint is not None and link_at(connection, checkpoint.size) != checkpoint:
            page.problems.append(problem("checkpoint_mismatch", checkpoint.size, detail=checkpoint))
    return page, last


def all_pages(database: Database, checkpoint: Checkpoint | None = None) -> Iterator[Page]:
    page, last = page_after(database, 0, checkpoint)
    yield page
    while last is not None:
        page, last = page_after(database, last)
        yield page


def audit_page(database: Database, after: int, checkpoint: Checkpoint | None) -> tuple[Audit, int | None]:
    page, last = page_after(database, after, checkpoint)
    audit, found_at = check_page(page), flags.c.found_at
    note(database, audit.problems, *[found_at > after] * bool(after), *([] if last is None else [found_at <= last]))
    return audit, last
