"""Opening, writing to and closing tables.

A write is judged with no lock held, and is committed only if the table is as it was read. If not, it starts again.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from referee import limits
from referee.archive.access.keys import Caller
from referee.archive.chain.entries import Chain
from referee.archive.chain.record import Record, fetch
from referee.archive.chain.store import store, upload_of
from referee.archive.storage.database import Database
from referee.archive.tables import dealing, heads, links, seats
from referee.archive.tables.heads import Head, MovedOn, Room, State, change_head, writable
from referee.archive.tables.writes import Memory, WholeLog, Write, add_write, as_it_was, as_stored, writes_between
from referee.formats.json_log import load_log
from referee.formats.json_writer import write_log
from referee.game.fair_deal import new_seed
from referee.game.log import Log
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
    view: View
    applied: bool = False
    findings: tuple[Finding, ...] = ()

    @property
    def sight(self) -> Visibility | None:
        return self.view.visibility(self.live.log)

    @property
    def log(self) -> Log:
        return self.view.of_log(dealing.sealed(self.live), has_ended=True)

    def after_a_write(self, findings: list[Finding], applied: bool = True) -> "Standing":
        sight = self.sight
        seen = map(sight.finding if applied else sight.refused, findings) if sight else findings
        return self._replace(applied=applied, findings=tuple(seen))


class Terms(NamedTuple):
    """A request is by a `caller`, for a `view`. It may be only for the table `after` a version, and `strict` or not."""

    caller: Caller
    view: View = EVERY_CARD
    after: int | None = None
    strict: bool | None = None

    def standing(self, head: Head, live: LiveLog) -> Standing:
        view = seats.view_for(self.caller, self.view, head, live)
        # A viewer who is no player is refused before anything is written.
        view.visibility(live.log)
        return Standing(head, live, view)


class Closing(NamedTuple):
    """The match voids the one that it `replaces`; or else the table's earlier one, unless it is `another`."""

    replaces: str | None
    reason: str | None
    another: bool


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
    if isinstance(write, Edit) and dealing.asks_for_a_deal(write):
        return dealing.is_what_was_dealt(write, other)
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
        raise refusal(message, 409, "/after", "moved_on")


def _retried(connection: Connection, head: Head, write: Write, terms: Terms) -> Write | None:
    """The write as it was stored, where this is one that has been applied already."""
    if terms.after is not None and terms.after < head.version:
        (followed,) = writes_between(connection, head.id, terms.after + 1, terms.after + 1)
        if _is_the_same(write, followed):
            return followed
    if head.closed:
        raise refusal(_("This table is closed, and stored as match {id}.", id=head.match_id), 409, code="table_closed")
    _refuse_if_moved_on(head, terms)
    if (
        terms.after is None
        and head.version
        and _is_the_same(write, *writes_between(connection, head.id, head.version, head.version))
    ):
        message = _(
            "This repeats the table's last write. Send it with “after”: {last} if it is a retry, or {version} if not.",
            last=head.version - 1,
            version=head.version,
        )
        raise refusal(message, 409, "/after", "after_needed")
    return None


def _refuse_a_hand_too_soon(live: LiveLog, write: Write) -> None:
    if isinstance(write, Edit) and write.kind == "add_hand" and live.is_in_play:
        message = _("The last hand is still in play. Finish it, cancel it or remove it before adding another.")
        raise refusal(message, 409, code="hand_in_play")


class Keeper:
    def __init__(self, database: Database, room: Room) -> None:
        self.database, self.room = database, room
        self._memory = Memory()

    def standing(self, connection: Connection, table_id: str, terms: Terms) -> Standing:
        return terms.standing(*self._memory.latest(connection, table_id))

    def states(self, table_ids: list[str]) -> dict[str, State]:
        with self.database.quick_read() as connection:
            return heads.states(connection, table_ids)

    def open(self, write: WholeLog, terms: Terms) -> tuple[Standing, bool]:
        """Also whether it was open already. The faults that the log has stay in it, even at a strict table."""
        (live, findings), stored, key_name = _applied(None, write), as_stored(write), terms.caller.name
        terms.view.visibility(live.log)
        with self.database.writing() as connection:
            self.database.lock(connection, _OPENING_LOCK)
            if live.log.external_id and (head := heads.open_as(connection, key_name, live.log.external_id, self.room)):
                if head.strict != bool(terms.strict) or not _is_the_same(
                    write, *writes_between(connection, head.id, 0, 0)
                ):
                    message = _("Table {id} is open with this external_id, and was opened otherwise.", id=head.id)
                    raise refusal(message, 409, "/external_id", "external_id_in_use")
                return self.standing(connection, head.id, terms).after_a_write(findings), True
            heads.need_room(connection, key_name, self.room)
            heads.remove_one_long_closed(connection, self.room)
            head = heads.add_head(connection, key_name, bool(terms.strict), len(stored), live.log)
            add_write(connection, head.id, head.version, stored)
        self._memory.keep(head, live)
        return terms.standing(head, live).after_a_write(findings), False

    def _make_room(self, connection: Connection, key_name: str | None) -> None:
        self.database.lock(connection, _OPENING_LOCK)
        heads.need_room(connection, key_name, self.room)

    def write(self, table_id: str, write: Write, terms: Terms) -> Standing:
        return _until_committed(lambda: self._write(table_id, write, terms))

    def _write(self, table_id: str, write: Write, terms: Terms) -> Standing:
        with self.database.quick_read() as connection:
            head, live = self._memory.latest(connection, table_id)
            write = dealing.with_its_seeds(write, live.log)
            if terms.caller.seat and isinstance(write, Edit):
                write = seats.as_its_own(write, terms.caller, head, live.log)
            if retried := _retried(connection, writable(head, terms.caller), write, terms):
                assert terms.after is not None
                later, findings = _applied(as_it_was(connection, head.id, terms.after), retried)
                as_then = head._replace(version=terms.after + 1, closed=False)
                return terms.standing(as_then, later).after_a_write(findings)
        return self._write_anew(head, live, write, terms)

    def _write_anew(self, head: Head, live: LiveLog, write: Write, terms: Terms) -> Standing:
        if isinstance(write, WholeLog) and write.log.get("ruleset") == live.log.ruleset:
            write = write._replace(ruleset_name=live.ruled.rules.name, rules=live.ruled.rules.options)
        request = write if isinstance(write, Edit) and dealing.asks_for_a_deal(write) else None
        # Whether a deal is refused must not turn on its cards.
        later, findings = _applied(live, dealing.undealt(request) if request else write)
        if head.strict if terms.strict is None else terms.strict:
            _refuse_a_hand_too_soon(live, write)
            if findings:
                return terms.standing(head, live).after_a_write(findings, applied=False)
        if terms.caller.seat:
            seats.refuse_if_idle(live, later)
        if request:
            write = dealing.dealt(request, live, head.seed)
            later, findings = _applied(live, write)
        standing = terms.standing(head, later)
        head = self._commit(head, write, later, new_seed() if request else head.seed)
        return standing._replace(head=head).after_a_write(findings)

    def _commit(self, head: Head, write: Write, live: LiveLog, seed: str) -> Head:
        stored = as_stored(write)
        version, size = head.version + 1, head.size + len(stored)
        if size > limits.TABLE_BYTES:
            raise refusal(_("This table has had all the writes that it can keep. Close it, and open another."), 413)
        with self.database.writing() as connection:
            if head.written_at <= self.room.cutoff():
                self._make_room(connection, head.key_name)
            head = change_head(connection, head, version=version, size=size, seed=seed, **heads.told_of(live.log))
            add_write(connection, head.id, version, stored)
            if isinstance(write, WholeLog):
                links.unseat_those_gone(connection, head, live.log.players)
        self._memory.keep(head, live)
        return head

    def close(self, table_id: str, terms: Terms, closing: Closing) -> tuple[Record, bool]:
        """The record, and whether it was in the archive already."""
        return _until_committed(lambda: self._close(table_id, terms, *closing))

    def _close(
        self, table_id: str, terms: Terms, replaces: str | None, reason: str | None, as_another: bool
    ) -> tuple[Record, bool]:
        head, live, *_rest = self._as_agreed(table_id, terms)
        if head.closed and head.match_id:
            with self.database.quick_read() as connection:
                return fetch(connection, head.match_id), True
        # Any key may read a match, and its table may be reopened.
        upload = upload_of(b"", replace(live.submission, log=dealing.sealed(live, with_the_cards=False)))
        with self.database.writing() as connection:
            chain = Chain(connection)
            change_head(connection, head)
            earlier = (
                fetch(connection, head.match_id) if head.match_id and replaces is None and not as_another else None
            )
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
        return standing._replace(head=head._replace(closed=False), applied=head.closed)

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
            standing = self.standing(connection, table_id, terms)
        _refuse_if_moved_on(writable(standing.head, terms.caller), terms)
        return standing
