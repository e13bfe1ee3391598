"""Request bodies, read within their limits."""

import tempfile
from collections.abc import Iterator
from typing import Any

from flask import request

from referee import limits
from referee.api.answers import NDJSON
from referee.formats import Form
from referee.formats.batch import batch_lines
from referee.formats.json_text import parse_json
from referee.formats.media import HEAD, WRITTEN, refuse_other_media
from referee.formats.text import decode, too_large
from referee.language import _
from referee.problem import refusal

_MULTIPART_WRAPPING = 16 * 1024
_SMALL_BODY = 64 * 1024


def _refuse_other_media() -> None:
    """Most photos are over the limit, and their sender is better served by hearing that it is a photo."""
    request.max_content_length = request.content_length or HEAD
    head = request.stream.read(HEAD)
    refuse_other_media(head.partition(b"\r\n\r\n")[2] if request.mimetype == "multipart/form-data" else head)


def _limit_to(limit: int, stated: int) -> None:
    if (request.content_length or 0) > limit:
        _refuse_other_media()
        raise too_large(stated)
    # Flask cuts a chunked body at this length without a word, so one byte more is let through to show the excess.
    request.max_content_length = request.max_form_memory_size = limit + 1


def body(limit: int = limits.LOG_BYTES, wrapping: int = 0) -> bytes:
    _limit_to(limit + wrapping, limit)
    data = request.get_data()
    if len(data) > limit + wrapping:
        raise too_large(limit)
    # granian reports a client that hangs up as the end of the body.
    if len(data) < (request.content_length or 0):
        raise refusal(_("The request was cut short. Send it again."), 400)
    return data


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
    """Spooled whole before any answer is sent: most clients do not read while they are still writing."""
    _limit_to(limits.BATCH_BYTES, limits.BATCH_BYTES)
    spool = tempfile.SpooledTemporaryFile(limits.LOG_BYTES)  # noqa: SIM115
    while chunk := request.stream.read(256 * 1024):
        spool.write(chunk)
        if spool.tell() > limits.BATCH_BYTES:
            spool.close()
            raise too_large(limits.BATCH_BYTES)
    spool.seek(0)

    def lines() -> Iterator[bytes]:
        with spool:
            yield from (line for number, line in batch_lines(spool))

    return lines()
