"""What a move and a watcher cost at a live table, on a real server with a key and the default rate limit's counter."""

import http.client
import json
import random
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

import referee
from benchmarks.corpus import as_bytes
from benchmarks.measure import ms, row, side_by_side
from tests.servers import REFEREE, Postgres, Server, environment
from tests.simulator.match import Match

_RULES = {"extends": "mien-nam", "target": None, "instant_wins": [], "later_lead": "opening"}
_TRIES = 30
_WATCHERS, _AT_A_TABLE, _EVERY = 200, 4, 2
_SECONDS_A_MOVE, _POLLS = 4, 15


class _Client:
    def __init__(self, server: Server, key: str) -> None:
        self.connection, self.key = http.client.HTTPConnection("127.0.0.1", server.port), key

    def get(self, path: str, tag: str) -> str:
        self.connection.request("GET", path, headers={"If-None-Match": tag})
        answer = self.connection.getresponse()
        answer.read()
        assert answer.status in (200, 304)
        return answer.headers["ETag"]

    def post(self, path: str, body: object = None) -> dict:
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        self.connection.request("POST", path, as_bytes(body) if body else None, headers)
        answer = self.connection.getresponse()
        assert answer.status in (200, 201)
        return json.loads(answer.read())

    def open(self, log: dict) -> str:
        return f"/v1/tables/{self.post('/v1/tables?strict=true', log)['id']}"


def _at_hands_1_and_100() -> list[tuple[dict, dict, list]]:
    """The same hand, dealt and not yet played, as the first of a log and as its hundredth; and its moves."""
    rng = random.Random(1)
    earlier = Match(rng, _RULES, 4, 99, lumpy=False).log
    heading, tries = {"ruleset": _RULES, "players": earlier["players"]}, []
    for _ in range(_TRIES):
        (hand,) = Match(rng, _RULES, 4, 1, lumpy=False).log["hands"]
        dealt = [{"deal": hand["deal"]}]
        tries.append((heading | {"hands": dealt}, heading | {"hands": earlier["hands"] + dealt}, hand["moves"]))
    return tries


def _in_a_game(tries: list) -> None:
    def move(given: tuple[referee.Game, dict]) -> None:
        assert not given[0].add_move(given[1])
        _ = given[0].position

    sides = [[], []]
    for *logs, moves in tries:
        for side, log in zip(sides, logs, strict=True):
            game = referee.Game.from_log(log)
            side += [(game, each) for each in moves]
    first, hundredth = side_by_side((move, sides[0]), (move, sides[1]), warm=100)
    row("A move and its position in `Game`, hand 100 against hand 1", hundredth / first, 1.5, ms(hundredth))


def _timed(client: _Client, path: str, body: dict) -> float:
    began = time.perf_counter()
    assert client.post(path, body).get("applied", True)
    return time.perf_counter() - began


def _over_http(client: _Client, tries: list, where: str) -> None:
    seconds, count = [0.0, 0.0, 0.0], 0
    for *logs, moves in tries:
        tables = list(map(client.open, logs))
        match = logs[0] | {"hands": [logs[0]["hands"][0] | {"moves": moves}]}
        for version, move in enumerate(moves):
            sent = [(f"{table}/moves?after={version}", move) for table in tables]
            for index, (path, body) in enumerate([*sent, ("/v1/matches", match | {"title": str(version)})]):
                seconds[index] += _timed(client, path, body)
        count += len(moves)
    first, hundredth, stored = (total / count for total in seconds)
    row(f"A move over HTTP on {where}, hand 100 against hand 1", hundredth / first, 1.5, ms(hundredth))
    row(f"A durable move on {where}, against storing a one-hand match", first / stored, 1, f"{ms(first)}; {ms(stored)}")


def _cpu_seconds(server: Server) -> float:
    whole = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (whole, *whole.children(recursive=True)))


def _watching(server: Server, client: _Client, tries: list, where: str) -> None:
    """Pages watch tables that are in their tenth hand. The moves' own cost is left out."""
    tables = []
    for number in range(_WATCHERS // _AT_A_TABLE):
        _first, log, moves = tries[number % len(tries)]
        table = client.open(log | {"hands": log["hands"][-10:]})
        watch = client.post(f"{table}/share")["url"].removeprefix(server.url) + "?part"
        tables.append((table, iter(moves), watch, ['""'] * _AT_A_TABLE))
    spent = 0.0
    for poll in range(_POLLS):
        for table, moves, _watch, _tags in tables[poll % 2 :: _SECONDS_A_MOVE // _EVERY]:
            client.post(f"{table}/moves", next(moves))
        before = _cpu_seconds(server)
        for _table, _moves, watch, tags in tables:
            tags[:] = [client.get(watch, tag) for tag in tags]
        spent += (_cpu_seconds(server) - before) * (poll > 0)
    share = 100 * spent / ((_POLLS - 1) * _EVERY)
    detail = f"{len(tables)} tables, each with a move every {_SECONDS_A_MOVE} s"
    row(f"{_WATCHERS} watchers polling every {_EVERY} s on {where}, of one worker", share, 25, detail, unit="%")


def run() -> None:
    tries = _at_hands_1_and_100()
    _in_a_game(tries)
    with ExitStack() as stack:
        # Beside the checkout, since the temporary folder may be in memory, where a sync costs nothing.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="."))).resolve()
        databases = {"SQLite": f"sqlite:///{folder}/bench.db"}
        if Postgres.programs():
            stack.callback((cluster := Postgres()).remove)
            databases["PostgreSQL"] = cluster.new_database()
        for where, url in databases.items():
            key = subprocess.check_output([REFEREE, "keys", "create", "bench"], env=environment(url), text=True).strip()
            with Server(url, folder, REFEREE_RATE_LIMIT="1000000/minute") as server:
                client = _Client(server, key)
                _over_http(client, tries, where)
                _watching(server, client, tries, where)
