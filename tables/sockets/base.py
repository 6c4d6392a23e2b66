"""What sockets and long-polls share: database access from async code, and the base consumer."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from typing import Any, Final, ParamSpec, TypeVar

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import close_old_connections
from django.utils import translation

from accounts.common import json
from tables.sockets.limits import PING_SECONDS, Event

_CLOSED_ABNORMALLY: Final = 1006  # the connection ended with no close frame
_PING_TIMEOUT: Final = timedelta(seconds=PING_SECONDS)

P = ParamSpec("P")
R = TypeVar("R")

_database_threads = ThreadPoolExecutor(3, "database")  # more threads would only compete for the GIL


async def in_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Runs a function that waits for the database or Redis in a thread, so that it does not block the event loop."""
    language = translation.get_language() or settings.LANGUAGE_CODE

    def call() -> R:
        translation.activate(language)
        try:
            return function(*args, **kwargs)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_database_threads, call)


async def with_cache(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Runs a function that uses the cache but not the database. Without Redis that never waits, so needs no thread."""
    return await in_thread(function, *args, **kwargs) if settings.DIZHU_PRODUCTION else function(*args, **kwargs)


class SocketConsumer(AsyncWebsocketConsumer):
    """The base of our consumers. It handles one event at a time, in the user's language, and none once closing."""

    scope: Any
    language: str
    silent_for = timedelta()  # once it has closed: how long the client had probably been gone by then
    _is_closing = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Replaces the loop of Channels, which gives each socket a channel, and creates a task for each event."""
        self.scope, self.base_send, self.language = scope, send, scope["language"]
        translation.activate(self.language)  # this affects only this socket's task
        with suppress(StopConsumer):
            while True:
                await self.dispatch(await receive())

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

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    async def send_json(self, message: Mapping[str, object]) -> None:
        self.write(json.encode(message))

    def write(self, *messages: bytes) -> None:
        """Sends encoded messages at once, in one system call."""
        if not self._is_closing:
            self.scope["write"](*messages)
