"""Request ids, one log line for each request, and metrics."""

import logging
import os
import random
import re
import time
from datetime import UTC, datetime
from functools import cache

from flask import Response, g, request
from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest, multiprocess

from referee.archive.chain import timestamp
from referee.formats.json_text import json_line

REQUESTS = Counter("referee_requests", "Requests answered.", ["method", "route", "status"])
SECONDS = Histogram("referee_request_seconds", "Time until the answer begins.", ["route"])
RULINGS = Counter("referee_rulings", "Logs judged.", ["verdict"])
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


def end(response: Response) -> Response:
    """The route's pattern is noted and never the address, which can hold a share's secret or a player's name."""
    seconds = time.perf_counter() - g.began
    rule, caller = request.url_rule, g.get("caller")
    method, route = (request.method, rule.rule) if rule else ("other", "unmatched")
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
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
