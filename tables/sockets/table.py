"""The socket of a table: it receives actions and sends snapshots. `tables.chat.sockets` adds chat to it."""

import logging
from contextlib import suppress
from typing import Any, Final

from django.db import Error as DatabaseFailure
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from accounts.common import errors, json
from accounts.common.error_views import error_for_failure, invalid_input
from accounts.common.errors import Refused
from accounts.models import User
from tables.api.serializers import ActionRequest
from tables.live import play, presence
from tables.live.table import Damaged, LiveTable, follow
from tables.services.access import watch
from tables.snapshot import snapshot
from tables.sockets.base import SocketConsumer, fetch, group_of, in_thread
from tables.sockets.heartbeat import HEARTBEAT, heartbeats
from tables.sockets.limits import CLOSED_FOR_FLOODING, CLOSED_FOR_TOO_MANY_SOCKETS, Displaced

_CLOSED_FOR_DAMAGE: Final = 4409

_logger = logging.getLogger(__name__)


class TableConsumer(SocketConsumer):
    """One connection to a table. A socket does not own a seat, so one person may have many open, even dead ones."""

    user: User
    table_id: str
    _sent_version = -1
    _is_club_spectator = False

    @property
    def connection(self) -> presence.Connection:
        return presence.Connection(self.table_id, self.user.pk, self.channel_name)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.user, self.table_id = scope["user"], scope["url_route"]["kwargs"]["table_id"]
        self.groups = [group_of(self.table_id)]
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._sent_version >= 0:
                heartbeats.discard(self)
                with suppress(Exception):  # if Redis is down, the group and the presence expire by themselves
                    await self.channel_layer.group_discard(group_of(self.table_id), self.channel_name)
                    if others := heartbeats.other_connections(self.connection):
                        await in_thread(presence.mark_connected, others, HEARTBEAT * 2)
                    await in_thread(presence.mark_disconnected, self.connection, silent_for=self.silent_for)

    async def connect(self) -> None:
        try:
            live = await in_thread(self._admit) if self.user else None
        except Damaged:
            await self.accept()  # accept first, since a browser cannot read why a handshake was refused
            await self._close_for_damage()
            return
        if live is None:
            await self.close()
            return
        self.inbox.count_against(self.user.pk)
        await self.accept()
        await self._push(live)
        heartbeats.add(self)

    async def websocket_receive(self, event: Any) -> None:
        request_id = None
        try:
            message = json.decode(event.get("text") or event.get("bytes") or "")
            request_id = message.get("id") if isinstance(message, dict) else None
            if event["excess"]:
                raise Refused("too_many_messages", _("Too many messages. Please slow down."))
            await self.answer(message if isinstance(message, dict) else {})
        except Damaged:
            await self._close_for_damage(request_id)
        except Refused as refusal:
            await self._send_error(request_id, refusal.as_json())
        except ValidationError as error:
            await self._send_error(request_id, invalid_input(error))
        except DatabaseFailure as failure:
            _logger.warning("A message was not stored: %s", errors.name_of_error(failure))
            await self._send_error(request_id, error_for_failure(failure))

    async def socket_flooded(self, _event: dict[str, Any]) -> None:
        await self._send_error(None, {"code": "flooding", "message": _("Too many messages. The connection is closed.")})
        await self.close(CLOSED_FOR_FLOODING)

    async def socket_displaced(self, _event: dict[str, Any]) -> None:
        await self._send_error(None, Displaced().as_json())
        await self.close(CLOSED_FOR_TOO_MANY_SOCKETS)

    async def table_changed(self, event: dict[str, Any]) -> None:
        """Receives the event that `tables.receivers` sends to the table's group after each change."""
        try:
            await self._catch_up(event["version"], event["step"])
        except Damaged:
            await self._close_for_damage()

    async def heartbeat(self, version: int) -> None:
        """Catches up with `version`, in case a push was lost or a command in another process made the change."""
        try:
            if self._is_club_spectator and await in_thread(self._admit) is None:
                await self.close()
                return
            if version > self._sent_version:
                with translation.override(self.language):
                    await self._catch_up(version)
        except Damaged:
            await self._close_for_damage()
        else:
            await self.send_json({"type": "heartbeat", "version": self._sent_version})

    async def answer(self, message: dict[str, Any]) -> None:
        """Handles one message from the client. A subclass adds its own types, and raises `Refused` to refuse one."""
        match message.get("type"):
            case "action":
                await self._push(await in_thread(play.act, self.table_id, self.user, **ActionRequest.parse(message)))
                await self.send_json({"type": "ack", "id": message["id"]})

            case "ping":
                await self.send_json({"type": "heartbeat", "version": self._sent_version})
            case _:
                raise Refused("unknown_message", _("Send a message whose type is “action”, “chat” or “ping”."))

    def _admit(self) -> LiveTable | None:
        """Returns the table and marks the user as present, or returns None if they may not see it."""
        try:
            live = watch(self.table_id, self.user)
        except Damaged:
            raise
        except Refused:
            return None
        presence.mark_connected([self.connection], HEARTBEAT * 2)
        return live

    async def _catch_up(self, version: int, step: bytes | None = None) -> None:
        if version > self._sent_version:
            await self._push(follow(self.table_id, version, step) or await fetch(self.table_id, version))

    async def _push(self, live: LiveTable) -> None:
        if live.table.version > self._sent_version:
            self._sent_version = live.table.version
            self._is_club_spectator = bool(live.table.club_id) and live.seat_of(self.user.pk) is None
            await self.send_json({"type": "snapshot", **snapshot(live, self.user.pk)})

    async def _close_for_damage(self, request_id: object = None) -> None:
        with translation.override(self.language):  # the error may come from another socket's load, in its language
            await self._send_error(request_id, Damaged(None).as_json())
        await self.close(_CLOSED_FOR_DAMAGE)

    async def _send_error(self, request_id: object, error: dict[str, Any]) -> None:
        await self.send_json(
            {"type": "error", "id": request_id if isinstance(request_id, str | int) else None, **error}
        )
