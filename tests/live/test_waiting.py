"""Waiting for a table to change, on real servers."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor, wait

import requests

from referee import limits
from referee.api.gateway import THREADS
from tests.live.test_tables import AS_JSON, LEAD, OPENING
from tests.servers import Server


def opened(server):
    return requests.post(f"{server.url}/v1/tables", json=OPENING).headers["Location"]


def waiting(pool, *addresses, **more):
    """Once each has had time to be answered, and has not been."""
    asked = [pool.submit(requests.get, address, timeout=60, **more) for address in addresses]
    assert not wait(asked, timeout=0.7).done
    return asked


def test_a_wait_at_one_server_ends_with_a_write_at_another(database_url, tmp_path):
    with Server(database_url, tmp_path) as one, Server(database_url, tmp_path) as other, ThreadPoolExecutor() as pool:
        table = opened(one)
        watch = requests.post(f"{other.url}{table}/share").json()["url"]
        unchanged = requests.get(f"{other.url}{table}?after=0&wait=0.2")
        assert (unchanged.status_code, unchanged.json()["version"]) == (200, 0)
        asked = waiting(pool, f"{other.url}{table}?after=0&wait=999", f"{watch}?after=0&wait=30", headers=AS_JSON)
        requests.post(f"{one.url}{table}/moves", json=LEAD)
        assert [each.result().json()["version"] for each in asked] == [1, 1]
        assert requests.get(f"{other.url}{table}?after=0&wait=30", timeout=20).json()["version"] == 1
        assert requests.get(f"{other.url}{table}?wait=30").json()["code"] == "after_needed"

        requests.post(f"{one.url}{table}/close")
        assert requests.get(f"{other.url}{table}?after=1&wait=30", timeout=20).json()["closed"]
        requests.post(f"{one.url}{table}/reopen")

        for ending, address, status in (("/share", watch, 404), ("", other.url + table, 404)):
            (asked,) = waiting(pool, f"{address}?after=1&wait=30")
            requests.delete(one.url + table + ending)
            assert asked.result().status_code == status


async def _ask(port, path):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode())
    try:
        return json.loads((await reader.read()).partition(b"\r\n\r\n")[2])
    finally:
        writer.close()


def test_waits_hold_no_thread_are_capped_and_end_with_their_client_or_the_server(server):
    table = opened(server)
    assert limits.WAITS_AT_A_TABLE > 3 * THREADS

    async def fill():
        asked = [
            asyncio.ensure_future(_ask(server.port, f"{table}?after=0&wait=30"))
            for _ in range(limits.WAITS_AT_A_TABLE + 1)
        ]
        done, held = await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)
        assert [each.result()["code"] for each in done] == ["too_many_waits"]
        assert (await _ask(server.port, table))["version"] == 0
        return held

    async def story():
        for each in await fill():
            each.cancel()
        while "code" in await _ask(server.port, f"{table}?after=0&wait=0.01"):
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.5)
        held = await fill()
        server.process.terminate()
        assert {each["version"] for each in await asyncio.gather(*held)} == {0}

    asyncio.run(asyncio.wait_for(story(), 25))
    assert server.process.wait(20) == 0
