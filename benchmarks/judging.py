"""The cost of a ruling."""

import json
import random
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import referee
from benchmarks.corpus import as_bytes, as_transcript, struck_out, whole_matches
from benchmarks.measure import ms, row, side_by_side
from tests.simulator.match import Match


def against_parsing() -> None:
    logs = whole_matches(2000)
    full, struck = list(map(as_bytes, logs)), list(map(struck_out, logs))
    parse, check = side_by_side((json.loads, full), (referee.check, full), warm=500)
    size = statistics.mean(map(len, full)) / 1000
    row("`check` on JSON, against `json.loads`", check / parse, 8, f"{ms(check)} for {size:.0f} KB")
    others = {
        "The same games as transcripts, against JSON": (list(map(as_transcript, logs)), 3),
        "JSON without deals, passes and suits, against JSON": (list(map(as_bytes, struck)), 10),
        "Transcripts without them, against JSON": (list(map(as_transcript, struck)), 10),
    }
    check, *times = side_by_side((referee.check, full), *((referee.check, x) for x, _ in others.values()), warm=500)
    for (work, (_, target)), seconds in zip(others.items(), times, strict=True):
        row(work, seconds / check, target, ms(seconds))


def _long_match(rng: random.Random, hands: int) -> bytes:
    """With a wrong score and a wrong total, so that `explain` has both a hand and the whole log to try rules on."""
    log = Match(rng, "mien-nam", 4, hands, lumpy=False).log
    log["hands"][-1]["scores"]["An"] += 1
    log["totals"]["Chi"] += 1
    return as_bytes(log)


def by_length() -> None:
    rng = random.Random(2)
    short, long = ([_long_match(rng, hands) for _ in range(30)] for hands in (10, 100))
    for work, check in (("", referee.check), (", with `explain`", partial(referee.check, explain=True))):
        ten, hundred = side_by_side((check, short), (check, long), warm=10)
        row(f"100 hands against 10{work}", hundred / ten, 12, ms(hundred))


def start_up() -> None:
    sample = Path(__file__).parents[1] / "sample_logs" / "clean-match.json"
    commands = [[sys.executable, "-c", "pass"], [Path(sys.executable).with_name("referee"), "check", sample]]
    times: list[list[float]] = [[], []]
    for _ in range(20):
        for command, seconds in zip(commands, times, strict=True):
            began = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            seconds.append(time.perf_counter() - began)
    bare, check = map(statistics.median, times)
    row("`referee check`, start to exit, against `python -c pass`", check / bare, 20, ms(check))


def run() -> None:
    against_parsing()
    by_length()
    start_up()
