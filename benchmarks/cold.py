"""`check` against `json.loads` on logs that a new process meets once each, as pure Python and compiled."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.corpus import as_bytes, whole_matches
from benchmarks.measure import row

_CHECKOUT = Path(__file__).parents[1]
_PROCESSES = 15
_MEASURE = """
import json, sys, referee
from benchmarks.measure import side_by_side
logs = sys.stdin.buffer.read().splitlines()
parse, check = side_by_side((json.loads, logs), (referee.check, logs))
print(check / parse)
"""


def ratio(logs: bytes, installed_in: Path | str) -> float:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [installed_in, _CHECKOUT]))}
    command = [sys.executable, "-P", "-c", _MEASURE]
    runs = (subprocess.check_output(command, input=logs, env=environment) for _ in range(_PROCESSES))
    return statistics.median(map(float, runs))


def run() -> None:
    logs = b"\n".join(map(as_bytes, whole_matches(250, seed=7, hands=2)))
    row("250 short logs, met once by a new process, against `json.loads`", ratio(logs, _CHECKOUT), None)
    with tempfile.TemporaryDirectory() as folder:
        install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder, _CHECKOUT]
        subprocess.run(install, check=True, env=os.environ | {"REFEREE_COMPILE": "1"})
        row("The same, compiled", ratio(logs, folder), 5)
