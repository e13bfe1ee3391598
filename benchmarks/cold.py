"""Logs that a new process meets once each: against `json.loads`, and against the last release."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.corpus import as_bytes, whole_matches
from benchmarks.measure import row

CHECKOUT = Path(__file__).parents[1]
LAST_RELEASE = (f"git+{CHECKOUT.as_uri()}@140c9af", "orjson")
_PROCESSES = 15
_MEASURE = """
import json, sys, referee
from benchmarks.measure import side_by_side
logs = sys.stdin.buffer.read().splitlines()
work = (lambda log: referee.check(log).to_dict()) if sys.argv[1:] else referee.check
parse, check = side_by_side((json.loads, logs), (work, logs))
print(check / parse)
"""


def _ratios(logs: bytes, installs: list[Path | str], *arguments: str) -> list[float]:
    """The installs take turns."""

    def ratio(installed_in: Path | str) -> float:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [installed_in, CHECKOUT]))}
        command = [sys.executable, "-P", "-c", _MEASURE, *arguments]
        return float(subprocess.check_output(command, input=logs, env=environment))

    rounds = [list(map(ratio, installs)) for _ in range(_PROCESSES)]
    return list(map(statistics.median, zip(*rounds, strict=True)))


def install(folder: str, *packages: Path | str, **settings: str) -> None:
    command = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder, *packages]
    subprocess.run(command, check=True, env=os.environ | settings)


def run() -> None:
    logs = b"\n".join(map(as_bytes, whole_matches(250, seed=7, hands=2)))
    with tempfile.TemporaryDirectory() as compiled_in, tempfile.TemporaryDirectory() as released_in:
        install(compiled_in, CHECKOUT, REFEREE_COMPILE="1")
        install(released_in, *LAST_RELEASE)
        pure, compiled = _ratios(logs, [CHECKOUT, compiled_in])
        row("250 short logs, met once by a new process, against `json.loads`", pure, None)
        row("The same, compiled", compiled, 5)
        pure, compiled, released = _ratios(logs, [CHECKOUT, compiled_in, released_in], "to_dict")
    row("`check` and `to_dict` on them, against the last release", 100 * pure / released, 70, unit="%")
    row("The same, compiled", 100 * compiled / released, 40, unit="%")
