"""What an export shows to have become of a match since its receipt was signed."""

from dataclasses import dataclass, field
from typing import IO, Literal

from referee.archive.audit import Fault, chain_faults, well_formed
from referee.archive.chain import Checkpoint, Link, sha256
from referee.archive.export import export_pages
from referee.archive.record import MALFORMED, Record, has_kind
from referee.receipts.receipt import Receipt

Fate = Literal["kept", "erased", "rewritten", "history_rewritten", "cut", "incomplete"]
# Neither says that an entry is at fault. A lost entry also shows as missing.
_OF_THE_FILE = ("head_mismatch", "unreadable_line")


@dataclass
class Since:
    """`signed` and `later` are the match's own entries, up to the receipt's checkpoint and after it.

    The export reaches entry `last`, and its heading says that it should reach `stated`.
    """

    receipt: Receipt
    checkpoint: Checkpoint
    stated: int
    last: int = 0
    passes_checkpoint: bool = False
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
        if self.last < self.checkpoint.size:
            return "cut" if self.stated < self.checkpoint.size else "incomplete"
        if self.passes_checkpoint and has_kind(self.later, "erase"):
            return "erased"
        if self.as_exported != self.receipt or not all(link.intact() for link in self.signed):
            return "rewritten"
        return "history_rewritten" if self.faults_before else "kept"


def look_up(receipt: Receipt, export: IO[bytes]) -> Since:
    stated, pages = export_pages(export)
    since = Since(receipt, Checkpoint.read(receipt.checkpoint), stated)
    for page in pages:
        since.faults += [*page.problems, *chain_faults(page)]
        for filed in page.entries:
            link, since.last = filed.link, max(since.last, filed.seq)
            since.passes_checkpoint |= (filed.seq, sha256(link.entry.encode())) == since.checkpoint
            if filed.match_id == receipt.match_id and well_formed(link):
                if filed.seq <= since.checkpoint.size:
                    since.signed.append(link)
                elif link.entry_intact():
                    since.later.append(link)
    return since
