"""The socket of a table: snapshots out, actions in."""

import logging
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseFailure
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from accounts.models import User
from accounts.site import json
from accounts.site.api_errors import error_for, invalid_input
from accounts.site.errors import Refused
from tables.api.serializers import ActionRequest
from tables.services import access, play, presence
from tables.services.live import LiveTable, follow
from tables.snapshot import snapshot
from tables.sockets import HEARTBEAT, fetch, heart, in_thread

logger = logging.getLogger(__name__)


def group_of(table_id: str) -> str:
    return f"table.{table_id}"


class TableConsumer(AsyncWebsocketConsumer):
    """Sockets hold no claim on a seat, so any number may be open for one person, dead or alive."""

    user: User
    table_id: str
    _sent_version = -1
    _is_club_spectator = False

    @property
    def link(self) -> presence.Link:
        return presence.Link(self.table_id, self.user.pk, self.channel_name)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.user, self.table_id = scope["user"], scope["url_route"]["kwargs"]["table_id"]
        self.groups = [group_of(self.table_id)]
        self._language = scope["language"]
        translation.activate(self._language)  # for this socket's task alone
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._sent_version >= 0:
                heart.discard(self)
                with suppress(Exception):  # both lapse by themselves if Redis is down
                    await self.channel_layer.group_discard(group_of(self.table_id), self.channel_name)
                    await in_thread(presence.stop_vouching, self.link)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first hop to its one sync thread to tidy connections; `in_thread` does that itself.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        live = await in_thread(self._admit) if self.user else None
        if live is None:
            await self.close()
            return
        await self.accept()
        await self._push(live)
        heart.add(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        request_id = None
        try:
            message = json.decode(text_data or bytes_data or "")
            kind, request_id = (message.get("type"), message.get("id")) if isinstance(message, dict) else (None, None)
            if kind == "action":
                await self._push(await in_thread(play.act, self.table_id, self.user, **ActionRequest.parse(message)))
                await self._send({"type": "ack", "id": request_id})
            elif kind == "ping":
                await self._send({"type": "heartbeat", "version": self._sent_version})
            else:
                raise Refused("unknown_message", _("Send a message whose type is “action” or “ping”."))
        except Refused as refusal:
            await self._send_error(request_id, refusal.as_json())
        except ValidationError as error:
            await self._send_error(request_id, invalid_input(error))
        except DatabaseFailure as failure:
            logger.warning("A move at table %s was not stored: %s", self.table_id, type(failure).__name__)
            await self._send_error(request_id, error_for(HTTPStatus.INTERNAL_SERVER_ERROR))

    async def table_changed(self, news: dict[str, Any]) -> None:
        await self._catch_up(news["version"], news["step"])

    async def heartbeat(self, version: int) -> None:
        """A push may have been lost, or the change made by a command in another process."""
        if self._is_club_spectator and await in_thread(self._admit) is None:
            await self.close()
            return
        if version > self._sent_version:
            with translation.override(self._language):
                await self._catch_up(version)
        await self._send({"type": "heartbeat", "version": self._sent_version})

    def _admit(self) -> LiveTable | None:
        try:
            live = access.visit(self.table_id, self.user)
        except Refused:
            return None
        presence.vouch([self.link], HEARTBEAT * 2)
        return live

    async def _catch_up(self, version: int, step: bytes | None = None) -> None:
        if version > self._sent_version:
            await self._push(follow(self.table_id, version, step) or await fetch(self.table_id, version))

    async def _push(self, live: LiveTable) -> None:
        if live.table.version > self._sent_version:
            self._sent_version = live.table.version
            self._is_club_spectator = bool(live.table.club_id) and live.seat_of(self.user.pk) is None
            await self._send({"type": "snapshot", **snapshot(live, self.user.pk)})

    async def _send_error(self, request_id: object, error: dict[str, Any]) -> None:
        await self._send({"type": "error", "id": request_id if isinstance(request_id, str | int) else None, **error})

    async def _send(self, message: dict[str, Any]) -> None:
        await self.send(text_data=json.encode(message).decode())
