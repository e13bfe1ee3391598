"""What an export, or the archive itself, shows to have become of a match since its receipt was signed."""

from dataclasses import dataclass, field
from typing import IO, Literal

from referee.archive.audits.checks import Fault, chain_faults, well_formed
from referee.archive.audits.one_match import audit_match
from referee.archive.audits.pages import link_at, stated_head
from referee.archive.chain.entries import Checkpoint, Link, sha256
from referee.archive.chain.record import MALFORMED, Record, has_kind, links_of
from referee.archive.export import export_pages
from referee.archive.storage.database import Database
from referee.receipts.receipt import Receipt

Fate = Literal["kept", "erased", "rewritten", "history_rewritten", "cut", "damaged_copy"]
_UNREAD = "unreadable_line"
# Neither says that an entry is at fault. A lost entry also shows as missing.
_OF_THE_FILE = ("head_mismatch", _UNREAD)


@dataclass
class Since:
    """`signed` and `later` are the match's own entries, up to the receipt's checkpoint and after it.

    The export reaches entry `last`, and its heading says that it should reach `stated`. It `contradicts` the receipt
    where it has something else in place of what was signed, and does not merely lack it.
    """

    receipt: Receipt
    checkpoint: Checkpoint
    stated: int
    last: int = 0
    passes_checkpoint: bool = False
    contradicts: bool = False
    signed: list[Link] = field(default_factory=list)
    later: list[Link] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def faults_before(self) -> list[Fault]:
        return [f for f in self.faults if f["seq"] <= self.checkpoint.size and f["code"] not in _OF_THE_FILE]

    @property
    def as_exported(self) -> Receipt | None:
        """The receipt that the export's own entries would give."""
        try:
            return Receipt.of(Record(self.signed)) if self.signed else None
        except MALFORMED:
            return None

    @property
    def fate(self) -> Fate:
        if self.passes_checkpoint and has_kind(self.later, "erase"):
            return "erased"
        is_as_signed = self.as_exported == self.receipt and all(link.intact() for link in self.signed)
        if is_as_signed and not self.faults_before:
            return "kept"
        if not self.contradicts and (self.last < self.stated or any(f["code"] == _UNREAD for f in self.faults)):
            return "damaged_copy"
        if self.last < self.checkpoint.size:
            return "cut"
        return "history_rewritten" if is_as_signed else "rewritten"


def in_the_export(receipt: Receipt, export: IO[bytes]) -> Since:
    stated, pages = export_pages(export)
    since = Since(receipt, Checkpoint.read(receipt.checkpoint), stated)
    for page in pages:
        since.faults += [*page.problems, *chain_faults(page)]
        for filed in page.entries:
            link, since.last = filed.link, max(since.last, filed.seq)
            if filed.seq == since.checkpoint.size:
                since.passes_checkpoint = sha256(link.entry.encode()) == since.checkpoint.hash
                since.contradicts |= not since.passes_checkpoint
            if filed.seq <= since.checkpoint.size:
                since.contradicts |= not (link.intact() if link.has_body else link.entry_intact())
            if filed.match_id == receipt.match_id and well_formed(link):
                if filed.seq <= since.checkpoint.size:
                    since.signed.append(link)
                elif link.entry_intact():
                    since.later.append(link)
    return since


def in_the_archive(receipt: Receipt, database: Database) -> Since:
    """By the match's own audit, which does not read the rest of the chain."""
    checkpoint = Checkpoint.read(receipt.checkpoint)
    with database.snapshot() as connection:
        size, links = stated_head(connection).size, list(filter(well_formed, links_of(connection, receipt.match_id)))
        since = Since(receipt, checkpoint, size, size, link_at(connection, checkpoint.size) == checkpoint)
    for link in links:
        (since.signed if link.header["seq"] <= checkpoint.size else since.later).append(link)
    if links and links[0].header["kind"] == "store":
        since.faults = audit_match(database, receipt.match_id, replay=False).problems
    return since
