"""Stands between the server and Flask, so that no thread ever waits for a client.

granian's WSGI side passes a hang-up off as the end of the body, and gives each slow client a thread. Its ASGI side does
neither. So a body is received whole before Flask sees it, and an answer is made only as fast as it is taken.
"""

import asyncio
import os
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from typing import Any
from urllib.parse import unquote_to_bytes
from weakref import WeakValueDictionary

from flask import Flask
from werkzeug.exceptions import HTTPException
from werkzeug.test import run_wsgi_app

from referee import limits
from referee.api.access import guard, is_loopback
from referee.api.answers import NDJSON
from referee.api.receiving import SMALL_BYTES, IncomingBody, Message, Receive, UploadRoom
from referee.api.uploads import LARGEST_FORM, UNRECEIVED
from referee.api.waiting import WANTED, WOKEN, Wait, Waits
from referee.formats.media import HEAD
from referee.problem import Problem

Send = Callable[[Message], Awaitable[None]]
THREADS = min(8, 2 * (os.cpu_count() or 1) + 1)
_PIECE_BYTES, _PIECE_SECONDS = 64 * 1024, 0.05


def _environ(scope: Message) -> dict[str, Any]:
    headers: dict[str, str] = {}
    for name, value in scope["headers"]:
        key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        headers[key] = f"{headers[key]}{';' if key == 'HTTP_COOKIE' else ','} {text}" if key in headers else text
    headers.pop("HTTP_TRANSFER_ENCODING", None)
    return {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": headers.pop("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": headers.pop("HTTP_CONTENT_LENGTH", "0"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        **headers,
    }


def _client(environ: dict[str, Any]) -> str:
    """Behind a proxy, which connects from this machine, the address that it added last."""
    address: str = environ["REMOTE_ADDR"]
    return environ.get("HTTP_X_FORWARDED_FOR", address).rpartition(",")[2] if is_loopback(address) else address


def _is_a_batch(environ: dict[str, Any]) -> bool:
    return bool(environ["CONTENT_TYPE"].lower().startswith(NDJSON))


def _piece(chunks: Iterator[bytes]) -> tuple[bytes, bool]:
    """Some of an answer, and whether there is more. Long answers take turns in this way."""
    piece, until = bytearray(), time.monotonic() + _PIECE_SECONDS
    for chunk in chunks:
        piece += chunk
        if len(piece) >= _PIECE_BYTES or time.monotonic() > until:
            return bytes(piece), True
    return bytes(piece), False


class Gateway:
    """Each kind of request has threads of its own, so that one kind never waits for another.

    Work that anybody may ask for has the fewest, since each busy thread slows all the others."""

    def __init__(self, app: Flask, patience: float) -> None:
        self._app, self._routes, self._patience = app, app.url_map.bind(""), patience
        self._health, self._long, self._batches = ThreadPoolExecutor(1), ThreadPoolExecutor(1), ThreadPoolExecutor(2)
        self._pages, self._reads, self._writes = (ThreadPoolExecutor(THREADS) for _ in range(3))
        self._keyless_small, self._keyless_large = ThreadPoolExecutor(2), ThreadPoolExecutor(1)
        self._keyless_batches = ThreadPoolExecutor(1)
        self._waits = Waits(app.extensions["referee"].tables.states)
        self._turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._held_with_a_key, self._held_without = UploadRoom(limits.HELD_IN_ALL), UploadRoom(limits.HELD_FOR_A_CLIENT)

    def _view(self, environ: dict[str, Any]) -> tuple[Callable[..., Any] | None, Mapping[str, Any]]:
        try:
            endpoint, in_the_path = self._routes.match(environ["PATH_INFO"], environ["REQUEST_METHOD"])
        except HTTPException:
            return None, {}
        return self._app.view_functions[endpoint], in_the_path

    def _threads_for(self, environ: dict[str, Any]) -> Executor:
        view, in_the_path = self._view(environ)
        scope = getattr(view, "scope", None)
        if environ["PATH_INFO"] == "/healthz":
            return self._health
        if hasattr(view, "takes_long"):
            return self._long
        if scope == "read" or "token" in in_the_path:
            return self._reads
        if scope:
            return self._batches if _is_a_batch(environ) else self._writes
        if view is None or environ["REQUEST_METHOD"] != "POST" or hasattr(view, "is_quick"):
            return self._pages
        if _is_a_batch(environ):
            return self._keyless_batches
        return self._keyless_large if int(environ["CONTENT_LENGTH"]) > SMALL_BYTES else self._keyless_small

    def _runner(self, environ: dict[str, Any]) -> Callable[..., Awaitable[Any]]:
        """Clients take turns at the keyless threads, so that one who asks for much waits only for itself."""
        threads, run = self._threads_for(environ), asyncio.get_running_loop().run_in_executor
        if threads not in (self._keyless_small, self._keyless_large, self._keyless_batches):
            return partial(run, threads)
        turn = self._turns.setdefault((threads, _client(environ)), asyncio.Lock())

        async def in_turn(*call: Any) -> Any:
            async with turn:
                return await run(threads, *call)

        return in_turn

    def _is_let_in(self, environ: dict[str, Any]) -> bool:
        with self._app.request_context(dict(environ)), suppress(Problem):
            guard()
            return True
        return False

    async def _receive(self, environ: dict[str, Any], upload: IncomingBody) -> str | None:
        """Why the body did not arrive, if it did not. A large one is taken only from a client that may send it."""
        limit, stated = limits.BATCH_BYTES if _is_a_batch(environ) else LARGEST_FORM, int(environ["CONTENT_LENGTH"])
        wanted = HEAD if stated > limit else limit
        if (trouble := await upload.take(min(wanted, SMALL_BYTES))) is None and upload.has_more and stated <= limit:
            needs_a_key = bool(getattr(self._view(environ)[0], "scope", None))
            run = asyncio.get_running_loop().run_in_executor
            if needs_a_key and not await run(self._reads, self._is_let_in, environ):
                return "cut_short"
            trouble = await upload.take(wanted, self._held_with_a_key if needs_a_key else self._held_without)
        environ["CONTENT_LENGTH"] = str(max(stated, upload.size))
        return trouble or upload.rewind()

    async def _reason_to_ask_again(self, wait: Wait, receive: Receive) -> str | None:
        if not self._waits.has_room_for(wait):
            return "crowded"
        hung_up = asyncio.ensure_future(receive())
        try:
            return "changed" if await self._waits.has_changed(wait, hung_up) else None
        finally:
            hung_up.cancel()

    async def _answer(self, environ: dict[str, Any], receive: Receive, send: Send) -> None:
        def begin() -> tuple[Any, str, Any, tuple[bytes, bool]]:
            chunks, status, headers = run_wsgi_app(self._app, environ)
            return chunks, status, headers, _piece(iter(chunks))

        run = self._runner(environ)
        environ[WANTED] = wanted = list[Wait]()
        chunks, status, headers, (piece, more) = await run(begin)
        if wanted and (why := await self._reason_to_ask_again(wanted[0], receive)):
            chunks.close()
            del environ[WANTED]
            environ[WOKEN] = why
            chunks, status, headers, (piece, more) = await run(begin)
        hung_up = asyncio.ensure_future(receive()) if more else None
        listed = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        try:
            await send({"type": "http.response.start", "status": int(status[:3]), "headers": listed})
            while True:
                async with asyncio.timeout(self._patience):
                    await send({"type": "http.response.body", "body": piece, "more_body": more})
                if not more or (hung_up and hung_up.done()):
                    break
                piece, more = await run(_piece, iter(chunks))
        except TimeoutError:
            pass
        finally:
            if hung_up:
                hung_up.cancel()
            # Closing an answer that was not read to its end can be work: the rest of a batch is stored.
            await run(chunks.close) if more else chunks.close()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        with closing(IncomingBody(receive, _client(environ), self._patience)) as upload:
            environ["wsgi.input"] = upload.body
            environ[UNRECEIVED] = await self._receive(environ, upload)
            if upload.has_more:
                await upload.drain()
            await self._answer(environ, receive, send)
