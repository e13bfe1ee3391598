"""Derives the rows of search and standings from the chain anew."""

from collections.abc import Callable

from sqlalchemy import delete

from referee.archive.audits.checks import Audit, Filed, Page, chain_faults, well_formed
from referee.archive.audits.flags import replace_flags
from referee.archive.audits.pages import chain_pages
from referee.archive.chain.entries import Chain
from referee.archive.chain.record import MALFORMED, has_kind
from referee.archive.search.columns import Rows, add_rows, derived_rows, unreadable_rows
from referee.archive.storage.schema import DERIVED


def _rows(filed: Filed, page: Page) -> Rows:
    link = filed.link
    if not well_formed(link) or link.header["seq"] != filed.seq or not filed.opens() or page.has_erased(filed):
        return {}
    links = page.sound_links(filed)
    try:
        if link.intact():
            return derived_rows(links)
    except MALFORMED:
        pass
    return unreadable_rows(link, has_kind(links, "void")) if link.header["kind"] == "store" else {}


def rebuild(chain: Chain, advance: Callable[[int], None] = lambda entries: None) -> Audit:
    """The damage to the chain itself, which no rebuilding mends. What it touches is flagged."""
    connection, audit = chain.connection, Audit()
    for table in DERIVED:
        connection.execute(delete(table))
    for page in chain_pages(connection):
        rows = [_rows(filed, page) for filed in page.entries]
        add_rows(connection, *rows)
        audit.problems += chain_faults(page)
        audit.checked += sum(len(each.get("matches", ())) for each in rows)
        advance(len(page.entries))
    replace_flags(connection, audit.problems)
    return audit
