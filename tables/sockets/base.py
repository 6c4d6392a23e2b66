"""What sockets and long-polls share: a table's group, database access from async code, and the base consumer."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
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

_BLOCKING_WAIT_SECONDS: Final = 0.005
_CLOSED_ABNORMALLY: Final = 1006  # the connection ended with no close frame
_PING_TIMEOUT: Final = timedelta(seconds=10)  # the server drops a socket that leaves a ping unanswered for so long

P = ParamSpec("P")
R = TypeVar("R")

_database_threads = ThreadPoolExecutor(3, "database")  # more threads would only compete for the GIL
_loads: dict[tuple[str, int], asyncio.Task[LiveTable]] = {}


def group_of(table_id: str) -> str:
    """The channel-layer group to which a table's changes are sent."""
    return f"table.{table_id}"


async def in_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Runs a function that waits for the database or Redis in a thread, so that it does not block the event loop."""
    language = translation.get_language() or settings.LANGUAGE_CODE

    def call() -> R:
        translation.activate(language)
        try:
            return function(*args, **kwargs)
        finally:
            close_old_connections()

    job = _database_threads.submit(call)
    if not settings.DIZHU_PRODUCTION:
        # SQLite does not wait for a network, so a running event loop would only compete with the thread for the GIL. It
        # is faster to block the loop for a moment.
        with suppress(TimeoutError):
            job.exception(_BLOCKING_WAIT_SECONDS)
    return job.result() if job.done() else await asyncio.wrap_future(job)


async def fetch(table_id: str, version: int) -> LiveTable:
    """Loads the table at `version` or later. All its sockets ask at the same time, so they share one load."""
    key = (table_id, version)
    if key not in _loads:
        _loads[key] = asyncio.create_task(in_thread(current, table_id))
        _loads[key].add_done_callback(lambda _load: _loads.pop(key))
    return await asyncio.shield(_loads[key])


class SocketConsumer(AsyncWebsocketConsumer):
    """The base of our consumers. It handles one event at a time, in the user's language, and none once closing."""

    inbox: Inbox
    language: str
    silent_for = timedelta()  # once it has closed: how long the client had probably been gone by then
    _is_closing = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Replaces the loop of Channels, which creates a task for each event, with one task for each source."""
        layer: Any = get_channel_layer()
        self.scope, self.base_send, self.channel_layer = scope, send, layer
        self.channel_name, self.language = await layer.new_channel(), scope["language"]
        translation.activate(self.language)  # this affects only this socket's tasks
        self.inbox, lock = Inbox(receive), asyncio.Lock()
        sources = (self.inbox.receive, partial(layer.receive, self.channel_name))
        tasks = [asyncio.create_task(self._dispatch_all(source, lock)) for source in sources]
        try:
            ended, _others = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(StopConsumer):
                ended.pop().result()
        finally:
            self.inbox.close()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _dispatch_all(self, source: Callable[[], Awaitable[Event]], lock: asyncio.Lock) -> None:
        while True:
            event = await source()
            async with lock:
                await self.dispatch(event)

    async def dispatch(self, message: Event) -> None:
        # Channels would first close old database connections in its one sync thread. `in_thread` does that instead.
        if message["type"] == "websocket.disconnect":
            self._is_closing = True
            if message.get("code") == _CLOSED_ABNORMALLY:
                self.silent_for = _PING_TIMEOUT
        elif self._is_closing:
            return
        await getattr(self, get_handler_name(message))(message)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        self._is_closing = True
        await super().close(code, reason)

    async def send_json(self, message: dict[str, Any]) -> None:
        await self.send(json.encode(message).decode())
