"""A real server, with clients that hang up, stall or do not read, and with stores that freeze."""

import json
import select
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import requests

from referee.archive.chain.entries import Chain
from tests.servers import Server, redis, wait_until
from tests.support import SAMPLES, one_hand

pytestmark = pytest.mark.lengthy
NDJSON = "application/x-ndjson"
CROWD = 50


def batch(count, padding=""):
    logs = (
        {"players": ["A", "B"], "hands": [{"places": ["A"]}], "title": str(n), "meta": {"p": padding}}
        for n in range(count)
    )
    return "\n".join(map(json.dumps, logs)).encode()


def begin(server, path, media_type, body, sent=None, chunked=False):
    """A connection on which so much of the body has been sent."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(60)
    connection.connect(("127.0.0.1", server.port))
    length, part = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {len(body)}", body[:sent]
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {media_type}\r\n{length}\r\n\r\n"
    connection.sendall(head.encode() + (b"%x\r\n%s\r\n" % (len(part), part) if chunked else part))
    return connection


def stored(server):
    return int(requests.get(f"{server.url}/v1/checkpoint").json()["checkpoint"].partition(":")[0])


def answered(server, route):
    lines = [json.loads(line) for line in server.log.read_text().splitlines() if line.startswith("{")]
    return [line["status"] for line in lines if line.get("route") == route and "status" in line]


def goes_on_judging(server):
    """Were a thread wanting, this would wait for as long as the test holds it."""
    assert requests.post(f"{server.url}/v1/validations", json=one_hand(1), timeout=20).json()["verdict"] == "valid"
    return requests.get(f"{server.url}/healthz", timeout=20).json()


def test_nothing_is_stored_of_a_body_that_was_cut_short(server):
    note, logs = (SAMPLES / "dispute.txt").read_bytes(), batch(10)
    for chunked in (False, True):
        for media_type, body in (("text/plain", note), (NDJSON, logs)):
            begin(server, "/v1/matches", media_type, body, body.rindex(b"\n", 0, -2), chunked).close()
    wait_until(lambda: len(answered(server, "/v1/matches")) == 4, "the requests to end")
    assert (answered(server, "/v1/matches"), stored(server)) == ([400] * 4, 0)


@pytest.mark.parametrize("heard", [12, 0])
def test_all_of_a_batch_that_arrived_whole_is_stored(server, heard):
    with begin(server, "/v1/matches", NDJSON, batch(1000)) as connection:
        assert connection.recv(heard) == b"HTTP/1.1 200"[:heard]
        wait_until(lambda: stored(server), "the first of them")
    wait_until(lambda: stored(server) == 1000, "the rest")


def test_stalled_uploads_and_clients_that_do_not_read_hold_no_thread(sqlite_url, tmp_path):
    with Server(sqlite_url, tmp_path, REFEREE_CLIENT_SECONDS="9999") as server, ExitStack() as crowd:
        for number in range(CROWD):
            crowd.enter_context(begin(server, "/v1/matches", "text/plain", b"An: 5\n" * 9, 6, number % 2))
            crowd.enter_context(begin(server, "/v1/matches", NDJSON, batch(9), 6, number % 2))
            crowd.enter_context(begin(server, "/v1/validations", NDJSON, b"{}\n" * 100_000))
        wait_until(lambda: len(answered(server, "/v1/validations")) == CROWD, "the answers to begin")
        assert goes_on_judging(server)["status"] == "ok"
        assert requests.post(f"{server.url}/v1/matches", json=one_hand(1), timeout=20).status_code == 201
        another = requests.post(f"{server.url}/v1/matches", batch(3), headers={"Content-Type": NDJSON}, timeout=60)
        assert another.text.count("\n") == 3


def test_a_client_that_stalls_is_given_up_on_and_its_batch_is_stored(sqlite_url, tmp_path):
    with Server(sqlite_url, tmp_path, REFEREE_CLIENT_SECONDS="1") as server:
        with begin(server, "/v1/matches", "text/plain", b"An: 5\n" * 9, 6) as connection:
            assert connection.recv(12) == b"HTTP/1.1 408"
        with begin(server, "/v1/matches", NDJSON, batch(3000, "e" * 5000)):
            wait_until(lambda: stored(server) == 3000, "the batch")


def status_of(connection):
    return int(connection.recv(12)[9:])


def test_a_large_body_is_not_taken_without_its_key_nor_past_the_room_for_them(sqlite_url, tmp_path, run):
    run("keys", "create", "organiser")
    large = b"# " + b"x" * 2_000_000
    with Server(sqlite_url, tmp_path, REFEREE_CLIENT_SECONDS="9999") as server, ExitStack() as crowd:
        assert status_of(crowd.enter_context(begin(server, "/v1/matches", "text/plain", large, 100_000))) == 401
        sent = [crowd.enter_context(begin(server, "/v1/validations", "text/plain", large, -1)) for _ in range(CROWD)]
        # They arrive side by side, so any of them may be the ones that find no room.
        refused, _, _ = select.select(sent, [], [], 60)
        assert set(map(status_of, refused)) == {503}
        assert goes_on_judging(server)["status"] == "ok"
        crowd.close()
        wait_until(
            lambda: requests.post(f"{server.url}/v1/validations", files={"file": large}).status_code == 422, "room"
        )


def test_a_client_that_sends_all_before_it_reads_hears_that_it_was_too_much(server):
    with begin(server, "/v1/validations", "text/plain", b"An: 5\n" * 8_000_000) as connection:
        assert status_of(connection) == 413


def test_pages_and_live_moves_do_not_queue_behind_keyless_work(server):
    slow = json.dumps({"players": ["A", "B"], "hands": [{"deal": {}, "places": ["A"]}] * 1000, "totals": {"A": 1}})
    table = requests.post(f"{server.url}/v1/tables", json={"players": ["A", "B"], "hands": [{}]}).json()["id"]
    with ExitStack() as crowd:
        for _ in range(4 * CROWD):
            crowd.enter_context(begin(server, "/v1/validations?explain=true", "application/json", slow.encode()))
        assert all(requests.get(server.url + path).ok for path in ("/record", "/static/record.js"))
        assert requests.post(f"{server.url}/v1/tables/{table}/moves", json={"player": "A", "cards": "3S"}).ok
        assert len(answered(server, "/v1/validations")) < 2 * CROWD


def test_writers_that_wait_for_a_lock_get_503_and_hold_up_nobody_else(database, database_url, tmp_path):
    def store(seed):
        return requests.post(f"{server.url}/v1/matches", json=one_hand(seed), timeout=60)

    with Server(database_url, tmp_path) as server:
        with ThreadPoolExecutor(9) as pool, database.writing() as connection:
            Chain(connection)
            waiting = [pool.submit(store, seed) for seed in range(9)]
            assert goes_on_judging(server)["database"] == "busy"
            assert stored(server) == 0
            answers = [each.result() for each in waiting]
        assert {(each.status_code, each.headers["Retry-After"]) for each in answers} == {(503, "5")}
        assert "locked" in answers[0].json()["detail"]
        assert store(1).status_code == 201
        wait_until(lambda: goes_on_judging(server)["status"] == "ok", "health")


def test_the_rate_limit_outlives_a_frozen_redis(sqlite_url, tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed (on Debian: apt-get install redis-server)")

    def ask(_):
        return requests.get(f"{server.url}/v1/rulesets/casual", timeout=20).status_code

    with redis(tmp_path) as (process, address):
        settings = {"REFEREE_RATE_LIMIT": "20/hour", "REFEREE_RATE_LIMIT_STORAGE": address}
        with Server(sqlite_url, tmp_path, **settings) as server, ThreadPoolExecutor(10) as pool:
            assert ask(0) == 200
            process.send_signal(signal.SIGSTOP)
            assert set(pool.map(ask, range(10))) == {200}
            assert set(map(ask, range(30))) == {200, 429}
