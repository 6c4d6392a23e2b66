"""The socket of a table: snapshots out, actions in."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from typing import Any, Final

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from accounts.models import User
from accounts.site import json
from accounts.site.api_errors import invalid_input
from accounts.site.errors import Refused
from tables.api.serializers import ActionRequest
from tables.services import access, play, presence
from tables.services.live import LiveTable, cached, current
from tables.snapshot import snapshot

HEARTBEAT: Final = timedelta(seconds=10)


def group_of(table_id: str) -> str:
    return f"table.{table_id}"


class TableConsumer(AsyncWebsocketConsumer):
    """Sockets hold no claim on a seat, so any number may be open for one person, dead or alive."""

    user: User
    table_id: str
    _sent_version = -1
    _heart: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.user, self.table_id = scope["user"], scope["url_route"]["kwargs"]["table_id"]
        self.groups = [group_of(self.table_id)]
        try:
            with translation.override(scope["language"]):
                await super().__call__(scope, receive, send)
        finally:
            if self._heart:
                self._heart.cancel()
                presence.stop_vouching(self.table_id, self.user.pk, self.channel_name)
                await self.channel_layer.group_discard(group_of(self.table_id), self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first hop to its one sync thread to tidy connections; our database calls do that themselves.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if live := await self._visit():
            await self.accept()
            self._heart = asyncio.create_task(self._beat())
            await self._push(live)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        request_id = None
        try:
            message = json.decode(text_data or bytes_data or "")
            kind, request_id = (message.get("type"), message.get("id")) if isinstance(message, dict) else (None, None)
            if kind == "action":
                await self._act(message)
            elif kind == "ping":
                await self._send_heartbeat()
            else:
                raise Refused("unknown_message", _("Send a message whose type is “action” or “ping”."))
        except Refused as refusal:
            await self._send_error(request_id, refusal.as_json())
        except ValidationError as error:
            await self._send_error(request_id, invalid_input(error))

    async def table_changed(self, news: dict[str, Any]) -> None:
        if news["version"] <= self._sent_version:
            return
        live = cached(self.table_id)
        if live is None or live.table.version < news["version"]:
            live = await database_sync_to_async(current)(self.table_id)
        await self._push(live)

    async def _act(self, message: dict[str, Any]) -> None:
        request = ActionRequest.parse(message)
        live = await database_sync_to_async(play.act)(self.table_id, self.user, **request)
        await self._push(live)
        await self._send({"type": "ack", "id": message["id"]})

    async def _visit(self) -> LiveTable | None:
        """Closes the socket of someone who may not see the table, or no longer may."""
        with suppress(Refused):
            if self.user:
                live = await database_sync_to_async(access.visit)(self.table_id, self.user)
                presence.vouch(self.table_id, self.user.pk, self.channel_name, HEARTBEAT * 1.5)
                return live
        await self.close()
        return None

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT.total_seconds())
            live = await self._visit()
            if live is None:
                return
            await self._push(live)  # a push may have been lost, or the change made by a command in another process
            await self._send_heartbeat()

    async def _push(self, live: LiveTable) -> None:
        if live.table.version > self._sent_version:
            self._sent_version = live.table.version
            await self._send({"type": "snapshot", **snapshot(live, self.user.pk)})

    async def _send_heartbeat(self) -> None:
        await self._send({"type": "heartbeat", "version": self._sent_version})

    async def _send_error(self, request_id: object, error: dict[str, Any]) -> None:
        await self._send({"type": "error", "id": request_id if isinstance(request_id, str | int) else None, **error})

    async def _send(self, message: dict[str, Any]) -> None:
        await self.send(text_data=json.encode(message).decode())
