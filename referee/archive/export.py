"""The archive as NDJSON: a heading with the checkpoint, then the saved rulesets, then every entry in order.

A backup is an export with more lines at its end.
"""

import base64
import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

import msgspec
from sqlalchemy import Connection

from referee.archive.audits.checks import Fault, Filed, Page, chain_faults, problem, well_formed
from referee.archive.audits.pages import PAGE_BYTES, PAGE_ENTRIES, chain_pages, stated_head
from referee.archive.chain import house_rules
from referee.archive.chain.entries import FORMAT, GENESIS, Checkpoint, Link, sha256, stored_link
from referee.archive.chain.record import MALFORMED
from referee.formats.json_text import json_line
from referee.formats.rulesets import read_ruleset
from referee.problem import Cause, Problem, refusal

_LONGEST_LINE = 64 * 1024 * 1024
_EMPTY = Checkpoint(0, GENESIS)
_BESIDE_THE_CHAIN = ("ruleset", "row", "signing_keys", "end")


class Heading(NamedTuple):
    checkpoint: Checkpoint
    is_a_backup: bool


def _entry_line(link: Link) -> str:
    try:
        body = {"body": link.body.decode()}
    except UnicodeDecodeError:
        body = {"body_base64": base64.b64encode(link.body).decode()}
    return json_line({"type": "entry", "entry": link.entry, "hash": link.hash, "salt": link.salt.hex(), **body})


def export_lines(connection: Connection, faults: list[Fault], kind: str = "export") -> Iterator[str]:
    """From a snapshot. Whatever would keep them from being restored is added to `faults`."""
    yield json_line({"type": kind, "format": FORMAT, "checkpoint": str(stated_head(connection))})
    for name, rules in house_rules.saved(connection).items():
        yield json_line({"type": "ruleset", "name": name, "options": rules.options})
    for page in chain_pages(connection):
        faults += chain_faults(page)
        yield from (_entry_line(filed.link) for filed in page.entries)


def read_item(line: bytes) -> Link | dict[str, Any] | None:
    """An entry, or something that stands beside the chain; None for a line that is neither."""
    try:
        item: dict[str, Any] = msgspec.json.decode(line)
        if item["type"] == "ruleset":
            read_ruleset(dict(item["options"]))
            return item | {"name": str(item["name"])}
        if item["type"] in _BESIDE_THE_CHAIN:
            return item
        body = item["body"].encode() if "body" in item else base64.b64decode(item["body_base64"], validate=True)
        return stored_link(item["entry"], item["hash"], bytes.fromhex(item["salt"]), body)
    except MALFORMED:
        return None


def is_an_export(file: IO[bytes]) -> bool:
    """By its first bytes, in UTF-8 or 16. Reading an export says what else is wrong with it."""
    if not file.seekable():
        return True
    opening = file.read(200).replace(b"\0", b"")
    file.seek(0)
    return bool(re.search(rb'"type": ?"(?:export|backup|entry)"|"checkpoint":', opening))


def read_heading(file: IO[bytes]) -> Heading:
    first = file.readline(_LONGEST_LINE)
    if first.startswith(codecs.BOM_UTF16_LE):
        message = "This export was saved with PowerShell's >, which garbles it. Make it again with --output FILE."
        raise Problem([Cause(message, line=1)])
    try:
        heading = msgspec.json.decode(first.removeprefix(codecs.BOM_UTF8))
        checkpoint, newer = Checkpoint.read(heading["checkpoint"]), heading["format"] > FORMAT
    except MALFORMED:
        raise Problem(
            [Cause("This is not an export: it lacks the heading that `referee export` writes.", line=1)]
        ) from None
    if newer:
        raise Problem([Cause("This export is from a newer release. Upgrade the referee.", line=1)])
    return Heading(checkpoint, heading.get("type") == "backup")


def numbered_lines(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    numbered = enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 2)
    return ((number, line) for number, line in numbered if line.strip())


def as_filed(link: Link, previous: Checkpoint) -> Filed:
    if not well_formed(link):
        return Filed(previous.size + 1, None, link)
    return Filed(link.header["seq"] if link.entry_intact() else previous.size + 1, link.header["match_id"], link)


def _amendments(file: IO[bytes]) -> dict[str, list[int]]:
    """Where the entries stand in the file that rejudge or erase each match."""
    offsets = defaultdict(list)
    for _, line in numbered_lines(file):
        link = read_item(line) if b"rejudge" in line or b"erase" in line else None
        if isinstance(link, Link) and well_formed(link) and link.header["kind"] in ("rejudge", "erase"):
            offsets[link.header["match_id"]].append(file.tell() - len(line))
    return offsets


def _link_at(file: IO[bytes], offset: int) -> Link:
    resume = file.tell()
    file.seek(offset)
    link = read_item(file.readline(_LONGEST_LINE))
    file.seek(resume)
    assert isinstance(link, Link)
    return link


def export_pages(file: IO[bytes], checkpoint: Checkpoint | None = None) -> tuple[int, Iterator[Page]]:
    """The number of entries that an export should hold, and its pages."""
    if not file.seekable():
        raise refusal("An export is read twice, so it must be a file and not a pipe.")
    expected = read_heading(file).checkpoint
    return expected.size, _pages(file, expected, checkpoint)


def _pages(file: IO[bytes], expected: Checkpoint, checkpoint: Checkpoint | None) -> Iterator[Page]:
    start = file.tell()
    amended = _amendments(file)
    file.seek(start)
    page, size, previous = Page(_EMPTY, []), 0, _EMPTY
    passed = checkpoint in (None, _EMPTY)
    for number, line in numbered_lines(file):
        item = read_item(line)
        if item is None:
            page.problems.append(problem("unreadable_line", previous.size + 1, detail=number))
        elif isinstance(item, Link):
            filed = as_filed(item, previous)
            page.entries.append(filed)
            if filed.match_id in amended:
                page.later[filed.match_id] = [_link_at(file, offset) for offset in amended[filed.match_id]]
            previous, size = Checkpoint(filed.seq, sha256(item.entry.encode())), size + len(line)
            passed |= previous == checkpoint
        if size >= PAGE_BYTES or len(page.entries) + len(page.problems) >= PAGE_ENTRIES:
            yield page
            page, size = Page(previous, [], previous_owner=page.entries[-1].owner() if page.entries else None), 0
    page.head = expected
    if checkpoint and not passed:
        page.problems.append(problem("checkpoint_mismatch", checkpoint.size, detail=checkpoint))
    yield page
