"""The archive as it grows from 10,000 matches to 100,000."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

import psutil

import referee
from benchmarks.corpus import as_bytes, whole_matches
from benchmarks.measure import ms, row
from referee.archive.audits.checks import check_page
from referee.archive.audits.pages import all_pages
from referee.archive.storage.database import Database
from referee.game.presets import PRESETS
from referee.settings import Settings
from referee.web.served import create_app
from tests.simulator.match import Match

SIZES = (10_000, 100_000)
_CHUNK = 1000
_SEARCHES = [
    "",
    "cursor=2000",
    "player=Player 7",
    "player=nobody",
    "player=yer 7",
    "verdict=invalid",
    "verdict=inconclusive",
    "verified=true",
    "verified=false",
    "code=wrong_score",
    "code=too_low",
    "ruleset=casual",
    "event=Season 1",
    "external_id=game-5000",
    "since=2020-02-01",
    "until=2020-02-01",
    "since=2020-02-01&until=2020-02-01",
    "since=2040-01-01",
    "player=Player 7&ruleset=casual&verified=true",
    "player=Player 7&until=2020-03-01",
    "event=Season 1&verdict=invalid",
    "event=Season 1&player=Player 7",
]
_STANDINGS = [
    "/v1/standings",
    "/v1/standings?since=2020-01-01",
    "/v1/standings?verified=true&ruleset=casual",
    "/v1/standings?event=Season 1",
    "/v1/standings?event=season",
    "/v1/standings?player=Player 7",
    "/v1/standings?player=player",
    "/v1/balances",
    "/v1/balances?event=Season 9",
    "/standings",
    "/archive",
    "/archive?player=player",
]


def _one_hand_matches(first: int) -> bytes:
    """A hundred a day among forty players, for a stake, one in twenty with a wrong score."""
    rng, lines = random.Random(first), []
    for number in range(first, first + _CHUNK):
        log = Match(rng, rng.choice(list(PRESETS)), 4, 1, lumpy=False).log
        log["hands"][0]["scores"]["An"] += rng.random() < 0.05
        day = date(2020, 1, 1) + timedelta(number // 100)
        log |= {"external_id": f"game-{number}", "event": f"Season {number // 3000}", "played_at": str(day)}
        line = as_bytes(log | {"stake": {"amount": "1000", "unit": "đ"}})
        for name, player in zip(log["players"], rng.sample(range(40), 4), strict=True):
            line = line.replace(f'"{name}"'.encode(), f'"Player {player}"'.encode())
        lines.append(line + b"\n")
    return b"".join(lines)


def _command(url: str, *arguments: object) -> tuple[float, float]:
    """Seconds, and the peak megabytes of its largest process."""
    began, peak = time.perf_counter(), 0
    command = [Path(sys.executable).with_name("referee"), *map(str, arguments)]
    environment = os.environ | {"REFEREE_DATABASE_URL": url}
    process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            peak = max(peak, *(each.memory_info().rss for each in (process, *process.children())))
        except psutil.Error:
            continue
        time.sleep(0.1)
    assert process.returncode == 0
    return time.perf_counter() - began, peak / 1e6


def _searches(urls: list[str]) -> None:
    clients = [create_app(Settings(url, rate_limit="off")).test_client() for url in urls]
    ratios = {}
    for query in _SEARCHES:
        times: list[list[float]] = [[], []]
        for _ in range(41):
            for client, seconds in zip(clients, times, strict=True):
                began = time.perf_counter()
                assert client.get(f"/v1/matches?{query}").status_code == 200
                seconds.append(time.perf_counter() - began)
        small, large = map(statistics.median, times)
        ratios[query] = large / small, large
    worst = max(ratios, key=ratios.__getitem__)
    row(
        f"A page of the worst of {len(ratios)} searches, 100,000 against 10,000",
        ratios[worst][0],
        2,
        f"{ms(ratios[worst][1])}: `{worst}`",
    )


def _standings(url: str) -> None:
    client = create_app(Settings(url, rate_limit="off")).test_client()
    for address in _STANDINGS:
        times = []
        for _ in range(5):
            began = time.perf_counter()
            assert client.get(address).status_code == 200
            times.append(time.perf_counter() - began)
        row(f"`GET {address}` of 100,000", 1000 * statistics.median(times), 1000, unit=" ms")


def growth(folder: Path) -> None:
    urls = [f"sqlite:///{folder}/{size}.db" for size in SIZES]
    files = [folder / f"{size}.ndjson" for size in SIZES]
    with ProcessPoolExecutor() as pool, files[1].open("wb") as large:
        large.writelines(pool.map(_one_hand_matches, range(0, SIZES[1], _CHUNK)))
    with files[1].open("rb") as large:
        files[0].write_bytes(b"".join(islice(large, SIZES[0])))
    for name, *options in (["import"], ["export"], ["rebuild"], ["deals"], ["audit", "--workers", 1]):
        given = [[file] if name == "import" else options for file in files]
        (small, _), (large, peak) = (_command(url, name, *more) for url, more in zip(urls, given, strict=True))
        row(f"`referee {name}`, 100,000 against 10,000", large / small, 12, f"{large:.0f} s")
        row(f"`referee {name}` of 100,000, largest process", peak, 200, unit=" MB")
    seconds, peak = _command(urls[1], "audit", "--workers", 2)
    row("`referee audit`, gain from a second worker", large / seconds, None, f"{seconds:.0f} s, {peak:.0f} MB")
    _searches(urls)
    _standings(urls[1])


def audit_against_check(folder: Path) -> None:
    logs, url = list(map(as_bytes, whole_matches(2000, seed=4))), f"sqlite:///{folder}/whole.db"
    (folder / "whole.ndjson").write_bytes(b"\n".join(logs))
    _command(url, "import", folder / "whole.ndjson")
    audit_pages, unchecked = all_pages(Database(url)), iter(logs)
    audit = check = 0.0
    while True:
        began = time.process_time()
        if (page := next(audit_pages, None)) is None:
            break
        checked = check_page(page).checked
        middle = time.process_time()
        for log in islice(unchecked, checked):
            referee.check(log)
        audit, check = audit + middle - began, check + time.process_time() - middle
    row("`referee audit` of a match on one worker, against `check`", audit / check, 3, ms(audit / len(logs)))


def run() -> None:
    with tempfile.TemporaryDirectory(dir=".") as folder:
        audit_against_check(Path(folder).resolve())
        growth(Path(folder).resolve())
