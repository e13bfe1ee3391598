"""Requests that wait for a table to change. They hold no thread: one look at the database serves them all."""

import asyncio
import signal
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple

from flask import request

from referee import limits
from referee.archive.tables.heads import Head, State
from referee.language import _
from referee.problem import Problem, refusal

# In a request's environment: a list for the wait that it asks for; or, when it is run again, why.
WANTED, WOKEN = "referee.waits", "referee.woken"
_SECONDS_BETWEEN_LOOKS = 0.14


class Wait(NamedTuple):
    table_id: str
    state: State
    seconds: float
    caller: Hashable


def offer_to_wait(head: Head, arguments: dict[str, Any], caller: Hashable, is_known: bool) -> None:
    """The gateway then keeps this request's answer back, and asks for another if the table changes in time.

    The table `is_known` where the request has its very tag."""
    if request.environ.get(WOKEN) == "crowded":
        raise refusal(_("Too many of your requests are waiting already."), 429, code="too_many_waits")
    if "wait" in arguments and "after" not in arguments:
        raise refusal(_("To wait, send the version that you have as “after”."), at="/after", code="after_needed")
    has_news = not is_known and bool(head.closed or request.if_none_match)
    if arguments.get("wait") and head.version <= arguments["after"] and not has_news and WANTED in request.environ:
        request.environ[WANTED].append(Wait(head.id, head.state, min(arguments["wait"], limits.WAIT_SECONDS), caller))


class Waits:
    """Those of one worker. Any worker may have written to a table, so only the database can tell."""

    def __init__(self, states_of: Callable[[list[str]], dict[str, State]]) -> None:
        self._states_of, self._thread = states_of, ThreadPoolExecutor(1)
        self._waiting: dict[asyncio.Future[bool], Wait] = {}
        self._held = Counter[Hashable]()
        self._looking: asyncio.Task[None] | None = None
        self._is_ending = False

    def has_room_for(self, wait: Wait) -> bool:
        return (
            len(self._waiting) < limits.WAITS
            and self._held[wait.caller] < limits.WAITS_OF_A_CALLER
            and self._held[wait.caller, wait.table_id] < limits.WAITS_AT_A_TABLE
        )

    async def has_changed(self, wait: Wait, hung_up: "asyncio.Future[Any]") -> bool:
        woken: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        counted = [wait.caller, (wait.caller, wait.table_id)]
        self._waiting[woken] = wait
        self._held.update(counted)
        if self._looking is None:
            self._end_with_the_worker()
        if self._looking is None or self._looking.done():
            self._looking = asyncio.ensure_future(self._look())
        try:
            await asyncio.wait((woken, hung_up), timeout=wait.seconds, return_when=asyncio.FIRST_COMPLETED)
            return woken.done() and woken.result()
        finally:
            del self._waiting[woken]
            for key in counted:
                self._held[key] -= 1
                if not self._held[key]:
                    del self._held[key]

    async def _look(self) -> None:
        while self._waiting:
            # Those who come during the query may know of a later state than it does.
            waiting, states = list(self._waiting.items()), {}
            # With the database away, each is run again, and told so.
            with suppress(Problem):
                tables = list({wait.table_id for _woken, wait in waiting})
                states = await asyncio.get_running_loop().run_in_executor(self._thread, self._states_of, tables)
            for woken, wait in waiting:
                if ((changed := states.get(wait.table_id) != wait.state) or self._is_ending) and not woken.done():
                    woken.set_result(changed)
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    def _end_with_the_worker(self) -> None:
        """granian lets every request finish before it stops, and has no hook that comes earlier."""

        def end(number: int, frame: Any) -> None:
            self._is_ending = True
            before[number](number, frame)

        before: dict[int, Any] = {number: signal.signal(number, end) for number in (signal.SIGINT, signal.SIGTERM)}
