"""One task that sends the heartbeats of all this process's connections to tables."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import cycle
from typing import Final, Protocol, TypeVar

from tables.live import presence
from tables.models import Table
from tables.sockets.base import in_thread

HEARTBEAT: Final = timedelta(seconds=10)
BATCHES: Final = 50  # heartbeats go out in batches, so that thousands of them never block the event loop

T = TypeVar("T")

_logger = logging.getLogger(__name__)


class Socket(Protocol):
    @property
    def connection(self) -> presence.Connection: ...

    async def heartbeat(self, version: int) -> None: ...


class Heartbeats:
    """Visits each batch of connections in turn. One query tells a whole batch whether it has missed a version."""

    def __init__(self) -> None:
        self._batches: list[set[Socket]] = [set() for _ in range(BATCHES)]
        self._task: asyncio.Task[None] | None = None
        self._hurried_batches = 0

    def hurry(self) -> None:
        """Makes the next pass over the batches ten times faster. Call it when pushes may have been lost."""
        self._hurried_batches = BATCHES + 1  # counted down before each batch

    def add(self, socket: Socket) -> None:
        self._batch_of(socket.connection.table_id).add(socket)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    def discard(self, socket: Socket) -> None:
        self._batch_of(socket.connection.table_id).discard(socket)

    def other_connections(self, connection: presence.Connection) -> list[presence.Connection]:
        """The same person's other connections to that table in this process."""
        others = (socket.connection for socket in self._batch_of(connection.table_id))
        own = [other for other in others if other.user_id == connection.user_id and other != connection]
        return [other for other in own if other.table_id == connection.table_id]

    def _batch_of(self, table_id: str) -> set[Socket]:
        return self._batches[hash(table_id) % BATCHES]

    def _speed(self) -> int:
        self._hurried_batches = max(0, self._hurried_batches - 1)
        return 10 if self._hurried_batches else 1

    async def _run(self) -> None:
        async for batch in in_turn(self._batches, self._speed):
            try:
                await _send_heartbeats(list(batch))
            except Exception as error:
                _logger.warning("A heartbeat failed: %s", type(error).__name__)


async def in_turn(batches: Sequence[T], speed: Callable[[], int] = lambda: 1) -> AsyncIterator[T]:
    """Yields each batch once in every `HEARTBEAT`. The time that the caller takes counts towards the next pause."""
    due = time.monotonic()
    for batch in cycle(batches):
        due = max(due + HEARTBEAT.total_seconds() / len(batches) / speed(), time.monotonic())
        await asyncio.sleep(due - time.monotonic())
        yield batch


async def _send_heartbeats(sockets: list[Socket]) -> None:
    if not sockets:
        return
    versions = await in_thread(_mark_present_and_get_versions, [socket.connection for socket in sockets])
    for socket in sockets:
        with suppress(Exception):  # a socket that just closed, or a damaged table, must not stop the others
            await socket.heartbeat(versions[socket.connection.table_id])


def _mark_present_and_get_versions(connections: list[presence.Connection]) -> dict[str, int]:
    presence.mark_connected(connections, HEARTBEAT * 2)
    return dict(
        Table.objects.filter(id__in={connection.table_id for connection in connections}).values_list("id", "version")
    )


heartbeats = Heartbeats()
