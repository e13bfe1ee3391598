"""Real servers under load, on both databases."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests

from tests.servers import Server, wait_until
from tests.support import one_hand

pytestmark = pytest.mark.lengthy
CLIENTS = 8
LOG = one_hand(1)


def send(session, server, number):
    return session.post(f"{server.url}/v1/matches", json=LOG | {"external_id": f"game-{number}"}, timeout=60)


def stored_ids(server):
    ids, cursor = [], {}
    while cursor is not None:
        page = requests.get(f"{server.url}/v1/matches", params=cursor | {"limit": 500}).json()
        ids += [item["id"] for item in page["items"]]
        cursor = page["next_cursor"] and {"cursor": page["next_cursor"]}
    return ids


def test_eight_clients_store_2000_matches_through_two_workers(database_url, tmp_path, run):
    def client(first):
        with requests.Session() as session:
            return [send(session, server, number).status_code for number in range(first, 2000, CLIENTS)]

    with Server(database_url, tmp_path, workers=2) as server, ThreadPoolExecutor(CLIENTS) as pool:
        assert list(itertools.chain(*pool.map(client, range(CLIENTS)))) == [201] * 2000
    assert run("audit", url=database_url).stdout == "ok: 2000 matches checked, 0 problems, 0 changed rulings\n"


def test_servers_that_start_together_keep_one_chain_and_store_a_log_once(database_url, tmp_path, run):
    servers, together = [Server(database_url, tmp_path).start() for _ in range(3)], threading.Barrier(CLIENTS)

    def client(index):
        answers = []
        for number in range(10):
            together.wait(60)
            answers.append(send(requests, servers[index % 3], number))
        return answers

    try:
        wait_until(lambda: all(server.is_up() for server in servers), "the servers")
        with ThreadPoolExecutor(CLIENTS) as pool:
            for answers in zip(*pool.map(client, range(CLIENTS)), strict=True):
                assert sorted(answer.status_code for answer in answers) == [200] * 7 + [201]
                assert len({answer.json()["id"] for answer in answers}) == 1
    finally:
        for server in servers:
            server.kill()
    assert run("audit", "--workers", 1, url=database_url).stdout.startswith("ok: 10 matches")


def test_kill_9_in_mid_load_loses_no_acknowledged_match(database_url, tmp_path, run):
    server, numbers, acknowledged = Server(database_url, tmp_path, workers=2), itertools.count(), []

    def client():
        with requests.Session() as session, suppress(requests.RequestException):
            for _ in range(500):
                acknowledged.append(send(session, server, next(numbers)).json()["id"])

    for round_ in range(1, 4):
        with ThreadPoolExecutor(CLIENTS) as pool, server:
            enough, clients = len(acknowledged) + 30 * round_, [pool.submit(client) for _ in range(CLIENTS)]
            wait_until(lambda: len(acknowledged) > enough, "the load")  # noqa: B023
        for done in clients:
            done.result()
    with server:
        assert set(acknowledged) <= set(stored_ids(server))
    assert run("audit", "--workers", 1, url=database_url).returncode == 0
