"""The middleware that waits for a long-poll. Django holds a thread for each open request, so we wait outside Django.

The request first goes through Django, which checks permissions. If the view finds nothing new, it calls `answer_later`
and its answer is dropped. When the table changes or the time is up, the request goes through Django again.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer

from tables.api.polling import REFUSAL_KEY, WAITS_KEY, Wait
from tables.live import presence
from tables.models import Table
from tables.sockets import limits
from tables.sockets.base import group_of, in_thread
from tables.sockets.heartbeat import heartbeats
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

    connection: presence.Connection
    is_displaced = False

    def __init__(self, wait: Wait) -> None:
        self._wait = wait
        self._over: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._layer: Any = get_channel_layer()

    async def wait(self, hung_up: asyncio.Task[Message]) -> None:
        group, channel = group_of(self._wait.table_id), await self._layer.new_channel()
        self.connection = presence.Connection(self._wait.table_id, self._wait.user_id, channel)
        listener = asyncio.create_task(self._listen(channel))
        heartbeats.add(self)
        limits.add_connection(self._wait.user_id, self._displace)
        try:
            await self._layer.group_add(group, channel)
            self._end_if_newer(await in_thread(self._stored_version))  # it may have changed before we joined the group
            endings: list[asyncio.Future[Any]] = [self._over, hung_up]
            await asyncio.wait(endings, timeout=self._wait.seconds, return_when=asyncio.FIRST_COMPLETED)
        finally:
            heartbeats.discard(self)
            limits.remove_connection(self._wait.user_id, self._displace)
            listener.cancel()  # this also frees the channel in Redis
            with suppress(Exception):  # if Redis is down, the membership expires by itself
                await self._layer.group_discard(group, channel)

    async def heartbeat(self, version: int) -> None:
        self._end_if_newer(version)

    async def _listen(self, channel: str) -> None:
        while True:
            news = await self._layer.receive(channel)
            if news["type"] == "table.changed":
                self._end_if_newer(news["version"])

    def _end_if_newer(self, version: int) -> None:
        if version > self._wait.after:
            self._end()

    def _displace(self) -> None:
        self.is_displaced = True
        self._end()

    def _end(self) -> None:
        if not self._over.done():
            self._over.set_result(None)

    def _stored_version(self) -> int:
        return Table.objects.values_list("version", flat=True).get(id=self._wait.table_id)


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
