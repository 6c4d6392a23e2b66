"""What one socket has sent and we have yet to answer.

Daphne queues a client's messages without limit. They are counted here as they arrive, not as they are answered,
or a flood of slow requests would never seem fast.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, Final

BURST: Final = 500
PER_SECOND: Final = 250
_REFUSALS_PER_SECOND: Final = 50  # after a `BURST` of them
_MAX_BACKLOG_KIB: Final = 4096

Event = dict[str, Any]


class _Allowance:
    """A token bucket."""

    def __init__(self, per_second: int) -> None:
        self._per_second = per_second
        self._left, self._counted_at = float(BURST), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(BURST, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Inbox:
    """Stands in for ASGI's `receive`. A message past the limit is marked `excess`; a flood becomes one event."""

    def __init__(self, receive: Callable[[], Awaitable[Event]]) -> None:
        self._receive = receive
        self._events: asyncio.Queue[Event] = asyncio.Queue()
        self._backlog_kib = 0
        self._messages, self._refusals = _Allowance(PER_SECOND), _Allowance(_REFUSALS_PER_SECOND)
        self._is_flooded = False
        self._filling = asyncio.create_task(self._fill())

    async def receive(self) -> Any:
        event = await self._events.get()
        self._backlog_kib -= _kib(event)
        return event

    def close(self) -> None:
        self._filling.cancel()

    async def _fill(self) -> None:
        while (event := await self._receive())["type"] != "websocket.disconnect":
            if event["type"] != "websocket.receive":
                self._put(event)
            elif not self._is_flooded:
                self._count(event)
        self._put(event)

    def _count(self, message: Event) -> None:
        excess = not self._messages.take()
        if self._backlog_kib > _MAX_BACKLOG_KIB or (excess and not self._refusals.take()):
            self._is_flooded = True
            while not self._events.empty():
                self._events.get_nowait()
            self._put({"type": "socket.flooded"})
        else:
            self._put({**message, "excess": excess})

    def _put(self, event: Event) -> None:
        self._backlog_kib += _kib(event)
        self._events.put_nowait(event)


def _kib(event: Event) -> int:
    return 1 + len(event.get("text") or event.get("bytes") or "") // 1024
