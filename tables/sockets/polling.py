"""Long-polls. Django keeps a thread for each request until it is answered, so the waiting is done outside it.

The request goes through Django, which decides who may ask. If the view finds nothing new, its answer is dropped; and
once the table has changed or the time is up, the request goes through Django again.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Final

from channels.layers import get_channel_layer
from django.http import HttpRequest

from tables.live import presence
from tables.models import Table
from tables.sockets import limits
from tables.sockets.base import group_of, in_thread
from tables.sockets.heartbeat import heart
from tables.sockets.limits import Displaced

_WAITS: Final = "dizhu.waits"
_DISPLACED: Final = "dizhu.displaced"

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


@dataclass(frozen=True)
class Wait:
    table_id: str
    user_id: int
    after: int
    seconds: float


def answer_later(request: HttpRequest, wait: Wait) -> None:
    """For a view. On the request's second pass the view's answer stands, unless the poll had to make room."""
    scope = getattr(request, "scope", {})
    if scope.get(_DISPLACED):
        raise Displaced
    scope.get(_WAITS, []).append(wait)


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
            await self._inner({**scope, _WAITS: waits}, _empty_body_then(hung_up), send_unless_waiting)
            if waits:
                waiter = _Waiter(waits[0])
                await waiter.wait(hung_up)
                if not hung_up.done():
                    await self._inner({**scope, _DISPLACED: waiter.is_displaced}, _empty_body_then(hung_up), send)
        finally:
            hung_up.cancel()


class _Waiter:
    """It shares the sockets' heartbeat, which keeps its player present and makes up for a lost push."""

    link: presence.Link
    is_displaced = False

    def __init__(self, wait: Wait) -> None:
        self._wait = wait
        self._over: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._layer: Any = get_channel_layer()

    async def wait(self, hung_up: asyncio.Task[Message]) -> None:
        group, channel = group_of(self._wait.table_id), await self._layer.new_channel()
        self.link = presence.Link(self._wait.table_id, self._wait.user_id, channel)
        listener = asyncio.create_task(self._listen(channel))
        heart.add(self)
        limits.enter(self._wait.user_id, self._displace)
        try:
            await self._layer.group_add(group, channel)
            self._note(await in_thread(self._stored_version))  # it may have changed before we listened
            endings: list[asyncio.Future[Any]] = [self._over, hung_up]
            await asyncio.wait(endings, timeout=self._wait.seconds, return_when=asyncio.FIRST_COMPLETED)
        finally:
            heart.discard(self)
            limits.leave(self._wait.user_id, self._displace)
            listener.cancel()  # which is also what frees a channel on Redis
            with suppress(Exception):  # it lapses by itself if Redis is down
                await self._layer.group_discard(group, channel)

    async def heartbeat(self, version: int) -> None:
        self._note(version)

    async def _listen(self, channel: str) -> None:
        while True:
            news = await self._layer.receive(channel)
            if news["type"] == "table.changed":
                self._note(news["version"])

    def _note(self, version: int) -> None:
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
    unread: list[Message] = [{"type": "http.request"}]

    async def receive() -> Message:
        return unread.pop() if unread else await asyncio.shield(hung_up)

    return receive
