"""The limit on an account's connections. config/server/sockets.py has those on what one socket sends."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Final

from django.utils.translation import gettext as _

from accounts.common import bounds
from accounts.common.errors import Throttled

CLOSED_FOR_TOO_MANY_SOCKETS: Final = 4408
CLOSED_FOR_FLOODING: Final = 4429
FLOODED: Final = "socket.flooded"
PING_SECONDS: Final = 10  # of silence before a ping, and to wait for its pong; until then a dead socket is present
_DISPLACED: Final = "socket.displaced"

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
