"""Closes this process's sockets when their credentials end. All share one subscription and one patrol."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, Final

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from accounts import credentials
from accounts.services import revocation

_LOGGED_OUT: Final = 4401
PATROL_SECONDS = 10.0
_BATCH: Final = 250  # so that a patrol never keeps a handshake waiting for long

Message = Mapping[str, Any]

_logger = logging.getLogger(__name__)


class WatchedSocket:
    """Stands between the server and a consumer. Once closed, it lets nothing by but the news of the disconnection."""

    __slots__ = ("_is_closed", "_receive", "_send", "credential")

    def __init__(
        self,
        credential: credentials.Credential,
        receive: Callable[[], Awaitable[Message]],
        send: Callable[[Message], Awaitable[None]],
    ) -> None:
        self.credential, self._receive, self._send = credential, receive, send
        self._is_closed = False

    async def receive(self) -> Message:
        while True:
            message = await self._receive()
            if not self._is_closed or message["type"] != "websocket.receive":
                return message

    async def send(self, message: Message) -> None:
        if not self._is_closed:
            await self._send(message)

    async def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            with suppress(Exception):  # it has just gone by itself
                await self._send({"type": "websocket.close", "code": _LOGGED_OUT})


class Watch:
    """It runs only while a socket is open."""

    def __init__(self) -> None:
        self.messages_heard = 0
        self._by_user: dict[int, set[WatchedSocket]] = {}
        self._tasks: list[asyncio.Task[None]] = []

    def add(self, socket: WatchedSocket) -> None:
        if not self._by_user:
            self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._patrol())]
        self._by_user.setdefault(socket.credential.user_id, set()).add(socket)

    def remove(self, socket: WatchedSocket) -> None:
        own = self._by_user[socket.credential.user_id]
        own.remove(socket)
        if not own:
            del self._by_user[socket.credential.user_id]
        if not self._by_user:
            for task in self._tasks:
                task.cancel()

    async def review(self, sockets: list[WatchedSocket]) -> None:
        for start in range(0, len(sockets), _BATCH):
            batch = sockets[start : start + _BATCH]
            try:
                ended = await database_sync_to_async(credentials.ended)({socket.credential for socket in batch})
            except Exception as error:  # the next patrol tries again
                _logger.warning("Sockets could not be reviewed: %s", type(error).__name__)
                return
            for socket in batch:
                if socket.credential in ended:
                    await socket.close()

    async def _patrol(self) -> None:
        """A message may have been lost, or the change made by a command in another process."""
        while True:
            await asyncio.sleep(PATROL_SECONDS)
            await self._review_all()

    async def _listen(self) -> None:
        while True:
            try:
                await self._subscribe_and_review()
            except Exception as error:
                _logger.warning("Cannot listen for ended logins: %s", type(error).__name__)
                await asyncio.sleep(PATROL_SECONDS)

    async def _subscribe_and_review(self) -> None:
        layer: Any = get_channel_layer()
        channel = await layer.new_channel()
        try:
            await layer.group_add(revocation.GROUP, channel)
            await self._review_all()  # for what was said before we listened
            while True:
                message = await layer.receive(channel)
                self.messages_heard += 1
                await self.review(list(self._by_user.get(message["user"], ())))
        finally:
            with suppress(Exception):  # else it would take the place of a cancellation
                await layer.group_discard(revocation.GROUP, channel)

    async def _review_all(self) -> None:
        await self.review([socket for own in self._by_user.values() for socket in own])
