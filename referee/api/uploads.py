"""Request bodies, within their limits. The gateway has received each one, and states its length."""

from collections.abc import Iterator
from typing import Any

from flask import request

from referee import limits
from referee.api.answers import NDJSON
from referee.formats.batch import batch_lines
from referee.formats.json_text import parse_json
from referee.formats.media import HEAD, WRITTEN, refuse_other_media
from referee.formats.text import decode, too_large
from referee.interpret import Form
from referee.language import N_, _
from referee.problem import refusal

_MULTIPART_WRAPPING = 16 * 1024
_SMALL_BODY = 64 * 1024
LARGEST_FORM = limits.LOG_BYTES + _MULTIPART_WRAPPING
UNRECEIVED = "referee.unreceived"
UNRECEIVED_BECAUSE = {
    "cut_short": (400, N_("The request was cut short. Send it again.")),
    "stalled": (408, N_("The request stopped arriving. Send it again.")),
    "no_room": (503, N_("The service has no room in its temporary folder for this batch. Send it in parts of 2 MiB.")),
    "crowded": (503, N_("Too many large uploads are under way. Send this one again when they have ended.")),
}


def _refuse_other_media() -> None:
    """Most photos are over the limit, and their sender is better served by hearing that it is a photo."""
    request.max_content_length = request.content_length or HEAD
    head = request.stream.read(HEAD)
    refuse_other_media(head.partition(b"\r\n\r\n")[2] if request.mimetype == "multipart/form-data" else head)


def _refuse_past(limit: int, stated: int) -> None:
    if (request.content_length or 0) > limit:
        _refuse_other_media()
        raise too_large(stated)


def refuse_a_part() -> None:
    """Nothing is done for a request that did not arrive whole."""
    if trouble := request.environ.get(UNRECEIVED):
        status, message = UNRECEIVED_BECAUSE[trouble]
        raise refusal(_(message), status)


def body(limit: int = limits.LOG_BYTES, wrapping: int = 0) -> bytes:
    _refuse_past(limit + wrapping, limit)
    request.max_content_length = request.max_form_memory_size = limit + wrapping
    return request.get_data()


def json_body(limit: int = _SMALL_BODY) -> Any:
    """An empty body is an empty object."""
    data = body(limit)
    if data and not request.is_json:
        raise refusal(_("Send this as application/json."), 415)
    return parse_json(decode(data)) if data else {}


def is_batch() -> bool:
    return request.mimetype == NDJSON


def uploaded_log() -> tuple[bytes, Form | None]:
    if request.is_json:
        return body(), "json"
    if request.mimetype in WRITTEN:
        return body(), None
    if request.mimetype != "multipart/form-data":
        _refuse_other_media()
        message = _(
            "Send a log as application/json, text/plain or a multipart “file”, or a batch as application/x-ndjson."
        )
        raise refusal(message, 415)
    body(wrapping=_MULTIPART_WRAPPING)
    parts = [file.read() for file in request.files.getlist("file")] + [
        text.encode() for text in request.form.getlist("file")
    ]
    if len(parts) != 1 or {*request.files, *request.form} != {"file"}:
        raise refusal(_("The form must have exactly one part, named “file”. Options go in the address."), at="/file")
    return parts[0], None


def uploaded_batch() -> Iterator[bytes]:
    _refuse_past(limits.BATCH_BYTES, limits.BATCH_BYTES)
    return (line for _number, line in batch_lines(request.environ["wsgi.input"]))
