"""The ASGI application: it sends each connection to Django, to a poll's fast path or to a socket's consumer."""

import asyncio
from typing import Any, Final

from asgiref.sync import sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import response_for_exception
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase
from django.urls import re_path

from accounts.sockets import SocketAuthMiddleware
from config.server.polls import PollMiddleware
from config.server.proxies import ForwardedMiddleware, PlainHttpMiddleware
from tables.chat.sockets import ChatTableConsumer
from tables.sockets.calls import CallConsumer
from tables.sockets.limits import AccountLimitMiddleware
from tables.sockets.polling import LongPollMiddleware


class PageHandler(ASGIHandler):
    """Django's ASGI handler, changed so that every request returns its database connection to the pool.

    A connection belongs to a thread. When a request ends, Django closes only the connection of the request's thread.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Daphne cancels a request ten seconds after its client has gone, and then Django would not close it.
        await asyncio.shield(super().__call__(scope, receive, send))

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().handle(scope, receive, send)
        except Exception:  # even the error page failed
            await sync_to_async(close_old_connections)()
            raise

    async def _get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        """Django would render the 403 and 404 pages, which load the user, on another thread."""
        try:
            response: HttpResponseBase = await super()._get_response_async(request)  # type: ignore[misc]
        except Exception as error:
            response = await sync_to_async(response_for_exception)(request, error)
        return response


class _NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


SOCKETS: Final[dict[str, Any]] = {
    r"^ws/v1/tables/(?P<table_id>[A-Za-z0-9]{1,32})/\Z": ChatTableConsumer,
    r"^ws/v1/me/\Z": CallConsumer,
    r"": _NoSuchSocket,
}


def create_application() -> ForwardedMiddleware:
    sockets: list[Any] = [re_path(pattern, consumer.as_asgi()) for pattern, consumer in SOCKETS.items()]
    pages = PollMiddleware(LongPollMiddleware(PageHandler()))
    protocols = {"http": pages, "websocket": SocketAuthMiddleware(AccountLimitMiddleware(URLRouter(sockets)))}
    router: Any = ProtocolTypeRouter(protocols)
    return ForwardedMiddleware(PlainHttpMiddleware(router), settings.DIZHU_TRUSTED_PROXIES)
