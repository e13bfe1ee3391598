"""The rows that search and standings use, derived from the chain. An audit derives them again and compares."""

from typing import Any

import msgspec
from sqlalchemy import Connection, delete, insert

from referee.archive.chain.entries import Link, sha256, timestamp
from referee.archive.chain.record import Record, has_kind
from referee.archive.search.merges import player_key
from referee.archive.storage.schema import DERIVED, searchable
from referee.formats.json_log import moment
from referee.formats.names import name_key, search_key

Row = dict[str, Any]
Rows = dict[str, list[Row]]
_INSERTS = {table.name: insert(table) for table in DERIVED}
_NONE: Rows = {table.name: [] for table in DERIVED}


def match_rows(record: Record) -> Rows:
    log, report, seq, event = record.log, record.report, record.seq, record.log.get("event")
    summary = {"players": log["players"], "title": log.get("title"), "played_at": log.get("played_at")}
    match = {
        "seq": seq,
        "id": record.id,
        "created_at": record.created_at,
        "dated_at": timestamp(moment(record.dated)),
        "day": record.day,
        "digest": record.stored["digest"],
        "note_digest": sha256(record.links[0].source) if record.report.get("reading") else None,
        "external_id": log.get("external_id") and searchable(log["external_id"]),
        "ruleset": record.stored["ruleset_name"],
        "event": event and searchable(event),
        "event_key": event and searchable(name_key(event)),
        "bare_event": event and searchable(search_key(event)),
        "verdict": report["verdict"],
        "verified": record.verified,
        "accepted": record.accepted,
        "void": record.void,
        "replaced_by": record.replaced_by,
        "summary": msgspec.json.encode(summary).decode(),
    }
    points, of_all = record.points, {"seq": seq, "counts": record.counts, "unscored": bool(record.unscored)}
    players = [
        {
            "seat": seat,
            "name": searchable(name),
            "name_key": searchable(name_key(name)),
            "bare_name": searchable(search_key(name)),
            "player": player_key(name, log.get("player_ids", {}).get(name)),
            "points": points[name],
            "won": name in report["winners"],
            **of_all,
        }
        for seat, name in enumerate(log["players"])
    ]
    codes = [{"seq": seq, "code": code} for code in sorted({finding["code"] for finding in report["findings"]})]
    won, unit = record.money, searchable(log.get("stake", {}).get("unit") or "")
    money = [
        {key: players[seat][key] for key in ("seq", "seat", "player", "counts")}
        | {"unit": unit, "amount": f"{won[name]:f}"}
        for seat, name in enumerate(log["players"])
        if name in won
    ]
    return _NONE | {"matches": [match], "match_players": players, "match_codes": codes, "match_money": money}


def derived_rows(links: list[Link]) -> Rows:
    """Of a match, a merge or a repayment, given all of its entries."""
    header, content = links[0].header, links[0].content
    if header["kind"] == "store":
        return match_rows(Record(links))
    if has_kind(links, "void"):
        return _NONE
    row = {"seq": header["seq"], "id": header["match_id"]}
    if header["kind"] == "merge":
        return _NONE | {"merges": [row | {key: content[key] for key in ("player", "same_as")}]}
    paid = {key: content[key] for key in ("payer", "payee", "amount", "unit")}
    return _NONE | {"repayments": [row | paid | {"time": header["time"]}]}


def unreadable_rows(link: Link, void: bool) -> Rows:
    """Lists a match whose body cannot be read, so that an admin can find it."""
    time = str(link.header.get("time"))
    match = dict.fromkeys(["external_id", "event", "event_key", "bare_event", "replaced_by", "note_digest"])
    match |= dict.fromkeys(["digest", "ruleset", "verdict", "summary"], "")
    match |= {"seq": link.header["seq"], "id": link.header["match_id"], "created_at": time, "dated_at": time}
    return {"matches": [match | {"day": time[:10], "verified": False, "accepted": False, "void": void}]}


def add_rows(connection: Connection, *derived: Rows) -> None:
    for name, statement in _INSERTS.items():
        if rows := [row for each in derived for row in each.get(name, ())]:
            connection.execute(statement, rows)


def remove_rows(connection: Connection, *seqs: int) -> None:
    for table in DERIVED:
        connection.execute(delete(table).where(table.c.seq.in_(seqs)))


def index(connection: Connection, links: list[Link]) -> None:
    if len(links) > 1:
        remove_rows(connection, links[0].header["seq"])
    add_rows(connection, derived_rows(links))
