"""Who is on a socket, and closing it when their log-in ends."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any, Final
from urllib.parse import parse_qs, urlsplit

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie
from django.utils.http import is_same_domain

from accounts.api.authentication import token_of
from accounts.common.middleware import client_language
from accounts.models import User
from accounts.services.sockets import (
    GROUP,
    Credential,
    credential_of_session,
    credential_of_token,
    ended_credentials,
    redeem_ticket,
)

_LOGGED_OUT: Final = 4401
PATROL_SECONDS = 10.0
_BATCH: Final = 250  # so that a patrol never keeps a handshake waiting for long

Message = Mapping[str, Any]

_logger = logging.getLogger(__name__)

Scope = dict[str, Any]
_Login = tuple[User, Credential]


# WAS: Closes this process's sockets when their credentials end. All share one subscription and one patrol.


class WatchedSocket:
    """Stands between the server and a consumer. Once closed, it lets nothing by but the news of the disconnection."""

    __slots__ = ("_is_closed", "_receive", "_send", "credential")

    def __init__(
        self,
        credential: Credential,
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
                ended = await database_sync_to_async(ended_credentials)({socket.credential for socket in batch})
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
            await layer.group_add(GROUP, channel)
            await self._review_all()  # for what was said before we listened
            while True:
                message = await layer.receive(channel)
                self.messages_heard += 1
                await self.review(list(self._by_user.get(message["user"], ())))
        finally:
            with suppress(Exception):  # else it would take the place of a cancellation
                await layer.group_discard(GROUP, channel)

    async def _review_all(self) -> None:
        await self.review([socket for own in self._by_user.values() for socket in own])


# WAS: Who is on the other end of a socket, and in which language.


class SocketAuthMiddleware:
    """Sets `scope["user"]`, a `User` or None, and `scope["language"]`.

    Only the first credential present is judged: the bearer header, `?ticket=`, then the session cookie.
    When it ends, the socket is closed, whichever consumer has it.
    """

    def __init__(self, inner: Callable[..., Awaitable[None]]) -> None:
        self.inner = inner
        self._watch = Watch()

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        handshake = _as_request(scope)
        heard_before = self._watch.messages_heard
        login = await database_sync_to_async(_identify)(handshake)
        scope = {**scope, "user": login[0] if login else None, "language": client_language(handshake)}
        del handshake  # else it would live as long as the socket
        if login is None:
            await self.inner(scope, receive, send)
            return
        socket = WatchedSocket(login[1], receive, send)
        self._watch.add(socket)
        try:
            if self._watch.messages_heard != heard_before:  # one of them may have been about this login
                await self._watch.review([socket])
            await self.inner(scope, socket.receive, socket.send)
        finally:
            self._watch.remove(socket)


def _as_request(scope: Scope) -> HttpRequest:
    """The handshake in the form that Django and knox read. Latin-1 decodes any bytes."""
    request = HttpRequest()
    for name, value in scope.get("headers", ()):
        request.META["HTTP_" + name.decode("latin-1").upper().replace("-", "_")] = value.decode("latin-1")
    request.META["QUERY_STRING"] = scope.get("query_string", b"").decode("latin-1")
    request.COOKIES = parse_cookie(request.META.get("HTTP_COOKIE", ""))
    return request


def _identify(handshake: HttpRequest) -> _Login | None:
    if handshake.headers.get("Authorization", "").lower().startswith("bearer"):
        token = token_of(handshake)
        return (token.user, credential_of_token(token)) if token else None
    if offered := parse_qs(handshake.META["QUERY_STRING"]).get("ticket"):
        return redeem_ticket(offered[0])
    # A browser sends our cookie whichever site's page opens the socket.
    return _session_login(handshake) if _is_from_our_page(handshake) else None


def _session_login(handshake: HttpRequest) -> _Login | None:
    key = handshake.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if not key.isalnum():
        return None
    handshake.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = get_user(handshake)
    return (user, credential_of_session(user, handshake.session.session_key)) if isinstance(user, User) else None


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
