"""A backup has everything: an export, then the rows beside the chain, the signing keys, and a line that seals those."""

import hashlib
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

import msgspec
from sqlalchemy import Connection, exc, insert, select

from referee.archive.audits.checks import Fault, fault_message, link_faults, problem
from referee.archive.chain import house_rules
from referee.archive.chain.entries import Chain, Link
from referee.archive.chain.record import MALFORMED
from referee.archive.export import Heading, as_filed, export_lines, numbered_lines, read_heading, read_item
from referee.archive.rebuild import rebuild
from referee.archive.storage.schema import BESIDE_THE_CHAIN
from referee.formats.json_text import json_line
from referee.problem import Cause, Problem, refusal

_TABLES = {str(table.name): table for table in BESIDE_THE_CHAIN}


class Restored(NamedTuple):
    heading: Heading
    signing_keys: list[Any] | None


def _items(connection: Connection, signing_keys: list[Any]) -> Iterator[dict[str, Any]]:
    for name, table in _TABLES.items():
        for row in connection.execute(select(table).execution_options(yield_per=16)).mappings():
            # A table's next seed may be dealt from and shown after this, so a restored table draws a new one.
            kept = {str(column): value for column, value in row.items() if column != "seed"}
            yield {"type": "row", "table": name, "row": kept}
    yield {"type": "signing_keys", "keys": signing_keys}


def backup_lines(connection: Connection, faults: list[Fault], signing_keys: list[Any]) -> Iterator[str]:
    yield from export_lines(connection, faults, "backup")
    seal = hashlib.sha256()
    for item in _items(connection, signing_keys):
        seal.update(msgspec.json.encode(item))
        yield json_line(item)
    yield json_line({"type": "end", "sha256": seal.hexdigest()})


def _damaged(message: str, line: int | None = None) -> Problem:
    return Problem([Cause(f"{message} Nothing was restored.", line=line)])


class _Restoring:
    def __init__(self, chain: Chain, needs_a_seal: bool) -> None:
        self.chain, self.seal, self.is_sealed = chain, hashlib.sha256(), not needs_a_seal
        self.signing_keys: list[Any] | None = None

    def add(self, line: bytes) -> Fault | None:
        chain, item = self.chain, read_item(line)
        if isinstance(item, Link):
            if fault := next(link_faults(as_filed(item, chain.head), chain.head, None, erased=True), None):
                return fault
            chain.add(item)
        elif item is None:
            raise ValueError
        elif item["type"] == "ruleset":
            house_rules.save(chain, item["name"], item["options"])
        elif item["type"] == "end":
            self.is_sealed = item["sha256"] == self.seal.hexdigest()
        else:
            self.seal.update(msgspec.json.encode(item))
            self.is_sealed = False
            if item["type"] == "row":
                chain.connection.execute(insert(_TABLES[item["table"]]), item["row"])
            else:
                self.signing_keys = item["keys"]
        return None


def restore(connection: Connection, file: IO[bytes], advance: Callable[[int], None]) -> Restored:
    """A backup or an export, into an empty archive. After a problem, the transaction must be rolled back."""
    heading, chain = read_heading(file), Chain(connection)
    beside = BESIDE_THE_CHAIN if heading.is_a_backup else ()
    if chain.head.size or house_rules.saved(connection) or any(connection.execute(select(t)).first() for t in beside):
        raise refusal("The database is not empty. Restore into a new one.", 409)
    restoring = _Restoring(chain, heading.is_a_backup)
    for number, line in numbered_lines(file):
        advance(len(line))
        try:
            fault = restoring.add(line)
        except (*MALFORMED, exc.IntegrityError, exc.DataError, exc.ProgrammingError):
            fault = problem("unreadable_line", chain.head.size + 1, detail=number)
        if fault:
            raise _damaged(fault_message(fault), number)
    if chain.head != heading.checkpoint:
        raise _damaged(fault_message(problem("head_mismatch", chain.head.size, detail=heading.checkpoint)), 1)
    if not restoring.is_sealed:
        raise _damaged("The keys, addresses and tables at the end of this backup are damaged or cut short.")
    # Only now can it be told whether each body that is missing was erased.
    if faults := rebuild(chain).problems:
        raise _damaged(fault_message(faults[0]))
    return Restored(heading, restoring.signing_keys)
