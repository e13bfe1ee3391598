"""Request ids, one log line for each request, and metrics."""

import logging
import os
import random
import re
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any

from flask import Response, g, request
from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest, multiprocess

from referee.archive.chain.entries import timestamp
from referee.formats.json_text import json_line
from referee.language import _
from referee.problem import refusal

REQUESTS = Counter("referee_requests", "Requests answered.", ["method", "route", "status"])
SECONDS = Histogram("referee_request_seconds", "Time until the answer begins.", ["route"])
_RULINGS = Counter("referee_rulings", "Logs judged.", ["verdict"])
_REQUEST_ID = re.compile(r"(?!.*tlr_)[A-Za-z0-9._-]{1,64}")
_logger = logging.getLogger("referee")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": timestamp(datetime.fromtimestamp(record.created, UTC)),
            "level": record.levelname.lower(),
            "message": record.getMessage().encode(errors="replace").decode(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info).encode(errors="replace").decode()
        return json_line(line).rstrip("\n")


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return REQUESTS.labels(method, route, status), SECONDS.labels(route)


def begin() -> None:
    given = request.environ.get("HTTP_X_REQUEST_ID", "")
    g.request_id = given if _REQUEST_ID.fullmatch(given) else f"{random.getrandbits(96):024x}"
    g.began = time.perf_counter()


def _route() -> tuple[str, str]:
    """The route's pattern is noted and never the address, which can hold a share's secret or a player's name."""
    return (request.method, request.url_rule.rule) if request.url_rule else ("other", "unmatched")


def failed(exc_info: Any) -> None:
    fields = dict(zip(("method", "route"), _route(), strict=True), request_id=g.get("request_id"))
    _logger.error("request failed", exc_info=exc_info, extra={"fields": fields})


def count_ruling(verdict: str) -> None:
    with suppress(OSError):
        _RULINGS.labels(verdict).inc()


def end(response: Response) -> Response:
    seconds, (method, route), caller = time.perf_counter() - g.began, _route(), g.get("caller")
    # A metric's first use makes a file in a temporary folder, which may have been cleared or be full.
    with suppress(OSError):
        counter, histogram = _series(method, route, response.status_code)
        counter.inc()
        histogram.observe(seconds)
    fields = {
        "request_id": g.request_id,
        "method": method,
        "route": route,
        "status": response.status_code,
        "ms": round(seconds * 1000, 1),
        "key_name": caller and caller.name,
    }
    if _logger.isEnabledFor(logging.INFO):
        # Made by hand, which spares logging its search of the stack for the caller.
        _logger.handle(
            _logger.makeRecord(_logger.name, logging.INFO, "", 0, "request", (), None, extra={"fields": fields})
        )
    response.headers.add("X-Request-ID", g.request_id)
    return response


def exposition() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    if not os.path.isdir(os.environ["PROMETHEUS_MULTIPROC_DIR"]):
        raise refusal(_("The temporary folder of the metrics has been removed. Restart the service to have them."), 503)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
