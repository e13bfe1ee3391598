"""The archive as NDJSON: a heading with the checkpoint, then the saved rulesets, then every entry in order."""

import base64
import codecs
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import IO, Any

import orjson

from referee.archive import house_rules
from referee.archive.audit import Filed, Page, fault_message, link_faults, problem, well_formed
from referee.archive.audit_pages import PAGE_BYTES, PAGE_ENTRIES
from referee.archive.chain import FORMAT, GENESIS, LINKS, Chain, Checkpoint, Link, head, sha256, stored_link
from referee.archive.database import Database
from referee.archive.rebuild import rebuild
from referee.archive.record import MALFORMED
from referee.archive.schema import entries
from referee.formats.json_text import json_line
from referee.formats.rulesets import read_ruleset
from referee.problem import Cause, Problem, refusal

_LONGEST_LINE = 64 * 1024 * 1024
_EMPTY = Checkpoint(0, GENESIS)


def export_lines(database: Database) -> Iterator[str]:
    with database.snapshot() as connection:
        yield json_line({"type": "export", "format": FORMAT, "checkpoint": str(head(connection))})
        for name, rules in house_rules.saved(connection).items():
            yield json_line({"type": "ruleset", "name": name, "options": rules.options})
        for row in connection.execute(LINKS.order_by(entries.c.seq).execution_options(yield_per=16)):
            link = stored_link(*row)
            try:
                body = {"body": link.body.decode()}
            except UnicodeDecodeError:
                body = {"body_base64": base64.b64encode(link.body).decode()}
            yield json_line({"type": "entry", "entry": link.entry, "hash": link.hash, "salt": link.salt.hex(), **body})


def _item(line: bytes) -> Link | tuple[str, Any] | None:
    """An entry or a saved ruleset; None for a line that is neither."""
    try:
        item = orjson.loads(line)
        if item["type"] == "ruleset":
            read_ruleset(dict(item["options"]))
            return str(item["name"]), item["options"]
        body = item["body"].encode() if "body" in item else base64.b64decode(item["body_base64"], validate=True)
        return stored_link(item["entry"], item["hash"], bytes.fromhex(item["salt"]), body)
    except MALFORMED:
        return None


def _heading(file: IO[bytes]) -> Checkpoint:
    first = file.readline(_LONGEST_LINE)
    if first.startswith(codecs.BOM_UTF16_LE):
        message = "This export was saved with PowerShell's >, which garbles it. Make it again with --output FILE."
        raise Problem([Cause(message, line=1)])
    try:
        heading = orjson.loads(first.removeprefix(codecs.BOM_UTF8))
        checkpoint, newer = Checkpoint.read(heading["checkpoint"]), heading["format"] > FORMAT
    except MALFORMED:
        raise Problem(
            [Cause("This is not an export: it lacks the heading that `referee export` writes.", line=1)]
        ) from None
    if newer:
        raise Problem([Cause("This export is from a newer release. Upgrade the referee.", line=1)])
    return checkpoint


def _lines(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    numbered = enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 2)
    return ((number, line) for number, line in numbered if line.strip())


def _filed(link: Link, previous: Checkpoint) -> Filed:
    if not well_formed(link):
        return Filed(previous.size + 1, None, link)
    return Filed(link.header["seq"] if link.entry_intact() else previous.size + 1, link.header["match_id"], link)


def restore(database: Database, file: IO[bytes], advance: Callable[[int], None]) -> Checkpoint:
    """All or nothing, into an empty archive."""
    expected = _heading(file)
    with database.writing() as connection:
        chain = Chain(connection)
        if chain.head.size or house_rules.saved(connection):
            raise refusal("The database is not empty. Restore into a new one.", 409)
        for number, line in _lines(file):
            advance(len(line))
            item = _item(line)
            if isinstance(item, tuple):
                house_rules.save(chain, *item)
            elif item is None:
                raise _damaged(problem("unreadable_line", chain.head.size + 1, detail=number), number)
            elif fault := next(link_faults(_filed(item, chain.head), chain.head, None, erased=True), None):
                raise _damaged(fault, number)
            else:
                chain.add(item)
        if chain.head != expected:
            raise _damaged(problem("head_mismatch", chain.head.size, detail=expected), 1)
        # Only now can it be told whether each body that is missing was erased.
        if faults := rebuild(chain).problems:
            raise _damaged(faults[0], None)
        return chain.head


def _damaged(fault: dict[str, Any], line: int | None) -> Problem:
    return Problem([Cause(f"{fault_message(fault)} Nothing was restored.", line=line)])


def _amendments(file: IO[bytes]) -> dict[str, list[int]]:
    """Where the entries stand in the file that rejudge or erase each match."""
    offsets = defaultdict(list)
    for _, line in _lines(file):
        link = _item(line) if b"rejudge" in line or b"erase" in line else None
        if isinstance(link, Link) and well_formed(link) and link.header["kind"] in ("rejudge", "erase"):
            offsets[link.header["match_id"]].append(file.tell() - len(line))
    return offsets


def _link_at(file: IO[bytes], offset: int) -> Link:
    resume = file.tell()
    file.seek(offset)
    link = _item(file.readline(_LONGEST_LINE))
    file.seek(resume)
    assert isinstance(link, Link)
    return link


def export_pages(file: IO[bytes], checkpoint: Checkpoint | None = None) -> tuple[int, Iterator[Page]]:
    """The number of entries that an export should hold, and its pages."""
    if not file.seekable():
        raise refusal("An export is read twice, so it must be a file and not a pipe.")
    expected = _heading(file)
    return expected.size, _pages(file, expected, checkpoint)


def _pages(file: IO[bytes], expected: Checkpoint, checkpoint: Checkpoint | None) -> Iterator[Page]:
    start = file.tell()
    amended = _amendments(file)
    file.seek(start)
    page, size, previous = Page(_EMPTY, []), 0, _EMPTY
    passed = checkpoint in (None, _EMPTY)
    for number, line in _lines(file):
        item = _item(line)
        if item is None:
            page.problems.append(problem("unreadable_line", previous.size + 1, detail=number))
        elif isinstance(item, Link):
            filed = _filed(item, previous)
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
