"""The ASGI application: it sends each connection to Django or to a socket's consumer."""

from typing import Any, Final

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import re_path

from accounts.sockets import SocketAuthMiddleware
from config.server.pages import PageHandler
from config.server.proxies import ForwardedMiddleware, PlainHttpMiddleware
from tables.chat.sockets import ChatTableConsumer
from tables.sockets.calls import CallConsumer, TablePageMixin
from tables.sockets.limits import AccountLimitMiddleware
from tables.sockets.polling import LongPollMiddleware


class _TableSocket(TablePageMixin, ChatTableConsumer):
    """Play, chat, and a page's calls to other tables."""


class _NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


SOCKETS: Final[dict[str, Any]] = {
    r"^ws/v1/tables/(?P<table_id>[A-Za-z0-9]{1,32})/\Z": _TableSocket,
    r"^ws/v1/me/\Z": CallConsumer,
    r"": _NoSuchSocket,
}


def create_application() -> ForwardedMiddleware:
    sockets: list[Any] = [re_path(pattern, consumer.as_asgi()) for pattern, consumer in SOCKETS.items()]
    pages = LongPollMiddleware(PageHandler())
    protocols = {"http": pages, "websocket": SocketAuthMiddleware(AccountLimitMiddleware(URLRouter(sockets)))}
    router: Any = ProtocolTypeRouter(protocols)
    return ForwardedMiddleware(PlainHttpMiddleware(router), settings.DIZHU_TRUSTED_PROXIES)
