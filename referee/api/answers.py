"""JSON, NDJSON and problem responses."""

import logging
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec
from flask import Response, g, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from referee.formats.json_text import json_line
from referee.formats.media import XLSX
from referee.formats.text import too_large
from referee.language import N_, _, language, speaking
from referee.problem import Problem, refusal
from referee.version import VERSION

NDJSON = "application/x-ndjson"
_HTTP_ERRORS = {
    400: N_("The request cannot be read."),
    404: N_("There is nothing at this address."),
    405: N_("This address does not take that method."),
    429: N_("Too many requests have come from your address. Wait a little and try again."),
    500: N_("The referee failed. Please report this, with the X-Request-ID of the answer."),
}
_logger = logging.getLogger("referee")


def answer(body: object, status: int = 200, media_type: str = "application/json") -> Response:
    return Response(msgspec.json.encode(body), status, content_type=media_type)


def answer_workbook(workbook: bytes, name: str) -> Response:
    disposition = {"Content-Disposition": f'attachment; filename="{name}.xlsx"'}
    return Response(workbook, content_type=XLSX, headers=disposition)


def _tag(edition: str) -> str:
    return f"{edition}-{language.get()}-{VERSION}"


def tagged(response: Response, edition: str) -> Response:
    response.set_etag(_tag(edition))
    return response


def not_modified(edition: str) -> Response | None:
    """A proxy that compresses an answer makes its tag weak."""
    return tagged(Response(status=304), edition) if request.if_none_match.contains_weak(_tag(edition)) else None


def answer_lines(groups: Iterator[Iterable[Any]]) -> Response:
    """Streams after the request has returned, so each group is made under the request's language."""
    code = language.get()

    def lines() -> Iterator[bytes]:
        while True:
            with speaking(code):
                group = next(groups, None)
            if group is None:
                return
            yield "".join(map(json_line, group)).encode()

    return Response(lines(), content_type=NDJSON)


def or_problem(make: Callable[..., dict[str, Any]], *arguments: Any) -> dict[str, Any]:
    try:
        return make(*arguments)
    except Problem as problem:
        return problem.to_dict()


def as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        if error.status == 503:
            _logger.warning(
                "unavailable",
                extra={
                    "fields": {"request_id": g.get("request_id"), "cause": str(getattr(error.__cause__, "orig", error))}
                },
            )
        return error
    status = (error.code or 500) if isinstance(error, HTTPException) else 500
    if status == 413:
        return too_large()
    return refusal(_(_HTTP_ERRORS.get(status, _HTTP_ERRORS[400])), status)


def answer_problem(error: Exception) -> Response:
    problem = as_problem(error)
    return with_advice(answer(problem.to_dict(), problem.status, "application/problem+json"), error)


def with_advice(response: Response, error: Exception) -> Response:
    """The headers that an error's status calls for."""
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif response.status_code in (429, 503):
        response.headers["Retry-After"] = "5"
    elif isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response
