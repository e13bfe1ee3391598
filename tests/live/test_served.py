"""Tables on a real server with several workers, and `referee serve --lan`."""

import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import requests

from referee.archive.access import keys
from referee.cli.lan import likeliest_first
from tests.live.test_tables import OPENING
from tests.scanning import scan_blocks
from tests.servers import Server, wait_until


def open_table(server):
    return server.url + requests.post(f"{server.url}/v1/tables", json=OPENING).headers["Location"]


def numbered(number):
    return {"player": "An", "pass": True, "meta": {"n": number}}


def numbers_in(table):
    return [move["meta"]["n"] for move in requests.get(f"{table}/log").json()["hands"][0].get("moves", ())]


def test_of_rival_writes_one_wins_and_without_a_version_each_is_applied_once(database_url, tmp_path):
    with Server(database_url, tmp_path, workers=2) as server, ThreadPoolExecutor(8) as pool:
        table, winners = open_table(server), []

        def statuses(path, bodies):
            return list(pool.map(lambda body: requests.post(table + path, json=body).status_code, bodies))

        for version in range(10):
            answered = statuses(f"/moves?after={version}", map(numbered, range(8)))
            assert sorted(answered) == [200, *[409] * 7]
            winners.append(answered.index(200))
        assert statuses("/moves?after=10", [numbered(8)] * 8) == [200] * 8
        assert numbers_in(table) == [*winners, 8]
        assert statuses("/moves", map(numbered, range(100, 140))) == [200] * 40
        assert sorted(numbers_in(table)[11:]) == list(range(100, 140))
        assert sorted(statuses("/close", [None] * 8)) == [*[200] * 7, 201]
        assert len(requests.get(f"{server.url}/v1/matches").json()["items"]) == 1


def test_the_limit_on_open_tables_holds_among_rivals(database_url, tmp_path):
    with Server(database_url, tmp_path, workers=2, REFEREE_OPEN_TABLES="3") as server, ThreadPoolExecutor(8) as pool:
        answered = pool.map(lambda log: requests.post(f"{server.url}/v1/tables", json=log).status_code, [OPENING] * 16)
        assert sorted(answered) == [*[201] * 3, *[409] * 13]


def test_acknowledged_moves_survive_a_kill_and_the_retry_doubles_none(database_url, tmp_path):
    server, acknowledged = Server(database_url, tmp_path, workers=2), []

    def send_next():
        number = len(acknowledged)
        requests.post(f"{table}/moves?after={number}", json=numbered(number)).raise_for_status()
        acknowledged.append(number)

    def send_until_it_fails():
        with suppress(requests.RequestException):
            for _ in range(400):
                send_next()

    with server:
        table = open_table(server)
    for goal in (30, 60):
        with server:
            (sender := threading.Thread(target=send_until_it_fails)).start()
            wait_until(lambda goal=goal: len(acknowledged) > goal, "some moves")
        sender.join()
    with server:
        assert numbers_in(table)[: len(acknowledged)] == acknowledged
        send_next()
        assert numbers_in(table) == acknowledged


def test_a_write_whose_sender_hangs_up_is_not_applied(server):
    table = open_table(server)
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        path = table.removeprefix(server.url)
        head = f"POST {path}/hands HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 99"
        connection.sendall(f"{head}\r\n\r\n".encode())
        requests.get(table)
    wait_until(lambda: "/v1/tables/<id>/hands" in server.log.read_text(), "the request to end")
    assert requests.get(table).json()["version"] == 0


def test_lan_makes_one_key_and_prints_a_code_that_signs_one_phone_in(sqlite_url, tmp_path, run):
    server = Server(sqlite_url, tmp_path, options=["--lan", "--host", "127.0.0.1"])
    with server:
        printed = server.log.read_text()
        url, key = scan_blocks(printed), re.search(r"tlr_\S+", printed)[0]
        assert requests.get(f"{server.url}/v1/tables").status_code == 401
        assert requests.get(f"{server.url}/v1/tables", headers={"Authorization": f"Bearer {key}"}).ok
        requests.head(url)
        phone = requests.Session()
        assert "Sign in here" in requests.get(url).text
        assert phone.post(url).url == phone.get(url).url == f"{server.url}/record"
        assert "has been used" in requests.get(url).text
    server.log.unlink()
    with server:
        assert phone.get(f"{server.url}/v1/tables").ok
        assert "tlr_" not in server.log.read_text()
    assert len(run("keys", "list").stdout.splitlines()) == 1


def test_an_invitation_lapses_and_dies_with_its_key(database, monkeypatch):
    with database.writing() as connection:
        name, _key = keys.household_key(connection)
        for_a_revoked_key = keys.invite(connection, name)
        keys.revoke(connection, name)
        assert keys.accept_invitation(connection, for_a_revoked_key) is None
        name, _key = keys.household_key(connection)
        assert keys.accept_invitation(connection, keys.invite(connection, name)) == keys.Caller("wi-fi-2", "write")
        monkeypatch.setattr(keys, "INVITATION_LIFE", timedelta(seconds=-1))
        assert keys.accept_invitation(connection, keys.invite(connection, name)) is None


def test_the_address_of_a_home_network_is_offered_first():
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "10.8.0.2", "192.168.1.7"]
    assert likeliest_first(found) == ["192.168.1.7", "10.8.0.2", "172.17.0.1"]
