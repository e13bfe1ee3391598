"""The OpenAPI document's components, and the decorator that declares a route's scope and answers."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import flask_smorest

from referee.api import examples
from referee.api.answers import NDJSON
from referee.api.arguments import Parser
from referee.api.routes import View, needs
from referee.archive.storage.trouble import STATES
from referee.formats.media import XLSX
from referee.schema_files import PUBLISHED, gathered

Shape = dict[str, Any]
TEXT: Shape = {"type": "string"}
_MAYBE_TEXT: Shape = {"type": ["string", "null"]}
_NUMBER: Shape = {"type": "integer"}
_FLAG: Shape = {"type": "boolean"}
_ERRORS = {
    400: "The input cannot be read.",
    401: "No key was sent, or it is unknown or revoked.",
    403: "The key's scope is too weak, or a service without keys was called from elsewhere.",
    404: "There is no such thing.",
    408: "The body stopped arriving.",
    409: "This conflicts with what is stored, or the match fails its audit.",
    410: "The match has been erased.",
    413: "The body is over its limit.",
    415: "The body has another media type.",
    422: "The input was read but cannot be used; `errors` lists each cause.",
    429: "The rate limit is reached, or too many of the caller's requests are waiting.",
    503: "The database is away, locked, damaged or read-only; the signing keys cannot be used; or uploads are full.",
}
_HEADERS = {
    "X-Request-ID": "Names this request in the service's log.",
    "ETag": "Send it as `If-None-Match`, to get 304 until this changes.",
    "Location": "The address of the match or table.",
    "Retry-After": "Seconds to wait.",
    "WWW-Authenticate": "`Bearer`.",
}
_HEADERS_OF_A_STATUS = {304: ["ETag"], 401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = Parser()

    if TYPE_CHECKING:

        def route(self, rule: str, **options: Any) -> Callable[[View], View]: ...

        def arguments(self, schema: object, **options: Any) -> Callable[[View], View]: ...


def ref(name: str) -> Shape:
    return {"$ref": f"#/components/schemas/{name}"}


def _list(items: Shape) -> Shape:
    return {"type": "array", "items": items}


def _object(optional: Shape | None = None, /, **required: Shape) -> Shape:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


_RECORD = {
    "id": TEXT,
    "verified": _FLAG,
    "accepted": _FLAG,
    "void": _FLAG,
    "replaced_by": _MAYBE_TEXT,
    "created_at": TEXT,
    "day": TEXT | {"description": "The day on which it is listed, as the record writes it."},
    "digest": TEXT,
}
_PLAYER = {"player": TEXT, "player_id": _MAYBE_TEXT}
_STANDING = {**_PLAYER, "matches": _NUMBER, "wins": _NUMBER, "points": _NUMBER} | {
    "rank": _NUMBER | {"description": "From 1, and equal for a tie."},
    "money": {"type": "object", "additionalProperties": TEXT, "description": "By unit; “” for stakes without one."},
}
_OWED = dict.fromkeys(["from", "to", "amount"], TEXT) | dict.fromkeys(["unit", "from_id", "to_id"], _MAYBE_TEXT)
_UNSCORED = {
    "unscored": _NUMBER | {"description": "Matches whose points leave out a hand with unknown scores, if any."}
}
_AUDIT = {"ok": _FLAG, "problems": _list(ref("AuditProblem")), "changed_rulings": _list(ref("ChangedRuling"))}
_OWN = {
    "Record": _object(
        {
            "withheld": _FLAG | {"description": "At a shared address: `log` lacks the client's `meta` or ids."},
            "duplicate": _FLAG,
            "voided_before": TEXT | {"description": "A void match with this same log, if there is one."},
            "skipped": _FLAG | {"description": "With `voided_before`: whether nothing was stored."},
        },
        **_RECORD,
        points={"type": "object", "additionalProperties": _NUMBER, "description": "What it brings to the standings."},
        unscored_hands=_list(_NUMBER) | {"description": "The hands that `points` leaves out."},
        history=_list(ref("HistoryEntry")),
        log=ref("Log"),
        report=ref("Report"),
    ),
    "DamagedRecord": _object(id=TEXT, void=_FLAG, damaged=_FLAG),
    "Erasure": _object(
        erased=_list(TEXT),
        still_named=_list(_object({"merged_or_repaid": _FLAG}, player=TEXT, matches=_NUMBER, tables=_NUMBER))
        | {"description": "Its players who are in other matches, at live tables, or in a merge or a repayment."},
    ),
    "ErasurePlan": _object(
        matches=_list(ref("MatchItem")),
        tables=_list(_object(id=TEXT, closed=_FLAG, title=_MAYBE_TEXT, players=_list(TEXT))),
        **dict.fromkeys(["merges", "repayments"], _list(_list(TEXT)) | {"description": "Each as its two players."}),
    ),
    "Balances": _object(items=_list(_object(**_OWED))),
    "Repayment": _object(id=TEXT, time=TEXT, **_OWED),
    "Repayments": _object(items=_list(ref("Repayment"))),
    "Voided": _object(id=TEXT, void=_FLAG),
    "Merge": _object(**_PLAYER, same_as={"anyOf": [_object(**_PLAYER), {"type": "null"}]}),
    "Players": _object(
        merged=_list(ref("Merge")), doubles=_list(_object(_UNSCORED, **_STANDING, same_as=ref("Standing")))
    ),
    "Events": _object(items=_list(TEXT)),
    "HistoryEntry": _object(
        seq=_NUMBER,
        kind=TEXT | {"description": "store, void, accept or rejudge. More kinds may be added."},
        time=TEXT,
        **dict.fromkeys(["key_name", "reason", "replaces", "replaced_by", "referee_version"], _MAYBE_TEXT),
    ),
    "MatchItem": _object(
        **_RECORD,
        verdict=ref("Verdict"),
        damaged=_FLAG | {"description": "It failed its last audit, so the rest may be wrong."},
        players=_list(TEXT),
        ruleset=TEXT,
        **dict.fromkeys(["title", "played_at", "event", "external_id"], _MAYBE_TEXT),
    ),
    "MatchPage": _object(items=_list(ref("MatchItem")), next_cursor=_MAYBE_TEXT),
    "Table": _object(
        id=TEXT,
        version=_NUMBER | {"description": "0 when opened. Each applied write adds 1."},
        applied=_FLAG | {"description": "Whether this request, or the one that it repeats, changed the table."},
        findings=_list(ref("Finding")) | {"description": "Those that this write brought, or would have."},
        questions=_list(ref("Question")) | {"description": "Open only where the log begins in mid-hand."},
        position={"anyOf": [ref("Position"), {"type": "null"}], "description": "Null while no hand is in play."},
        hand={"anyOf": [ref("HandResult"), {"type": "null"}], "description": "The last hand's result so far."},
        totals={"type": "object", "additionalProperties": _NUMBER},
        match_over=_FLAG,
        closed=_FLAG,
        moves=_list(ref("Move")) | {"description": "Those of the last hand."},
        viewer=_MAYBE_TEXT | {"description": "The player whose view this is."},
        cards=_list(TEXT) | {"type": ["array", "null"], "description": "Those that the viewer still holds, if known."},
        commitment=TEXT | {"description": "The SHA-256, in hex, of the seed from which the referee will deal next."},
    ),
    "NewHand": {
        "anyOf": [ref("Hand"), _object({"players": _list(TEXT), "meta": ref("Meta")}, shuffle=_object(nonce=TEXT))]
    },
    "Seat": _object(token=_MAYBE_TEXT),
    "TableItem": _object(
        **dict.fromkeys(["id", "opened_at", "written_at"], TEXT),
        **dict.fromkeys(["version", "hands", "moves"], _NUMBER),
        **dict.fromkeys(["key_name", "title", "event", "external_id"], _MAYBE_TEXT),
        players=_list(TEXT),
        strict=_FLAG,
        writable=_FLAG | {"description": "Whether your key may write to it."},
    ),
    "TablePage": _object(items=_list(ref("TableItem")), next_cursor=_MAYBE_TEXT),
    "Standing": _object(_UNSCORED, **_STANDING),
    "Standings": _object(
        {"damaged": _NUMBER | {"description": "Matches left out because they failed an audit, if any."}},
        items=_list(ref("Standing")),
    ),
    "Ruling": _object(
        {
            "answer": {
                "enum": ["yes", "no", "depends", None],
                "description": "For a question in words, with the next three. Null unless it is a closed one.",
            },
            "rules": _list(ref("Topic")) | {"description": "Up to three, the best first."},
            "understood": TEXT | {"description": "The question as the referee took it."},
            "elsewhere": _list(TEXT) | {"description": "The presets that answer otherwise."},
            "legal_plays": _list(_list(TEXT))
            | {"description": "For a `hand`: all that it may play, as in a position."},
        },
        legal={"type": ["boolean", "null"]},
        code={"anyOf": [ref("FindingCode"), {"type": "null"}]},
        message=TEXT,
    ),
    "Topics": _object(items=_list(ref("Topic"))),
    "AuditProblem": _object(code=TEXT, seq=_NUMBER, id=_MAYBE_TEXT, detail=_MAYBE_TEXT, message=TEXT),
    "ChangedRuling": _object(id=TEXT, seq=_NUMBER, differences=_list(TEXT), message=TEXT),
    "Audit": _object(
        {
            "damage": {
                "enum": ["record", "after", "before"],
                "description": "To it, or to the chain after or before it.",
            }
        },
        **_AUDIT,
    ),
    "AuditPage": _object(**_AUDIT, checked=_NUMBER, next_cursor=_MAYBE_TEXT),
    "Checkpoint": _object(checkpoint=TEXT),
    "Receipt": _object(
        receipt=TEXT
        | {"description": "A compact JWS (EdDSA) over match_id, digest, verdict, totals, void, checkpoint and time."}
    ),
    "PublicKeys": _object(keys=_list(_object(**dict.fromkeys(["kty", "crv", "x", "kid", "use", "alg"], TEXT)))),
    "Deals": _object(
        deals=_NUMBER,
        suspicious=_FLAG | {"description": "Whether any test is."},
        too_few=_FLAG | {"description": "Nothing stands out, but most faults would not show in so few deals."},
        message=TEXT,
        remarks=_list(TEXT) | {"description": "What was left out."},
        tests=_list(ref("ShuffleTest")),
    ),
    "ShuffleTest": _object(
        {
            "count": _object(observed=_NUMBER, expected={"type": "number"}, low=_NUMBER, high=_NUMBER)
            | {"description": "Where the test is of one count. From `low` to `high` is not suspicious."}
        },
        code=TEXT
        | {
            "description": "seats, suits, repeats, same_player, held_together, played_together, twos, high_cards, "
            "bombs or instant_wins. More may be added."
        },
        player=_MAYBE_TEXT,
        player_id=_MAYBE_TEXT,
        deals=_NUMBER,
        p={"type": "number", "description": "Corrected for the number of tests; 1 where the deals are too few."},
        suspicious=_FLAG | {"description": "Whether `p` is below 0.01."},
        message=TEXT,
    ),
    "Share": _object(url=_MAYBE_TEXT),
    "Rulesets": {"type": "object", "additionalProperties": ref("HouseRules")},
    "Health": _object(status=TEXT, database={"enum": ["ok", *STATES]}, version=TEXT),
}


def components() -> dict[str, Shape]:
    """The published JSON Schemas under one roof, with the shapes that only the API has."""
    return gathered(PUBLISHED, "#/components/schemas/") | _OWN


def content(shapes: dict[str, Shape], shown: dict[str, Any] | None = None) -> Shape:
    """`shown` has an example for some of the media types."""
    given = {media_type: {"example": example} for media_type, example in (shown or {}).items()}
    return {media_type: {"schema": shape} | given.get(media_type, {}) for media_type, shape in shapes.items()}


def as_json(name: str) -> dict[str, Shape]:
    return {"application/json": ref(name)}


def json_request(name: str, example: object) -> Shape:
    return {"required": True, "content": content(as_json(name), {"application/json": example})}


def in_the_path(name: str, example: object) -> list[Shape]:
    return [{"name": name, "in": "path", "schema": TEXT | {"minLength": 1}, "example": example}]


UNCHANGED: dict[int, tuple[str, dict[str, Shape]]] = {304: ("It is as it was at the `If-None-Match` tag.", {})}
BATCH = {
    NDJSON: TEXT | {"description": "One JSON value a line, in the order of the logs; a bad log gives its problem."}
}
WORKBOOK = {200: ("The scores with the wrong ones marked, and the ruling.", {XLSX: TEXT | {"format": "binary"}})}
_ONE_LOG = as_json("Log") | {
    "text/plain": TEXT | {"description": "A transcript, a score sheet, or a note in a player's own words."},
    "text/csv": TEXT | {"description": "A score sheet."},
    XLSX: TEXT | {"format": "binary", "description": "A score sheet."},
    "multipart/form-data": _object(file=TEXT | {"format": "binary"}),
}
_LOGS = {
    "application/json": examples.LOG,
    "text/plain": examples.NOTE,
    "text/csv": examples.SHEET,
    NDJSON: examples.BATCH,
}
ONE_LOG_BODY = {"required": True, "content": content(_ONE_LOG, _LOGS)}
LOG_BODY = {
    "required": True,
    "content": content(_ONE_LOG | {NDJSON: TEXT | {"description": "A batch: one JSON log a line."}}, _LOGS),
}


def operation(
    blueprint: Blueprint, scope: str | None, answers: dict[int, tuple[str, dict[str, Shape]]], *errors: int, **more: Any
) -> Callable[[View], View]:
    statuses = sorted({403, 429, 503, *errors, *([401] if scope else [])})
    problem = content({"application/problem+json": ref("Problem")})
    responses: dict[int, Shape] = {
        status: {"description": text, "content": content(shapes)} for status, (text, shapes) in answers.items()
    }
    responses |= {status: {"description": _ERRORS[status], "content": problem} for status in statuses}
    for status, response in responses.items():
        named = ["ETag"] * (status == 200 and 304 in answers) + ["Location"] * (status < 300 and 201 in answers)
        names = ["X-Request-ID", *named, *_HEADERS_OF_A_STATUS.get(status, ())]
        response["headers"] = {name: {"description": _HEADERS[name], "schema": TEXT} for name in names}

    def declare(view: View) -> View:
        security = [{"key": [scope]}] if scope else []
        document = blueprint.doc(responses=responses, security=security, operationId=view.__name__, **more)
        documented: View = document(view)
        return needs(scope)(documented)

    return declare


BODY_ERRORS = (400, 408, 413, 415, 422)
