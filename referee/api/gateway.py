"""Stands between the server and Flask, so that no thread ever waits for a client.

granian's WSGI side passes a hang-up off as the end of the body, and gives each slow client a thread. Its ASGI side does
neither. So a body is received whole before Flask sees it, and an answer is made only as fast as it is taken.
"""

import asyncio
import os
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from flask import Flask
from werkzeug.exceptions import HTTPException
from werkzeug.test import run_wsgi_app

from referee import limits
from referee.api.answers import NDJSON
from referee.api.uploads import LARGEST_FORM, UNRECEIVED
from referee.formats.media import HEAD

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
THREADS = min(8, 2 * (os.cpu_count() or 1) + 1)
_PIECE_BYTES, _PIECE_SECONDS = 64 * 1024, 0.05


def _environ(scope: Message, body: IO[bytes]) -> dict[str, Any]:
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
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        **headers,
    }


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
    """Each kind of request has threads of its own, so that writers who wait for a lock hold up nobody else."""

    def __init__(self, app: Flask, patience: float) -> None:
        self._app, self._routes, self._patience = app, app.url_map.bind(""), patience
        self._health, self._long, self._batches = ThreadPoolExecutor(1), ThreadPoolExecutor(1), ThreadPoolExecutor(2)
        self._open, self._reads, self._writes = (ThreadPoolExecutor(THREADS) for _ in range(3))

    def _threads_for(self, environ: dict[str, Any]) -> Executor:
        try:
            endpoint, in_the_path = self._routes.match(environ["PATH_INFO"], environ["REQUEST_METHOD"])
        except HTTPException:
            return self._open
        view = self._app.view_functions[endpoint]
        scope = getattr(view, "scope", None)
        if endpoint == "about.get_health":
            return self._health
        if hasattr(view, "takes_long"):
            return self._long
        if _is_a_batch(environ):
            return self._batches
        return self._reads if scope == "read" or "token" in in_the_path else self._writes if scope else self._open

    async def _receive(self, environ: dict[str, Any], receive: Receive) -> int | None:
        """The status to answer with, if the body did not arrive. Of one over its limit, only enough to show that."""
        body, stated = environ["wsgi.input"], int(environ["CONTENT_LENGTH"])
        limit = limits.BATCH_BYTES if _is_a_batch(environ) else LARGEST_FORM
        message: Message = {"more_body": True}
        try:
            while message["more_body"] and body.tell() <= (HEAD if stated > limit else limit):
                async with asyncio.timeout(self._patience):
                    message = await receive()
                if message["type"] != "http.request":
                    return 400
                body.write(message["body"])
            environ["CONTENT_LENGTH"] = str(max(stated, body.tell()))
            body.seek(0)
        except TimeoutError:
            return 408
        except OSError:
            return 503
        return None

    async def _answer(self, environ: dict[str, Any], receive: Receive, send: Send) -> None:
        def begin() -> tuple[Any, str, Any, tuple[bytes, bool]]:
            chunks, status, headers = run_wsgi_app(self._app, environ)
            return chunks, status, headers, _piece(iter(chunks))

        threads, run = self._threads_for(environ), asyncio.get_running_loop().run_in_executor
        chunks, status, headers, (piece, more) = await run(threads, begin)
        hung_up = asyncio.ensure_future(receive()) if more else None
        listed = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        try:
            await send({"type": "http.response.start", "status": int(status[:3]), "headers": listed})
            while True:
                async with asyncio.timeout(self._patience):
                    await send({"type": "http.response.body", "body": piece, "more_body": more})
                if not more or (hung_up and hung_up.done()):
                    break
                piece, more = await run(threads, _piece, iter(chunks))
        except TimeoutError:
            pass
        finally:
            if hung_up:
                hung_up.cancel()
            # Closing an answer that was not read to its end can be work: the rest of a batch is stored.
            await run(threads, chunks.close) if more else chunks.close()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = SpooledTemporaryFile(LARGEST_FORM + 1)  # noqa: SIM115
        try:
            environ = _environ(scope, body)
            environ[UNRECEIVED] = await self._receive(environ, receive)
            await self._answer(environ, receive, send)
        finally:
            # On a full disk, closing fails as writing did.
            with suppress(OSError):
                body.close()
