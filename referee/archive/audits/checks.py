"""Checks a page of the archive. A page carries all that the check needs, so it can be sent to any process."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import Any

from referee.archive.chain.entries import FORMAT, Checkpoint, Link, sha256
from referee.archive.chain.record import MALFORMED, OPENING_KINDS, Record, has_kind, lasting_parts
from referee.archive.search.columns import Row, Rows, derived_rows
from referee.language import N_, _, listed
from referee.problem import Problem
from referee.report.whole import unworded

_MESSAGES = {
    "entry_changed": N_("Entry {seq} no longer has the hash that was stored with it."),
    "body_changed": N_("The contents of entry {seq} have been changed or removed."),
    "entry_misplaced": N_("Entry {seq} was written for another place in the chain or for another match."),
    "entries_missing": N_("Entries are missing from the chain, from {seq} to {detail}."),
    "chain_broken": N_("Entry {seq} does not follow from the entry before it."),
    "unknown_format": N_("Entry {seq} was written by a newer release, and this one cannot check it."),
    "columns_changed": N_("What search and standings hold for entry {seq} differs from the record: {detail}."),
    "stray_rows": N_("There are rows for entry {seq} in {detail}, but no such match was stored there."),
    "head_mismatch": N_("The chain should end at {detail}, but its last entry is {seq}, or has another hash."),
    "checkpoint_mismatch": N_("The chain does not pass through checkpoint {detail}: it was cut short or rewritten."),
    "unreadable_line": N_("Line {detail} of the export cannot be read."),
}
Fault = dict[str, Any]
_UNREADABLE = ("entry_changed", "body_changed", "unknown_format")
_HEADER_TYPES = {"seq": int, "format": int, "kind": str, "match_id": str, "body_hash": str, "previous_hash": str}


@dataclass(slots=True)
class Filed:
    """A link, with the place and match under which it was found."""

    seq: int
    match_id: str | None
    link: Link

    def owner(self) -> str | None:
        return (
            str(self.link.header["match_id"]) if well_formed(self.link) and self.link.entry_intact() else self.match_id
        )

    def opens(self) -> bool:
        return self.link.header["kind"] in OPENING_KINDS


@dataclass
class Page:
    """`previous` is the entry before the page, and `previous_owner` its match.

    `later` holds each of its matches' entries after the first. `rows` are the derived rows by table and `seq`, and None
    for an export. `head` is set on the last page.
    """

    previous: Checkpoint
    entries: list[Filed]
    later: dict[str, list[Link]] = field(default_factory=dict)
    rows: dict[str, dict[int, list[Row]]] | None = None
    head: Checkpoint | None = None
    problems: list[Fault] = field(default_factory=list)
    previous_owner: str | None = None

    def sound_links(self, filed: Filed) -> list[Link]:
        """This entry, and those of its match's later ones that are intact."""
        later = self.later.get(filed.owner() or "", [])
        return [filed.link, *(link for link in later if link.intact() and link.header["seq"] > filed.seq)]

    def has_erased(self, filed: Filed) -> bool:
        return has_kind(self.sound_links(filed)[1:], "erase")


@dataclass
class Audit:
    """`checked` counts matches, and `entries` the entries of every kind."""

    checked: int = 0
    entries: int = 0
    problems: list[Fault] = field(default_factory=list)
    changed_rulings: list[dict[str, Any]] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        problems = [found | {"message": fault_message(found)} for found in self.problems]
        changed = [
            found | {"message": _("Today's referee rules differently on: {parts}.", parts=listed(found["differences"]))}
            for found in self.changed_rulings
        ]
        return {"ok": not problems, "problems": problems, "changed_rulings": changed}


def problem(code: str, seq: int, match_id: object = None, detail: object = None) -> Fault:
    named = None if match_id is None else str(match_id)
    return {"code": code, "seq": seq, "id": named, "detail": None if detail is None else str(detail)}


def fault_message(fault: Fault) -> str:
    return _(_MESSAGES[fault["code"]], **fault)


def well_formed(link: Link) -> bool:
    try:
        return all(type(link.header[key]) is kind for key, kind in _HEADER_TYPES.items())
    except (ValueError, KeyError, TypeError):
        return False


def link_faults(filed: Filed, previous: Checkpoint, vouched_for: str | None, erased: bool) -> Iterator[Fault]:
    """An entry vouches for the one before, so a broken link is laid to that one's match."""
    seq, link, match_id = filed.seq, filed.link, filed.owner()
    if seq > previous.size + 1:
        yield problem("entries_missing", previous.size + 1, detail=seq - 1)
    if not (well_formed(link) and link.entry_intact()):
        yield problem("entry_changed", seq, match_id)
        return
    if link.header["seq"] != seq or match_id != filed.match_id or seq <= previous.size:
        yield problem("entry_misplaced", seq, match_id)
    elif seq == previous.size + 1 and link.header["previous_hash"] != previous.hash:
        yield problem("chain_broken", seq, vouched_for or match_id)
    if (link.has_body or not erased) and not link.body_intact():
        yield problem("body_changed", seq, match_id)
    if link.header["format"] > FORMAT:
        yield problem("unknown_format", seq, match_id)


def chain_faults(page: Page) -> Iterator[Fault]:
    previous, owner = page.previous, page.previous_owner
    for filed in page.entries:
        yield from link_faults(filed, previous, owner, not filed.link.has_body and page.has_erased(filed))
        previous, owner = Checkpoint(filed.seq, sha256(filed.link.entry.encode())), filed.owner()
    if page.head is not None and page.head != previous:
        yield problem("head_mismatch", previous.size, owner if page.head.size == previous.size else None, page.head)


def _place_of(row: Row) -> tuple[str, str]:
    """As text, since an altered row may hold anything."""
    return str(row.get("seat")), str(row.get("code"))


def _differences(derived: Rows, found: Rows) -> Iterator[str]:
    for table, rows in derived.items():
        stored = sorted(found[table], key=_place_of)
        if len(rows) != len(stored):
            yield table
        else:
            pairs = zip(sorted(rows, key=_place_of), stored, strict=True)
            yield from dict.fromkeys(f"{table}.{key}" for row, other in pairs for key in row if row[key] != other[key])


def _changed_parts(record: Record) -> list[str]:
    stored = lasting_parts(record.report)
    try:
        fresh = lasting_parts(unworded(record.submission().report()))
    except Problem:
        fresh = {}
    return [part for part in stored if stored[part] != fresh.get(part)]


def _check_rows_and_ruling(audit: Audit, filed: Filed, page: Page, found: Rows, replay: bool) -> None:
    links, match_id = page.sound_links(filed), filed.owner()
    try:
        derived = derived_rows(links)
        differences = _changed_parts(Record(links)) if replay and derived["matches"] else []
    except MALFORMED:
        audit.problems.append(problem("body_changed", filed.seq, match_id))
        return
    if page.rows is not None and (changed := ", ".join(_differences(derived, found))):
        audit.problems.append(problem("columns_changed", filed.seq, match_id, changed))
    if differences:
        audit.changed_rulings.append({"id": match_id, "seq": filed.seq, "differences": differences})


def check_page(page: Page, replay: bool = True) -> Audit:
    audit = Audit(entries=len(page.entries), problems=[*page.problems, *chain_faults(page)])
    unreadable = {fault["seq"] for fault in audit.problems if fault["code"] in _UNREADABLE}
    unclaimed = {table: dict(rows) for table, rows in (page.rows or {}).items()}
    for filed in page.entries:
        if filed.seq in unreadable or (filed.opens() and not page.has_erased(filed)):
            found = {table: rows.pop(filed.seq, []) for table, rows in unclaimed.items()}
            audit.checked += not well_formed(filed.link) or filed.link.header["kind"] == "store"
            if filed.seq not in unreadable:
                _check_rows_and_ruling(audit, filed, page, found, replay)
    for seq in sorted({seq for rows in unclaimed.values() for seq in rows}, key=str):
        match_id = unclaimed["matches"].get(seq, [{}])[0].get("id")
        audit.problems.append(
            problem("stray_rows", seq, match_id, ", ".join(t for t in unclaimed if seq in unclaimed[t]))
        )
    return audit


def check_pages(pages: Iterable[Page], executor: Executor | None, at_once: int) -> Iterator[Audit]:
    """In order, reading no further ahead than the executor can use."""
    if executor is None:
        yield from map(check_page, pages)
        return
    pending: deque[Future[Audit]] = deque()
    for page in pages:
        pending.append(executor.submit(check_page, page))
        if len(pending) > at_once:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
