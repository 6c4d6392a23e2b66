"""Who is on the other end of a socket, and in which language."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie
from django.utils.http import is_same_domain

from accounts import credentials
from accounts.api.authentication import token_of
from accounts.models import User
from accounts.services import tickets
from accounts.site.language import client_language
from accounts.socket_watch import Watch, WatchedSocket

Scope = dict[str, Any]
_Login = tuple[User, credentials.Credential]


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
        return (token.user, credentials.of_token(token)) if token else None
    if offered := parse_qs(handshake.META["QUERY_STRING"]).get("ticket"):
        return tickets.redeem(offered[0])
    # A browser sends our cookie whichever site's page opens the socket.
    return _session_login(handshake) if _is_from_our_page(handshake) else None


def _session_login(handshake: HttpRequest) -> _Login | None:
    key = handshake.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if not key.isalnum():
        return None
    handshake.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = get_user(handshake)
    return (user, credentials.of_session(user, handshake.session.session_key)) if isinstance(user, User) else None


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
