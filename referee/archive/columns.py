"""The rows that search and standings use, derived from a record. An audit derives them again and compares."""

from typing import Any

import orjson
from sqlalchemy import Connection, delete, insert

from referee.archive.chain import timestamp
from referee.archive.record import Record
from referee.archive.schema import DERIVED
from referee.formats.names import bare, name_key
from referee.formats.values import moment

Row = dict[str, Any]
_INSERTS = {table.name: insert(table) for table in DERIVED}


def searchable(text: str | None) -> str | None:
    """PostgreSQL's text cannot hold NUL, and its indexes take only short values."""
    return text and text.replace("\0", "\ufffd")[:200]


def derived_rows(record: Record) -> dict[str, list[Row]]:
    log, report, seq = record.log, record.report, record.seq
    summary = {"players": log["players"], "title": log.get("title"), "played_at": log.get("played_at")}
    match = {
        "seq": seq,
        "id": record.id,
        "created_at": record.created_at,
        "dated_at": timestamp(moment(log["played_at"])) if "played_at" in log else record.created_at,
        "digest": record.stored["digest"],
        "external_id": searchable(log.get("external_id")),
        "ruleset": record.stored["ruleset_name"],
        "event": searchable(log.get("event")),
        "verdict": report["verdict"],
        "verified": record.verified,
        "accepted": record.accepted,
        "void": record.void,
        "replaced_by": record.replaced_by,
        "summary": orjson.dumps(summary).decode(),
    }
    players = [
        {
            "seq": seq,
            "seat": seat,
            "name": searchable(name),
            "name_key": searchable(name_key(name)),
            "bare_name": searchable(bare(name)),
            "player_id": searchable(log.get("player_ids", {}).get(name)),
            "points": report["totals"][name],
            "won": name in report["winners"],
        }
        for seat, name in enumerate(log["players"])
    ]
    codes = [{"seq": seq, "code": code} for code in sorted({finding["code"] for finding in report["findings"]})]
    return {"matches": [match], "match_players": players, "match_codes": codes}


def index(connection: Connection, record: Record) -> None:
    if len(record.links) > 1:
        for table in DERIVED:
            connection.execute(delete(table).where(table.c.seq == record.seq))
    for name, rows in derived_rows(record).items():
        if rows:
            connection.execute(_INSERTS[name], rows)
