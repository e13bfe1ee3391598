"""Checks a page of the archive. A page carries all that the check needs, so it can be sent to any process."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import Any

from referee.archive.chain import FORMAT, Checkpoint, Link, sha256
from referee.archive.columns import Row, derived_rows
from referee.archive.record import Record, essence
from referee.formats.json_log import load_log
from referee.judge import judge
from referee.language import N_, _, listed
from referee.problem import Problem
from referee.report import unworded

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
_HEADER_TYPES = {"seq": int, "format": int, "kind": str, "match_id": str, "body_hash": str, "previous_hash": str}


@dataclass(slots=True)
class Filed:
    """A link, with the place and match under which it was found."""

    seq: int
    match_id: str | None
    link: Link


@dataclass
class Page:
    """`previous` is the entry before the page. `later` holds each of its matches' entries after the first.

    `rows` are the derived rows by table and `seq`, and None for an export. `head` is set on the last page.
    """

    previous: Checkpoint
    entries: list[Filed]
    later: dict[str, list[Link]] = field(default_factory=dict)
    rows: dict[str, dict[int, list[Row]]] | None = None
    head: Checkpoint | None = None
    problems: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class Audit:
    """`checked` counts matches, and `entries` the entries of every kind."""

    checked: int = 0
    entries: int = 0
    problems: list[dict[str, Any]] = field(default_factory=list)
    changed_rulings: list[dict[str, Any]] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        problems = [found | {"message": _(_MESSAGES[found["code"]], **found)} for found in self.problems]
        changed = [
            found | {"message": _("Today's referee rules differently on: {parts}.", parts=listed(found["differences"]))}
            for found in self.changed_rulings
        ]
        return {"ok": not problems, "problems": problems, "changed_rulings": changed}


def problem(code: str, seq: int, match_id: object = None, detail: object = None) -> dict[str, Any]:
    named = None if match_id is None else str(match_id)
    return {"code": code, "seq": seq, "id": named, "detail": None if detail is None else str(detail)}


def well_formed(link: Link) -> bool:
    try:
        return all(type(link.header[key]) is kind for key, kind in _HEADER_TYPES.items())
    except (ValueError, KeyError, TypeError):
        return False


def link_faults(filed: Filed, previous: Checkpoint) -> Iterator[dict[str, Any]]:
    seq, link = filed.seq, filed.link
    match_id = link.header["match_id"] if well_formed(link) and link.entry_intact() else filed.match_id
    if seq > previous.size + 1:
        yield problem("entries_missing", previous.size + 1, detail=seq - 1)
    if not (well_formed(link) and link.entry_intact()):
        yield problem("entry_changed", seq, match_id)
        return
    if link.header["seq"] != seq or match_id != filed.match_id or seq <= previous.size:
        yield problem("entry_misplaced", seq, match_id)
    elif seq == previous.size + 1 and link.header["previous_hash"] != previous.hash:
        yield problem("chain_broken", seq, match_id)
    if not link.body_intact():
        yield problem("body_changed", seq, match_id)
    if link.header["format"] > FORMAT:
        yield problem("unknown_format", seq, match_id)


def _place_of(row: Row) -> tuple[str, str]:
    """As text, since an altered row may hold anything."""
    return str(row.get("seat")), str(row.get("code"))


def _differences(derived: dict[str, list[Row]], found: dict[str, list[Row]]) -> Iterator[str]:
    for table, rows in derived.items():
        stored = sorted(found[table], key=_place_of)
        if len(rows) != len(stored):
            yield table
        else:
            pairs = zip(sorted(rows, key=_place_of), stored, strict=True)
            yield from dict.fromkeys(f"{table}.{key}" for row, other in pairs for key in row if row[key] != other[key])


def _check_match(audit: Audit, filed: Filed, page: Page, found: dict[str, list[Row]]) -> None:
    later = page.later.get(filed.link.header["match_id"], [])
    try:
        record = Record([filed.link, *(link for link in later if link.entry_intact() and link.body_intact())])
        derived, stored = derived_rows(record), essence(record.report)
    except (ValueError, KeyError, TypeError, AttributeError):
        # Only a forger who mended the hashes gets here.
        audit.problems.append(problem("body_changed", filed.seq, filed.match_id))
        return
    if page.rows is not None and (changed := ", ".join(_differences(derived, found))):
        audit.problems.append(problem("columns_changed", filed.seq, record.id, changed))
    try:
        fresh = essence(unworded(judge(load_log(record.log), record.rules)))
    except Problem:
        fresh = {}
    if differences := [part for part in stored if stored[part] != fresh.get(part)]:
        audit.changed_rulings.append({"id": record.id, "seq": record.seq, "differences": differences})


def check_page(page: Page) -> Audit:
    audit, previous = Audit(entries=len(page.entries), problems=list(page.problems)), page.previous
    unclaimed = {table: dict(rows) for table, rows in (page.rows or {}).items()}
    for filed in page.entries:
        faults = list(link_faults(filed, previous))
        audit.problems += faults
        previous = Checkpoint(filed.seq, sha256(filed.link.entry.encode()))
        readable = not any(fault["code"] in ("entry_changed", "body_changed", "unknown_format") for fault in faults)
        if not readable or filed.link.header["kind"] == "store":
            found = {table: rows.pop(filed.seq, []) for table, rows in unclaimed.items()}
            audit.checked += 1
            if readable:
                _check_match(audit, filed, page, found)
    for seq in sorted({seq for rows in unclaimed.values() for seq in rows}, key=str):
        match_id = unclaimed["matches"].get(seq, [{}])[0].get("id")
        audit.problems.append(
            problem("stray_rows", seq, match_id, ", ".join(t for t in unclaimed if seq in unclaimed[t]))
        )
    if page.head is not None and page.head != previous:
        audit.problems.append(problem("head_mismatch", previous.size, detail=page.head))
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
