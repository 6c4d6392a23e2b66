"""ASGI middleware that finds the user of each WebSocket, and closes the socket when their log-in ends."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, Final, NamedTuple
from urllib.parse import parse_qs, urlsplit

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.http import is_same_domain

from accounts.common.batches import Batched, Rota
from accounts.common.middleware import client_language
from accounts.services.sockets import (
    RECHECK_GROUP,
    Credential,
    Login,
    ended_credentials,
    logins_by_session,
    logins_by_ticket,
    logins_by_token,
)

_LOGGED_OUT: Final = 4401  # a close code
RECHECK_SECONDS = 10.0
_BATCH: Final = 250  # sockets per query, so that a periodic check never delays a handshake for long

_Message = Mapping[str, Any]
_Scope = dict[str, Any]

_logger = logging.getLogger(__name__)


class _Offer(NamedTuple):
    """The credential in a handshake, and the function that knows its kind."""

    look_up: Callable[[set[str]], dict[str, Login]]
    secret: str


class SocketAuthMiddleware:
    """Sets `scope["user"]` to a `User` or None, and sets `scope["language"]`.

    It uses only the first credential that is present: the bearer header, then `?ticket=`, then the session cookie.
    When that credential ends, it closes the socket, so no consumer has to.
    """

    def __init__(self, inner: Callable[..., Awaitable[None]]) -> None:
        self.inner = inner
        self._checker, self._identify = _CredentialChecker(), Batched(_identify)

    async def __call__(self, scope: _Scope, receive: Any, send: Any) -> None:
        handshake = _as_request(scope)
        received_before = self._checker.messages_received
        login = await self._identify(_offer_of(handshake))
        scope = {**scope, "user": login.user if login else None, "language": client_language(handshake)}
        del handshake  # or it would stay in memory until the socket closes
        if login is None:
            await self.inner(scope, receive, send)
            return
        socket = _ClosableSocket(login.credential, receive, send)
        self._checker.add(socket)
        try:
            if self._checker.messages_received != received_before:  # a message that we missed may concern this user
                await self._checker.check([socket])
            await self.inner({"write": socket.write, **scope}, socket.receive, socket.send)
        finally:
            self._checker.remove(socket)


class _ClosableSocket:
    """Wraps a consumer's `receive` and `send`. After `close`, it drops every message except the disconnect event."""

    __slots__ = ("_is_closed", "_receive", "_send", "_writing", "credential")

    def __init__(
        self,
        credential: Credential,
        receive: Callable[[], Awaitable[_Message]],
        send: Callable[[_Message], Awaitable[None]],
    ) -> None:
        self.credential, self._receive, self._send = credential, receive, send
        self._is_closed = False
        self._writing: asyncio.Future[None] | None = None

    async def receive(self) -> _Message:
        while True:
            message = await self._receive()
            if not self._is_closed or message["type"] != "websocket.receive":
                return message

    async def send(self, message: _Message) -> None:
        if self._writing:
            await self._writing
        if not self._is_closed:
            await self._send(message)

    def write(self, *messages: bytes) -> None:
        """Sends text without waiting. This is `scope["write"]` unless the server has its own, as `dizhu serve` does."""
        for message in () if self._is_closed else messages:
            self._writing = asyncio.ensure_future(self._send({"type": "websocket.send", "text": message.decode()}))

    async def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            with suppress(Exception):  # the client may have just disconnected
                await self._send({"type": "websocket.close", "code": _LOGGED_OUT})


class _CredentialChecker:
    """Closes this process's sockets when their credentials end.

    All the sockets share one channel layer subscription and one periodic check, which run only while a socket is open.
    """

    def __init__(self) -> None:
        self.messages_received = 0
        # The periodic check covers a lost message, and a command whose process does not share our channel layer.
        self._by_user = Rota[int, _ClosableSocket](self.check, RECHECK_SECONDS, _BATCH)

    def add(self, socket: _ClosableSocket) -> None:
        if not self._by_user:
            self._listening = asyncio.create_task(self._listen())
        self._by_user.add(socket.credential.user_id, socket)

    def remove(self, socket: _ClosableSocket) -> None:
        self._by_user.discard(socket.credential.user_id, socket)
        if not self._by_user:
            self._listening.cancel()

    async def check(self, sockets: list[_ClosableSocket]) -> None:
        for start in range(0, len(sockets), _BATCH):
            batch = sockets[start : start + _BATCH]
            try:
                ended = await database_sync_to_async(ended_credentials)({socket.credential for socket in batch})
            except Exception as error:  # the next periodic check retries
                _logger.warning("Sockets could not be checked: %s", type(error).__name__)
                return
            for socket in batch:
                if socket.credential in ended:
                    await socket.close()

    async def _listen(self) -> None:
        while True:
            try:
                await self._subscribe_and_check()
            except Exception as error:
                _logger.warning("Cannot listen for ended logins: %s", type(error).__name__)
                await asyncio.sleep(RECHECK_SECONDS)

    async def _subscribe_and_check(self) -> None:
        layer: Any = get_channel_layer()
        channel = await layer.new_channel()
        try:
            await layer.group_add(RECHECK_GROUP, channel)
            await self.check(list(self._by_user))  # we missed any message that was sent before we subscribed
            while True:
                message = await layer.receive(channel)
                self.messages_received += 1
                await self.check(list(self._by_user.get(message["user"])))
        finally:
            with suppress(Exception):  # an error here would hide the task's cancellation
                await layer.group_discard(RECHECK_GROUP, channel)


def _as_request(scope: _Scope) -> HttpRequest:
    """Turns the handshake into a request that Django and knox can read. Latin-1 can decode any bytes."""
    request = HttpRequest()
    for name, value in scope.get("headers", ()):
        request.META["HTTP_" + name.decode("latin-1").upper().replace("-", "_")] = value.decode("latin-1")
    request.META["QUERY_STRING"] = scope.get("query_string", b"").decode("latin-1")
    request.COOKIES = parse_cookie(request.META.get("HTTP_COOKIE", ""))
    return request


def _offer_of(handshake: HttpRequest) -> _Offer:
    scheme, *token = handshake.headers.get("Authorization", "").split() or [""]
    if scheme.lower().startswith("bearer"):
        return _Offer(logins_by_token, token[0] if scheme.lower() == "bearer" and len(token) == 1 else "")
    if tickets := parse_qs(handshake.META["QUERY_STRING"]).get("ticket"):
        return _Offer(logins_by_ticket, tickets[0])
    # A browser also sends our cookie when another site's page opens the socket, so check the origin.
    key = handshake.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    return _Offer(logins_by_session, key if _is_from_our_page(handshake) else "")


def _identify(offers: list[_Offer]) -> list[Login | None]:
    found = {
        look_up: look_up({offer.secret for offer in offers if offer.look_up is look_up})
        for look_up in {offer.look_up for offer in offers}
    }
    # Several sockets may offer the same token or session, but a ticket opens only one.
    return [
        found[look_up].pop(key, None) if look_up is logins_by_ticket else found[look_up].get(key)
        for look_up, key in offers
    ]


def _is_from_our_page(handshake: HttpRequest) -> bool:
    try:
        origin = urlsplit(handshake.headers.get("Origin", "").lower())
    except ValueError:
        return False
    schemes = {"https"} if settings.DIZHU_HTTPS else {"http", "https"}
    if origin.scheme not in schemes or not origin.netloc:
        return False
    return origin.netloc == handshake.headers.get("Host", "").lower() or any(
        origin.scheme == trusted.scheme and is_same_domain(origin.netloc, trusted.netloc.lstrip("*"))
        for trusted in map(urlsplit, settings.CSRF_TRUSTED_ORIGINS)
    )
