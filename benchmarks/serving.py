"""Requests a second, against a view that only parses the body.

Run as a module, this is `referee serve` with that one view added in front of it, outside all of the service's hooks.
"""

import socket
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import requests

from benchmarks.corpus import as_bytes, whole_matches
from benchmarks.measure import row
from referee import limits
from tests.api.test_bad_networks import CROWD, NDJSON, batch, begin
from tests.servers import REFEREE, Server
from tests.support import one_hand

_CLIENTS = 4
_ROUND = 200
_ROUNDS = 12


def _with_a_bare_view(settings, locked):
    from flask import Flask, request

    from referee.api.gateway import Gateway
    from referee.web.served import create_app

    service, bare = create_app(settings, locked), Flask("bare")
    bare.post("/bare")(lambda: {"hands": len(request.get_json()["hands"])})
    bare.extensions["referee"] = service.extensions["referee"]
    service, bare = Gateway(service, 30), Gateway(bare, 30)
    return lambda scope, *ends: (bare if scope["path"] == "/bare" else service)(scope, *ends)


def _post_all(port: int, path: str, bodies: list[bytes], status: bytes) -> None:
    """A bare socket, so that the client takes little of the machine."""
    with socket.create_connection(("127.0.0.1", port)) as connection, connection.makefile("rb") as answers:
        for body in bodies:
            head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            connection.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
            assert answers.readline().split()[1] == status
            headers = dict(line.lower().split(b":", 1) for line in iter(answers.readline, b"\r\n"))
            answers.read(int(headers[b"content-length"]))


def _rates(bodies: list[bytes], rate_limit: str) -> list[float]:
    seconds = {("/bare", b"200"): 0.0, ("/v1/validations", b"200"): 0.0, ("/v1/matches", b"201"): 0.0}
    # Beside the checkout, since the temporary folder may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=".") as folder, ThreadPoolExecutor(_CLIENTS) as clients:
        url, command = f"sqlite:///{Path(folder).resolve()}/bench.db", [sys.executable, "-m", "benchmarks.serving"]
        with Server(url, Path(folder), command=command, REFEREE_RATE_LIMIT=rate_limit) as server:
            for round_ in range(_ROUNDS):
                sent = bodies[round_ * _ROUND : (round_ + 1) * _ROUND]
                for path, status in seconds:
                    began = time.perf_counter()
                    shares = [sent[client::_CLIENTS] for client in range(_CLIENTS)]
                    for done in [clients.submit(_post_all, server.port, path, share, status) for share in shares]:
                        done.result()
                    seconds[path, status] += (time.perf_counter() - began) * (round_ >= 2)
    return [_ROUND * (_ROUNDS - 2) / total for total in seconds.values()]


@contextmanager
def _server() -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory(dir=".") as folder,
        Server(f"sqlite:///{Path(folder).resolve()}/bench.db", Path(folder), command=[REFEREE]) as server,
    ):
        yield server


def _among_slow_clients(kind: str, path: str, body: bytes, sent: int | None) -> None:
    with _server() as server, ExitStack() as crowd:
        for number in range(CROWD):
            own = body.replace(b'"title"', b'"event": "%d", "title"' % number)
            crowd.enter_context(begin(server, path, NDJSON, own, sent))
        slowest = 0.0
        for seed in range(40):
            for route in ("/v1/validations", "/v1/matches"):
                answer = requests.post(server.url + route, json=one_hand(seed))
                answer.raise_for_status()
                slowest = max(slowest, answer.elapsed.total_seconds())
    row(f"The slowest of 80 ordinary requests, among {CROWD} {kind}", 1000 * slowest, 2000, unit=" ms")


def _among_keyless_work() -> None:
    with _server() as server, ExitStack() as crowd:
        table = requests.post(f"{server.url}/v1/tables", json={"players": ["A", "B"], "hands": [{}]}).json()["id"]
        for hands in (400, 1000) * CROWD:
            slow = {
                "players": ["A", "B"],
                "hands": [{"places": ["A"], "scores": {"A": 1, "B": 0}}] * hands,
                "totals": {"A": 1},
            }
            crowd.enter_context(begin(server, "/v1/validations?explain=true", "application/json", as_bytes(slow)))
        answers = [requests.get(server.url + path) for path in ("/record", "/static/record.js") * 10]
        moves = (f"{server.url}/v1/tables/{table}/moves?after={version}" for version in range(20))
        answers += [requests.post(address, json={"all_pass": True}) for address in moves]
    assert all(answer.ok for answer in answers)
    slowest = max(answer.elapsed.total_seconds() for answer in answers)
    row(
        f"The slowest of 40 pages and live moves, among {2 * CROWD} slow keyless checks",
        1000 * slowest,
        2000,
        unit=" ms",
    )


def _with_unfinished_uploads() -> None:
    with _server() as server, ExitStack() as crowd:
        for _ in range(200):
            crowd.enter_context(begin(server, "/v1/validations", "text/plain", bytes(limits.LOG_BYTES), -1))
        held = max(each.memory_info().rss for each in psutil.Process(server.process.pid).children())
    row("A worker with 200 unfinished uploads of 2 MiB", held / 1e6, 300, unit=" MB")


def run() -> None:
    _among_keyless_work()
    _with_unfinished_uploads()
    _among_slow_clients("stalled uploads", "/v1/matches", batch(10), 100)
    _among_slow_clients("batches to judge, unread", "/v1/validations", batch(10_000), None)
    _among_slow_clients("batches to store, unread", "/v1/matches", batch(10_000), None)
    bodies = list(map(as_bytes, whole_matches(_ROUND * _ROUNDS, seed=3)))
    for rate_limit, note in (("off", "rate limits off"), ("1000000/minute", "rate limits on")):
        bare, validations, matches = _rates(bodies, rate_limit)
        work, detail = (
            f"`POST /v1/validations`, against a view that only parses; {note}",
            f"{validations:.0f} against {bare:.0f} a second",
        )
        row(work, 100 * validations / bare, 25, detail, True, "%")
        work = f"`POST /v1/matches` on SQLite, against validations; {note}"
        row(work, 100 * matches / validations, 40, f"{matches:.0f} a second", True, "%")


if __name__ == "__main__":
    from referee.cli import main, serve

    serve._load_app = _with_a_bare_view
    main()
