"""Storing a match."""

import re
import secrets
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

import msgspec
from sqlalchemy import Connection, bindparam, select

from referee.archive.access.keys import Caller
from referee.archive.chain import house_rules
from referee.archive.chain.amendments import append
from referee.archive.chain.entries import Chain, Checkpoint, linked_to, sha256
from referee.archive.chain.record import Record, fetch
from referee.archive.search.columns import add_rows, match_rows
from referee.archive.storage.database import Database
from referee.archive.storage.schema import matches, searchable
from referee.formats.json_writer import write_log
from referee.formats.rulesets import Lookup, Written
from referee.game.presets import beyond_standard
from referee.game.ruleset import Ruleset
from referee.interpret import Form
from referee.language import _
from referee.problem import Problem, refusal
from referee.report.whole import unworded
from referee.service import NO_ANSWERS, Answers, Submission, receive
from referee.version import VERSION

_EXPONENT = re.compile(r"e(?<=\de)(?=\d)")
_TEXT_OR_EXPONENT = re.compile(rf'("(?:[^"\\]++|\\.)*+")|{_EXPONENT.pattern}')
_GROUP_LOGS = 100
_GROUP_BYTES = 1024 * 1024
_READ_FROM_A_SHEET = dict.fromkeys(["scoring", "best_total", "place_points", "target"])
_FIRST = select(matches.c.id, matches.c.void).limit(1)
_WITH_DIGEST = _FIRST.where(matches.c.digest == bindparam("digest")).order_by(matches.c.void, matches.c.seq.desc())
_WITH_NOTE = _FIRST.where(matches.c.note_digest == bindparam("digest")).order_by(matches.c.void, matches.c.seq.desc())
_WITH_EXTERNAL_ID = _FIRST.where(matches.c.external_id == bindparam("external_id"), ~matches.c.void)


@dataclass(slots=True)
class Upload:
    """A log, judged and ready to store. Judging takes no lock."""

    source: bytes
    content: dict[str, Any]


class Storing(NamedTuple):
    """`voided_before` is a void match with the same log. That is the `record` of a log that was skipped."""

    record: Record
    state: Literal["stored", "duplicate", "skipped"]
    voided_before: str | None


def digest(log: dict[str, Any], rules: Ruleset) -> str:
    canonical = msgspec.json.encode(log | {"ruleset": beyond_standard(rules)}, order="sorted")
    text = canonical.decode()
    # Stored digests were made with a sign in every exponent, which only a client's own numbers have.
    if '"meta":' in text and _EXPONENT.search(text):
        text = _TEXT_OR_EXPONENT.sub(lambda found: found[1] or "e+", text)
    return sha256(unicodedata.normalize("NFC", text).encode())


def prepare(source: bytes, form: Form | None, override: Written | None, lookup: Lookup, answers: Answers) -> Upload:
    return upload_of(source, receive(source, form, override, lookup, answers).settled())


def upload_of(source: bytes, received: Submission) -> Upload:
    rules, report, written = received.rules, unworded(received.report()), write_log(received.log)
    content: dict[str, Any] = {
        "referee_version": VERSION,
        "media_type": received.source.media_type,
        "digest": digest(written, rules),
        "ruleset_name": rules.name,
        "rules": rules.options,
        "log": written,
        "report": report,
    }
    if received.denied and received.log.start and received.log.start.mid_hand:
        content["denied"] = True
    return Upload(source, content)


def store(
    chain: Chain,
    upload: Upload,
    caller: Caller,
    replaces: str | None = None,
    reason: str | None = None,
    skip_voided: bool = False,
) -> Storing:
    """A refusal comes before anything is written."""
    connection, content = chain.connection, upload.content
    found = connection.execute(_WITH_DIGEST, {"digest": content["digest"]}).first()
    same, is_void = found or (None if replaces else _read_by_an_earlier_release(connection, upload)) or (None, False)
    duplicate, voided = (None, same) if is_void else (same, None)
    if voided and skip_voided and replaces is None:
        return Storing(fetch(connection, voided), "skipped", voided)
    replaced = None if replaces is None else _replaceable(fetch(connection, replaces), caller, duplicate)
    if duplicate is not None:
        record = fetch(connection, duplicate)
    else:
        _refuse_a_conflict(chain, content["log"].get("external_id"), replaces)
        if replaced:
            content = content | {"replaces": replaced.id, "dated": replaced.dated}
        (record,) = _add(chain, [Upload(upload.source, content)], caller)
    if replaced and not replaced.void and replaced.id != record.id:
        append(chain, replaced, "void", caller, {"reason": reason, "replaced_by": record.id})
        # Only a key that could have accepted the correction carries the acceptance over to it.
        if replaced.accepted and not record.counts and caller.may("admin"):
            record = append(chain, record, "accept", caller, {"reason": None})
    return Storing(record, "stored" if duplicate is None else "duplicate", voided)


def _add(chain: Chain, uploads: list[Upload], caller: Caller) -> list[Record]:
    links, head = [], chain.head
    for each in uploads:
        links.append(linked_to(head, "store", secrets.token_hex(16), caller.name, each.content, each.source))
        head = Checkpoint(head.size + 1, links[-1].hash)
    chain.add(*links)
    records = [Record([link]) for link in links]
    add_rows(chain.connection, *map(match_rows, records))
    return records


def _are_all_new(connection: Connection, uploads: list[Upload]) -> bool:
    """Whether none shares anything by which a match is known again, with a stored one or with another of them."""
    ids = (each.content["log"].get("external_id") for each in uploads)
    known_by = {
        matches.c.digest: [each.content["digest"] for each in uploads],
        matches.c.note_digest: [sha256(each.source) for each in uploads if each.content["report"]["reading"]],
        matches.c.external_id: [searchable(each) for each in ids if each],
    }
    return not any(
        len({*values}) < len(values) or (values and connection.execute(_FIRST.where(column.in_(values))).first())
        for column, values in known_by.items()
    )


def _read_by_an_earlier_release(connection: Connection, upload: Upload) -> tuple[str, bool] | None:
    """A stored note with these very bytes is the same match, though it may now be read into another log."""
    if upload.content["report"]["reading"] is None:
        return None
    found = connection.execute(_WITH_NOTE, {"digest": sha256(upload.source)}).first()
    if found is None or (stored := fetch(connection, found.id).stored)["referee_version"] == VERSION:
        return None
    was, now = (Ruleset.of("", each["rules"]).options | _READ_FROM_A_SHEET for each in (stored, upload.content))
    return (found.id, found.void) if was == now else None


def _replaceable(record: Record, caller: Caller, duplicate: str | None) -> Record:
    if not caller.may_change(record.key_name):
        raise refusal(_("Only the key that stored a match, or an admin key, may replace it."), 403, "/replaces")
    # A retry of a replacement that went through finds its match void already.
    if record.void and (duplicate is None or record.replaced_by != duplicate):
        raise refusal(_("Match {id} is void already.", id=record.id), 409, "/replaces")
    return record


def _refuse_a_conflict(chain: Chain, external_id: str | None, replaces: str | None) -> None:
    taken = external_id and chain.connection.scalar(_WITH_EXTERNAL_ID, {"external_id": searchable(external_id)})
    if taken and taken != replaces:
        message = _(
            "Match {id} has this external_id and a different log. To correct it, send ?replaces={id}.", id=taken
        )
        raise refusal(message, 409, "/external_id", "external_id_in_use")


def store_all(
    database: Database,
    sources: Iterable[tuple[bytes, Form | None]],
    override: Written | None,
    caller: Caller,
    skip_voided: bool,
    answers: Answers = NO_ANSWERS,
) -> Iterator[list[Storing | Problem]]:
    """One outcome for each log, in order. Each group is yielded once its transaction has committed."""
    group: list[Upload | Problem] = []
    size = 0
    for source, form in sources:
        try:
            group.append(prepare(source, form, override, partial(house_rules.find, database), answers))
        except Problem as problem:
            group.append(problem)
        size += len(source)
        if len(group) == _GROUP_LOGS or size >= _GROUP_BYTES:
            yield _store_group(database, group, caller, skip_voided)
            group, size = [], 0
    if group:
        yield _store_group(database, group, caller, skip_voided)


def _store_group(
    database: Database, group: list[Upload | Problem], caller: Caller, skip_voided: bool
) -> list[Storing | Problem]:
    outcomes: list[Storing | Problem] = []
    try:
        with database.writing() as connection:
            chain, uploads = Chain(connection), [each for each in group if isinstance(each, Upload)]
            if uploads and _are_all_new(connection, uploads):
                added = (Storing(record, "stored", None) for record in _add(chain, uploads, caller))
                return [next(added) if isinstance(each, Upload) else each for each in group]
            for upload in group:
                try:
                    outcomes.append(
                        store(chain, upload, caller, skip_voided=skip_voided) if isinstance(upload, Upload) else upload
                    )
                except Problem as conflict:
                    outcomes.append(conflict)
    except Problem as away:
        return [away if isinstance(upload, Upload) else upload for upload in group]
    return outcomes
