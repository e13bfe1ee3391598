"""Where the time of one request goes, in one process, in units of `json.loads` on the same bytes."""

import json
import logging
import os
import tempfile

from flask import Flask, request
from werkzeug.test import EnvironBuilder

import referee
from benchmarks.corpus import as_bytes, whole_matches
from benchmarks.measure import row, side_by_side
from referee.api.observe import JsonLines
from referee.archive.storage.database import Database
from referee.archive.upgrade import upgrade
from referee.formats.json_text import parse_json
from referee.interpret import read_log
from referee.settings import Settings
from referee.web.served import create_app


def _requests(app: Flask, logs: list[bytes]) -> tuple:
    built = (
        EnvironBuilder("/v1/validations", method="POST", data=log, content_type="application/json") for log in logs
    )
    return lambda environ: list(app(environ, lambda *status: None)), [each.get_environ() for each in built]


def run() -> None:
    logs, bare = list(map(as_bytes, whole_matches(1000, seed=5))), Flask("bare")
    bare.post("/v1/validations")(lambda: {"hands": len(request.get_json()["hands"])})
    with tempfile.TemporaryDirectory() as folder, open(os.devnull, "w") as nowhere:
        handler, logger = logging.StreamHandler(nowhere), logging.getLogger("referee")
        handler.setFormatter(JsonLines())
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
        upgrade(Database(url := f"sqlite:///{folder}/stages.db"))
        stages = {
            "parsing strictly": (lambda log: parse_json(log.decode()), logs),
            "and reading the log": (read_log, logs),
            "and judging it": (referee.check, logs),
            "and the request around it": _requests(create_app(Settings(url, "off")), logs),
            "and the rate limit": _requests(create_app(Settings(url, "1000000/minute")), logs),
            "a request that only parses": _requests(bare, logs),
        }
        parse, *times = side_by_side((json.loads, logs), *stages.values(), warm=200)
        logger.removeHandler(handler)
    for stage, seconds in zip(stages, times, strict=True):
        row(f"Stages: {stage}", seconds / parse, None)
