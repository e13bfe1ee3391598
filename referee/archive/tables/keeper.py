"""Opening, writing to and closing tables.

A write is judged with no lock held, and is committed only if the table is as it was read. If not, it starts again.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from referee import limits
from referee.archive.access.keys import Caller
from referee.archive.chain.entries import Chain
from referee.archive.chain.record import Record, fetch
from referee.archive.chain.store import store, upload_of
from referee.archive.storage.database import Database
from referee.archive.tables import heads
from referee.archive.tables.heads import Head, MovedOn, Room, change_head, writable
from referee.archive.tables.writes import Memory, WholeLog, Write, add_write, as_it_was, as_stored, writes_between
from referee.formats.json_log import load_log
from referee.formats.json_writer import write_log
from referee.game.ruleset import Ruleset
from referee.judge.visibility import Visibility
from referee.language import _
from referee.live.edits import Edit
from referee.live.live_log import LiveLog
from referee.problem import refusal
from referee.report.parts import Finding
from referee.service import EVERY_CARD, Submission, View

T = TypeVar("T")
_OPENING_LOCK = 0x7461626C6573


class Standing(NamedTuple):
    """A table at one version, with the findings of the write that was asked for, and whose eyes it is for."""

    head: Head
    live: LiveLog
    sight: Visibility | None
    applied: bool = False
    findings: tuple[Finding, ...] = ()

    @property
    def view(self) -> View:
        return View(self.sight.name, public=self.sight.name is None) if self.sight else EVERY_CARD


class Terms(NamedTuple):
    """A request is by a `caller`, for a `view`. It may be only for the table `after` a version, and `strict` or not."""

    caller: Caller
    view: View = EVERY_CARD
    after: int | None = None
    strict: bool | None = None


def whole_log(received: Submission) -> WholeLog:
    return WholeLog(write_log(received.log), received.rules.name, received.rules.options)


def _applied(live: LiveLog | None, write: Write) -> tuple[LiveLog, list[Finding]]:
    if isinstance(write, Edit):
        assert live is not None
        return live.after(write)
    later = LiveLog.of(load_log(write.log), Ruleset.of(write.ruleset_name, write.rules))
    later.refuse_excess()
    return later, later.brought(live)


def _is_the_same(write: Write, other: Write) -> bool:
    return write.log == other.log if isinstance(write, WholeLog) and isinstance(other, WholeLog) else write == other


def _until_committed(attempt: Callable[[], T]) -> T:
    while True:
        with suppress(MovedOn):
            return attempt()


def _refuse_if_moved_on(head: Head, terms: Terms) -> None:
    if terms.after not in (None, head.version):
        message = _(
            "The table is at version {version}, not {after}. Fetch it, and send the write again if it still applies.",
            version=head.version,
            after=terms.after,
        )
        raise refusal(message, 409, "/after")


def _version_for(connection: Connection, head: Head, write: Write, terms: Terms) -> int:
    """The table's own; or for a retry, the one that the write was applied to."""
    if terms.after is not None and terms.after < head.version:
        (followed,) = writes_between(connection, head.id, terms.after + 1, terms.after + 1)
        if _is_the_same(write, followed):
            return terms.after
    if head.closed:
        raise refusal(_("This table is closed, and stored as match {id}.", id=head.match_id), 409)
    _refuse_if_moved_on(head, terms)
    return head.version


def _seen(findings: list[Finding], sight: Visibility | None) -> tuple[Finding, ...]:
    return tuple(map(sight.finding, findings) if sight else findings)


class Keeper:
    def __init__(self, database: Database, room: Room) -> None:
        self.database, self.room = database, room
        self._memory = Memory()

    def standing(self, connection: Connection, table_id: str, view: View) -> Standing:
        head, live = self._memory.latest(connection, table_id)
        return Standing(head, live, view.visibility(live.log))

    def open(self, write: WholeLog, terms: Terms) -> Standing:
        """The faults that the log already has stay in it, even at a strict table."""
        (live, findings), stored = _applied(None, write), as_stored(write)
        sight = terms.view.visibility(live.log)
        with self.database.writing() as connection:
            self._make_room(connection, terms.caller.name)
            heads.remove_one_long_closed(connection, self.room)
            head = heads.add_head(connection, terms.caller.name, bool(terms.strict), len(stored), live.log)
            add_write(connection, head.id, head.version, stored)
        self._memory.keep(head, live)
        return Standing(head, live, sight, True, _seen(findings, sight))

    def _make_room(self, connection: Connection, key_name: str | None) -> None:
        self.database.lock(connection, _OPENING_LOCK)
        heads.need_room(connection, key_name, self.room)

    def write(self, table_id: str, write: Write, terms: Terms) -> Standing:
        return _until_committed(lambda: self._write(table_id, write, terms))

    def _write(self, table_id: str, write: Write, terms: Terms) -> Standing:
        with self.database.quick_read() as connection:
            head, live = self._memory.latest(connection, table_id)
            version = _version_for(connection, writable(head, terms.caller), write, terms)
            live = live if version == head.version else as_it_was(connection, head.id, version)
        if isinstance(write, WholeLog) and write.log.get("ruleset") == live.log.ruleset:
            write = write._replace(ruleset_name=live.ruled.rules.name, rules=live.ruled.rules.options)
        later, findings = _applied(live, write)
        sight = terms.view.visibility(later.log)
        if version == head.version:
            if findings and (head.strict if terms.strict is None else terms.strict):
                told = map(sight.refused, findings) if sight else findings
                return Standing(head, live, terms.view.visibility(live.log), False, tuple(told))
            self._commit(head, as_stored(write), later)
        return Standing(head._replace(version=version + 1), later, sight, True, _seen(findings, sight))

    def _commit(self, head: Head, stored: str, live: LiveLog) -> None:
        version, size = head.version + 1, head.size + len(stored)
        if size > limits.TABLE_BYTES:
            raise refusal(_("This table has had all the writes that it can keep. Close it, and open another."), 413)
        with self.database.writing() as connection:
            if head.written_at <= self.room.cutoff():
                self._make_room(connection, head.key_name)
            head = change_head(connection, head, version=version, size=size, summary=heads.summary(live.log))
            add_write(connection, head.id, version, stored)
        self._memory.keep(head, live)

    def close(self, table_id: str, terms: Terms, replaces: str | None, reason: str | None) -> tuple[Record, bool]:
        """The record, and whether it was in the archive already."""
        return _until_committed(lambda: self._close(table_id, terms, replaces, reason))

    def _close(self, table_id: str, terms: Terms, replaces: str | None, reason: str | None) -> tuple[Record, bool]:
        head, live, *_rest = self._as_agreed(table_id, terms)
        if head.closed and head.match_id:
            with self.database.quick_read() as connection:
                return fetch(connection, head.match_id), True
        upload = upload_of(b"", live.submission)
        with self.database.writing() as connection:
            chain = Chain(connection)
            change_head(connection, head)
            earlier = fetch(connection, head.match_id) if head.match_id and replaces is None else None
            if earlier and not earlier.void and terms.caller.may_change(earlier.key_name):
                replaces = earlier.id
            outcome = store(chain, upload, terms.caller, replaces, reason)
            size = head.size + (len(outcome.record.links[0].body) if outcome.state == "stored" else 0)
            change_head(connection, head, closed=True, match_id=outcome.record.id, size=size)
        return outcome.record, outcome.state == "duplicate"

    def reopen(self, table_id: str, terms: Terms) -> Standing:
        """Closing it again replaces the match that it was stored as."""
        return _until_committed(lambda: self._reopen(table_id, terms))

    def _reopen(self, table_id: str, terms: Terms) -> Standing:
        standing = self._as_agreed(table_id, terms)
        if (head := standing.head).closed:
            if head.size > limits.TABLE_BYTES:
                raise refusal(_("This table has been saved as often as it can be. Go on at a new one."), 409)
            with self.database.writing() as connection:
                self._make_room(connection, head.key_name)
                change_head(connection, head, closed=False)
        return standing._replace(applied=head.closed)

    def drop(self, table_id: str, terms: Terms) -> Standing:
        return _until_committed(lambda: self._drop(table_id, terms))

    def _drop(self, table_id: str, terms: Terms) -> Standing:
        standing = self._as_agreed(table_id, terms)
        with self.database.writing() as connection:
            change_head(connection, standing.head)
            heads.remove(connection, table_id)
        return standing._replace(applied=True)

    def _as_agreed(self, table_id: str, terms: Terms) -> Standing:
        with self.database.quick_read() as connection:
            standing = self.standing(connection, table_id, terms.view)
        _refuse_if_moved_on(writable(standing.head, terms.caller), terms)
        return standing
