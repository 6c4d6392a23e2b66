"""What sockets and long-polls share: their groups, their way to the database, and the base consumer."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, Final, ParamSpec, TypeVar

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import close_old_connections
from django.utils import translation

from accounts.common import json
from tables.live.table import LiveTable, current
from tables.sockets.limits import Event, Inbox

_BRIEFLY_SECONDS: Final = 0.005

P = ParamSpec("P")
R = TypeVar("R")

_database_threads = ThreadPoolExecutor(3, "database")  # more would only fight for the GIL
_loads: dict[tuple[str, int], asyncio.Task[LiveTable]] = {}


# WAS: Where a table's news is sent.


def group_of(table_id: str) -> str:
    return f"table.{table_id}"


# WAS: How a connection reaches the database without holding up the event loop.


async def in_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """For whatever waits on the database or on Redis."""
    language = translation.get_language() or settings.LANGUAGE_CODE

    def call() -> R:
        translation.activate(language)
        try:
            return function(*args, **kwargs)
        finally:
            close_old_connections()

    job = _database_threads.submit(call)
    if not settings.DIZHU_PRODUCTION:
        # SQLite is as quick as Python. A loop that ran on beside it would only fight it for the GIL.
        with suppress(TimeoutError):
            job.exception(_BRIEFLY_SECONDS)
    return job.result() if job.done() else await asyncio.wrap_future(job)


async def fetch(table_id: str, version: int) -> LiveTable:
    """The table at `version` or later. Its sockets all ask at once, and share one load."""
    key = (table_id, version)
    if key not in _loads:
        _loads[key] = asyncio.create_task(in_thread(current, table_id))
        _loads[key].add_done_callback(lambda _load: _loads.pop(key))
    return await asyncio.shield(_loads[key])


# WAS: What the consumers of all our sockets have in common.


class SocketConsumer(AsyncWebsocketConsumer):
    """Handles one event at a time, in its person's language, and none after it has begun to close."""

    inbox: Inbox
    language: str
    _is_closing = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels would make and await a new task for every event. Here each source has one for good."""
        layer: Any = get_channel_layer()
        self.scope, self.base_send, self.channel_layer = scope, send, layer
        self.channel_name, self.language = await layer.new_channel(), scope["language"]
        translation.activate(self.language)  # for this socket's tasks alone
        self.inbox, turn = Inbox(receive), asyncio.Lock()
        sources = (self.inbox.receive, partial(layer.receive, self.channel_name))
        tasks = [asyncio.create_task(self._dispatch_all(source, turn)) for source in sources]
        try:
            ended, _others = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(StopConsumer):
                ended.pop().result()
        finally:
            self.inbox.close()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _dispatch_all(self, source: Callable[[], Awaitable[Event]], turn: asyncio.Lock) -> None:
        while True:
            event = await source()
            async with turn:
                await self.dispatch(event)

    async def dispatch(self, message: Event) -> None:
        # Channels would first hop to its one sync thread to tidy connections; `in_thread` does that itself.
        if message["type"] == "websocket.disconnect":
            self._is_closing = True
        elif self._is_closing:
            return
        await getattr(self, get_handler_name(message))(message)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        self._is_closing = True
        await super().close(code, reason)

    async def send_json(self, message: dict[str, Any]) -> None:
        await self.send(json.encode(message).decode())
