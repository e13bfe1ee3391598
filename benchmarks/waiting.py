"""What waiting clients cost one worker while nothing happens, and how soon they hear of a move."""

import asyncio
import json
import resource
import time

from benchmarks.measure import row
from benchmarks.tables import Client, on_each_database
from referee import limits
from tests.servers import Server

_TABLES, _PLAYERS = 250, ["An", "Bình", "Chi", "Dũng"]
_LOG = {"ruleset": "casual", "players": _PLAYERS, "hands": []}
_SECONDS_BETWEEN_MOVES = 0.047


async def _seat(server: Server, table: str, token: str) -> float:
    """Waits again and again, and gives the time at which it heard of a move."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    while True:
        asked = f"GET {table}?after=1&wait={limits.WAIT_SECONDS} HTTP/1.1"
        writer.write(f"{asked}\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        body = await reader.readexactly(int(head.partition("content-length: ")[2].split()[0]))
        if json.loads(body)["version"] > 1:
            writer.close()
            return time.perf_counter()


async def _measure(where: str, server: Server, client: Client) -> None:
    tables = []
    for _table in range(_TABLES):
        table = client.open(_LOG)
        position = client.post(f"{table}/hands", {"shuffle": {"nonce": table}})["position"]
        tokens = [client.post(f"{table}/seats/{name}")["token"] for name in ("An", "Binh", "Chi", "Dung")]
        tables.append((table, {"player": position["turn"], "cards": position["legal_plays"][0]}, tokens))
    seats = [[asyncio.ensure_future(_seat(server, table, token)) for token in tokens] for table, _, tokens in tables]
    await asyncio.sleep(limits.WAIT_SECONDS / 3)
    # In so long, every wait runs out and is asked again once.
    before = server.cpu_seconds()
    await asyncio.sleep(limits.WAIT_SECONDS)
    share, clients = 100 * (server.cpu_seconds() - before) / limits.WAIT_SECONDS, _TABLES * len(_PLAYERS)
    row(f"{clients:,} seats waiting at {_TABLES} idle tables on {where}, of one worker", share, 15, unit="%")
    writer, sent = Client(server, client.key), []
    for table, move, _tokens in tables:
        sent.append(time.perf_counter())
        await asyncio.to_thread(writer.post, f"{table}/moves", move)
        await asyncio.sleep(_SECONDS_BETWEEN_MOVES)
    delays = sorted([1000 * (await seat - at) for at, waiting in zip(sent, seats, strict=True) for seat in waiting])
    detail = f"median {delays[clients // 2]:.0f} ms, slowest {delays[-1]:.0f} ms"
    row(
        f"From sending a move to a seat's hearing of it on {where}, 99th percentile",
        delays[clients * 99 // 100],
        250,
        detail,
        unit=" ms",
    )


def run() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    for each in on_each_database():
        asyncio.run(_measure(*each))
