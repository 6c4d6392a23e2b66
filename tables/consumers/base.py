"""What the consumers of all our sockets have in common."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.utils import translation

from accounts.site import json
from tables.consumers.inbox import Event, Inbox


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
