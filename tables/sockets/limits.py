"""The limits on an account's connections, and on the messages that one socket sends."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Final

from django.utils.translation import gettext as _

from accounts.common import bounds
from accounts.common.bounds import TokenBucket
from accounts.common.errors import Throttled

CLOSED_FOR_TOO_MANY_SOCKETS: Final = 4408
CLOSED_FOR_FLOODING: Final = 4429
FLOODED: Final = "socket.flooded"
PING_SECONDS: Final = 10  # of silence before a ping, and to wait for its pong; until then a dead socket is present
_DISPLACED: Final = "socket.displaced"
_EVENT_BYTES: Final = 1024  # the memory that we assume an empty event takes

Event = dict[str, Any]
Displace = Callable[[], None]

_by_user: dict[int, list[Displace]] = {}  # each account's connections to this process, oldest first


class Displaced(Throttled):
    """This connection was closed to make room for a newer one of the same account."""

    def __init__(self) -> None:
        message = _("This account has too many connections, so the oldest is closed.")
        super().__init__("too_many_sockets", message, seconds=5)


def add_connection(user_id: int, displace: Displace) -> None:
    """Counts a socket or long-poll against its account. `displace` is called if it must close to make room.

    The oldest connection is closed, not the newest, so that those which a dead phone left never lock its owner out.
    """
    own = _by_user.setdefault(user_id, [])
    own.append(displace)
    if len(own) > bounds.SOCKETS_PER_ACCOUNT:
        own.pop(0)()


def remove_connection(user_id: int, displace: Displace) -> None:
    own = _by_user.get(user_id, [])
    if displace in own:
        own.remove(displace)
        if not own:
            del _by_user[user_id]


class AccountLimitMiddleware:
    """Counts each socket against its user's account. A displaced socket's consumer gets `socket.displaced`."""

    def __init__(self, inner: Callable[..., Awaitable[None]]) -> None:
        self._inner = inner

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if not scope["user"] or "interrupt" not in scope:  # only `dizhu serve` can interrupt a socket
            await self._inner(scope, receive, send)
            return
        displace = partial(scope["interrupt"], _DISPLACED)
        add_connection(scope["user"].pk, displace)
        try:
            await self._inner(scope, receive, send)
        finally:
            remove_connection(scope["user"].pk, displace)


class Inbox:
    """The queue of messages that one socket has sent and we have not yet answered. It replaces ASGI's `receive`.

    Daphne queues a client's messages without limit. We count them as they arrive, not as they are answered, because a
    flood of slow requests would otherwise never reach the rate limit. A message over the limit is marked `excess`. A
    flood empties the queue, and becomes one `FLOODED` event.
    """

    def __init__(self, receive: Callable[[], Awaitable[Event]]) -> None:
        self._receive = receive
        self._events: asyncio.Queue[Event] = asyncio.Queue()
        self._unanswered_bytes = 0
        self._messages = TokenBucket(bounds.MESSAGE_BURST, bounds.MESSAGES_PER_SECOND)
        self._refusals = TokenBucket(bounds.MESSAGE_BURST, bounds.REFUSALS_PER_SECOND)
        self._user_id: int | None = None
        self._has_ended = False
        self._filling = asyncio.create_task(self._fill())

    async def receive(self) -> Any:
        event = await self._events.get()
        self._unanswered_bytes -= _size(event)
        return event

    def count_against(self, user_id: int) -> None:
        """Counts this socket as one of the account's connections, so that a newer one may displace it."""

    def close(self) -> None:
        self._filling.cancel()
        if self._user_id is not None:
            remove_connection(self._user_id, self._displace)

    async def _fill(self) -> None:
        while (event := await self._receive())["type"] != "websocket.disconnect":
            if event["type"] == FLOODED:
                self._end(FLOODED)
            elif event["type"] != "websocket.receive":
                self._put(event)
            elif not self._has_ended:
                self._count(event)
        self._has_ended = True
        self._put(event)

    def _count(self, message: Event) -> None:
        excess = not self._messages.take()
        if self._unanswered_bytes > bounds.UNANSWERED_BYTES or (excess and not self._refusals.take()):
            self._end(FLOODED)
        else:
            self._put({"excess": excess, **message})

    def _displace(self) -> None:
        self._end(_DISPLACED)

    def _end(self, why: str) -> None:
        if not self._has_ended:
            self._has_ended = True
            while not self._events.empty():
                self._events.get_nowait()
            self._put({"type": why})

    def _put(self, event: Event) -> None:
        self._unanswered_bytes += _size(event)
        self._events.put_nowait(event)


def _size(event: Event) -> int:
    return _EVENT_BYTES + len(event.get("text") or event.get("bytes") or "")
