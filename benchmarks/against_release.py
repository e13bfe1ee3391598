"""What the doors cost, against the last release. Both servers run at once, and take turns at the same logs."""

import http.client
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.cold import CHECKOUT, LAST_RELEASE, install
from benchmarks.corpus import as_bytes, whole_matches
from benchmarks.measure import row
from tests.servers import Server, environment

_COMMAND = (sys.executable, "-P", "-m", "referee")
_TURNS, _IN_A_TURN, _IMPORTS = 10, 200, 7


def _validating(installs: list[Path], logs: list[bytes], folder: Path) -> list[float]:
    with ExitStack() as stack:
        servers = [
            stack.enter_context(
                Server(f"sqlite:///{folder}/{number}.db", folder, command=_COMMAND, PYTHONPATH=str(each))
            )
            for number, each in enumerate(installs)
        ]
        seconds = [0.0] * len(servers)
        for turn in range(_TURNS):
            for number, server in enumerate(servers):
                connection, before = http.client.HTTPConnection("127.0.0.1", server.port), server.cpu_seconds()
                for log in logs[turn * _IN_A_TURN :][:_IN_A_TURN]:
                    connection.request("POST", "/v1/validations", log, {"Content-Type": "application/json"})
                    assert b'"verdict":"valid"' in connection.getresponse().read()
                seconds[number] += server.cpu_seconds() - before
    return seconds


def _importing(installed_in: Path, file: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        settings = environment(f"sqlite:///{folder}/archive.db", PYTHONPATH=str(installed_in))
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([*_COMMAND, "import", file], env=settings, check=True, capture_output=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def run() -> None:
    logs = list(map(as_bytes, whole_matches(_TURNS * _IN_A_TURN, seed=8, hands=2)))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        install(os.fspath(released := folder / "released"), *LAST_RELEASE)
        (released / "uvloop.py").write_text("raise ImportError('that release did not install it')")
        now, then = _validating([CHECKOUT, released], logs, folder)
        row("`POST /v1/validations`, CPU time against the last release", 100 * now / then, 70, unit="%")
        (file := folder / "logs.ndjson").write_bytes(b"\n".join(logs))
        ratios = [_importing(CHECKOUT, file) / _importing(released, file) for _ in range(_IMPORTS)]
        row(f"`referee import` of {len(logs):,} logs, the same", 100 * statistics.median(ratios), 70, unit="%")
