"""Which application answers which connection."""

from typing import Any, Final

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import re_path

from accounts.sockets import SocketAuthMiddleware
from config.forwarding import ForwardedMiddleware
from config.plain_http import PlainHttpMiddleware
from config.polls import PollMiddleware
from config.runtime.pages import PageHandler
from tables.consumers.calls import CallConsumer
from tables.consumers.polling import LongPollMiddleware
from tables.consumers.table import TableConsumer


class _NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


SOCKETS: Final[dict[str, Any]] = {
    r"^ws/v1/tables/(?P<table_id>[A-Za-z0-9]{1,32})/\Z": TableConsumer,
    r"^ws/v1/me/\Z": CallConsumer,
    r"": _NoSuchSocket,
}


def route() -> ForwardedMiddleware:
    sockets: list[Any] = [re_path(pattern, consumer.as_asgi()) for pattern, consumer in SOCKETS.items()]
    pages = PollMiddleware(LongPollMiddleware(PageHandler()))
    protocols = {"http": pages, "websocket": SocketAuthMiddleware(URLRouter(sockets))}
    router: Any = ProtocolTypeRouter(protocols)
    return ForwardedMiddleware(PlainHttpMiddleware(router), settings.DIZHU_TRUSTED_PROXIES)
