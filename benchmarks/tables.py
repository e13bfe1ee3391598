"""What a move costs at a live table, on a real server with a key and the default rate limit's counter."""

import http.client
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import referee
from benchmarks.corpus import as_bytes
from benchmarks.measure import ms, row, side_by_side
from tests.servers import REFEREE, Postgres, Server, environment
from tests.simulator.match import Match

_RULES = {"extends": "mien-nam", "target": None, "instant_wins": [], "later_lead": "opening"}
_TRIES = 30


class Client:
    def __init__(self, server: Server, key: str) -> None:
        self.connection, self.key = http.client.HTTPConnection("127.0.0.1", server.port), key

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


def _timed(client: Client, path: str, body: dict) -> float:
    began = time.perf_counter()
    assert client.post(path, body).get("applied", True)
    return time.perf_counter() - began


def _over_http(client: Client, tries: list, where: str) -> None:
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


def on_each_database() -> Iterator[tuple[str, Server, Client]]:
    with ExitStack() as stack:
        # Beside the checkout, since the temporary folder may be in memory, where a sync costs nothing.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="."))).resolve()
        databases = {"SQLite": f"sqlite:///{folder}/bench.db"}
        if Postgres.programs():
            stack.callback((cluster := Postgres()).remove)
            databases["PostgreSQL"] = cluster.new_database()
        for where, url in databases.items():
            key = subprocess.check_output([REFEREE, "keys", "create", "bench"], env=environment(url), text=True).strip()
            with Server(url, folder, command=[REFEREE], REFEREE_RATE_LIMIT="1000000/minute") as server:
                yield where, server, Client(server, key)


def run() -> None:
    tries = _at_hands_1_and_100()
    _in_a_game(tries)
    for where, _server, client in on_each_database():
        _over_http(client, tries, where)
