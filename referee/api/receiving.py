"""Receives a request's body, within the room that there is for all the bodies that are held at once."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from referee import limits
from referee.api.uploads import LARGEST_FORM

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
SMALL_BYTES = 32 * 1024
_PAUSE_SECONDS = 2


class UploadRoom:
    """Counts the bytes that are held for each client."""

    def __init__(self, for_each: int) -> None:
        self._for_each, self._held, self._in_all = for_each, Counter[str](), 0

    def take(self, client: str, size: int) -> bool:
        if self._held[client] + size > self._for_each or self._in_all + size > limits.HELD_IN_ALL:
            return False
        self._held[client] += size
        self._in_all += size
        return True

    def give_back(self, client: str, size: int) -> None:
        self._held -= Counter({client: size})
        self._in_all -= size


class IncomingBody:
    """Its troubles are the keys of `uploads.UNRECEIVED_BECAUSE`. It `has_more` while the client is still sending."""

    def __init__(self, receive: Receive, client: str, patience: float) -> None:
        self._receive, self._client, self._patience = receive, client, patience
        self.body = SpooledTemporaryFile(LARGEST_FORM + 1)  # noqa: SIM115
        self.size, self.has_more = 0, True
        self._room: UploadRoom | None = None
        self._taken = 0

    async def _next(self) -> bytes | None:
        self.has_more = False
        message = await self._receive()
        self.has_more = message.get("more_body", False)
        return bytes(message["body"]) if message["type"] == "http.request" else None

    async def take(self, beyond: int, room: UploadRoom | None = None) -> str | None:
        """Until it ends, or has gone `beyond` so many bytes."""
        self._room = room
        try:
            while self.has_more and self.size <= beyond:
                async with asyncio.timeout(self._patience):
                    if (part := await self._next()) is None:
                        return "cut_short"
                self.size += self.body.write(part)
                if room and not room.take(self._client, self.size - self._taken):
                    self.close()
                    return "crowded"
                self._taken = self.size if room else 0
        except TimeoutError:
            return "stalled"
        except OSError:
            return "no_room"
        return None

    def rewind(self) -> str | None:
        try:
            self.body.seek(0)
        except OSError:
            return "no_room"
        return None

    async def drain(self) -> None:
        """Throws away the rest. Most clients read no answer until they have sent all, and would get a broken pipe."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._patience):
                while self.has_more:
                    await asyncio.wait_for(self._next(), _PAUSE_SECONDS)

    def close(self) -> None:
        if self._room:
            self._room.give_back(self._client, self._taken)
        self._room = None
        # On a full disk, closing fails as writing did.
        with suppress(OSError):
            self.body.close()
