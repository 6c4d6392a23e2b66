"""The middleware that waits for a long-poll. Django holds a thread for each open request, so we wait outside Django.

The request first goes through Django, which checks permissions. If the view finds nothing new, it calls `answer_later`
and its answer is dropped. When the table changes or the time is up, the request goes through Django again.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from accounts.common.errors import Refused
from tables.api.polling import REFUSAL_KEY, WAITS_KEY, Wait
from tables.live import presence
from tables.snapshot import Snapshots
from tables.sockets import limits
from tables.sockets.heartbeat import heartbeats
from tables.sockets.hub import DAMAGED, hub_of
from tables.sockets.limits import Displaced

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class LongPollMiddleware:
    def __init__(self, inner: Callable[[Any, Any, Any], Awaitable[None]]) -> None:
        self._inner = inner

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["method"] != "GET" or b"after=" not in scope["query_string"]:
            await self._inner(scope, receive, send)
            return
        waits: list[Wait] = []

        async def send_unless_waiting(message: Message) -> None:
            if not waits:
                await send(message)

        hung_up = asyncio.create_task(_disconnection(receive))
        try:
            await self._inner({**scope, WAITS_KEY: waits}, _empty_body_then(hung_up), send_unless_waiting)
            if waits:
                waiter = _Waiter(waits[0])
                await waiter.wait(hung_up)
                if not hung_up.done():
                    refusal = Displaced if waiter.is_displaced else None
                    await self._inner({**scope, REFUSAL_KEY: refusal}, _empty_body_then(hung_up), send)
        finally:
            hung_up.cancel()


class _Waiter:
    """One waiting long-poll. It gets heartbeats like a socket, which keep its player present and cover a lost push."""

    is_displaced = False

    def __init__(self, wait: Wait) -> None:
        self.connection = presence.Connection(wait.table_id, wait.user_id, secrets.token_hex(8))
        self._wait = wait
        self._over: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def wait(self, hung_up: asyncio.Task[Message]) -> None:
        with suppress(Refused):  # such as a damaged table: the view will say so
            async with hub_of(self._wait.table_id) as hub:
                self._end_if_newer(hub.version)  # it may have changed since the view looked
                hub.members.append(self)
                heartbeats.add(self)
                limits.add_connection(self._wait.user_id, self._displace)
                try:
                    endings: list[asyncio.Future[Any]] = [self._over, hung_up]
                    await asyncio.wait(endings, timeout=self._wait.seconds, return_when=asyncio.FIRST_COMPLETED)
                finally:
                    hub.members.remove(self)
                    heartbeats.discard(self)
                    limits.remove_connection(self._wait.user_id, self._displace)

    def show(self, snapshots: Snapshots) -> None:
        self._end_if_newer(snapshots.version)

    async def dispatch(self, event: Message) -> None:
        if event["type"] == DAMAGED:
            self._end()

    async def heartbeat(self, version: int) -> None:
        self._end_if_newer(version)

    def _end_if_newer(self, version: int) -> None:
        if version > self._wait.after:
            self._end()

    def _displace(self) -> None:
        self.is_displaced = True
        self._end()

    def _end(self) -> None:
        if not self._over.done():
            self._over.set_result(None)


async def _disconnection(receive: Receive) -> Message:
    while (message := await receive())["type"] != "http.disconnect":
        pass  # a GET has no use for a body
    return message


def _empty_body_then(hung_up: asyncio.Task[Message]) -> Receive:
    """An ASGI `receive` that gives an empty body, and then waits until the client disconnects."""
    unread: list[Message] = [{"type": "http.request"}]

    async def receive() -> Message:
        return unread.pop() if unread else await asyncio.shield(hung_up)

    return receive
