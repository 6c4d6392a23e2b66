"""The socket of a table: it receives actions and sends snapshots. `tables.chat.sockets` adds chat to it."""

import logging
import secrets
from contextlib import AsyncExitStack, suppress
from typing import Any, Final

from django.db import Error as DatabaseFailure
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from accounts.common import errors, json
from accounts.common.error_views import error_for_failure, invalid_input
from accounts.common.errors import Refused
from accounts.models import User
from tables.api.serializers import ActionRequest, NextHandRequest, RandomnessRequest
from tables.live import lag, play, presence, seeds
from tables.live.change import Edit, change
from tables.live.table import Damaged, LiveTable
from tables.selectors import require_own_cards
from tables.services.access import watch
from tables.snapshot import Reader, Snapshots
from tables.sockets.base import SocketConsumer, in_thread, with_cache
from tables.sockets.heartbeat import HEARTBEAT, heartbeats
from tables.sockets.hub import Hub, hub_of
from tables.sockets.limits import CLOSED_FOR_FLOODING, CLOSED_FOR_TOO_MANY_SOCKETS, Displaced

_CLOSED_FOR_DAMAGE: Final = 4409

_logger = logging.getLogger(__name__)


class TableConsumer(SocketConsumer):
    """One connection to a table. A socket does not own a seat, so one person may have many open, even dead ones."""

    user: User
    table_id: str
    hub: Hub
    reader: Reader
    connection: presence.Connection
    _ack: bytes | None = None  # while it waits for its snapshot

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.user, self.table_id = scope["user"], scope["url_route"]["kwargs"]["table_id"]
        async with AsyncExitStack() as self._on_close:
            await super().__call__(scope, receive, send)

    async def connect(self) -> None:
        if not self.user:
            await self.close()
            return
        try:
            self.hub = await self._on_close.enter_async_context(hub_of(self.table_id))
            await self._require_access()
        except Damaged:
            await self.accept()  # accept first, since a browser cannot read why a handshake was refused
            await self._close_for_damage()
        except Refused:
            await self.close()
        else:
            await self._join()

    async def websocket_receive(self, event: Any) -> None:
        request_id = None
        try:
            message = json.decode(event.get("text") or event.get("bytes") or "")
            request_id = message.get("id") if isinstance(message, dict) else None
            if event.get("excess"):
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

    async def table_damaged(self, _event: dict[str, Any]) -> None:
        await self._close_for_damage()

    def show(self, snapshots: Snapshots) -> None:
        message, ack, self._ack = snapshots.message_for(self.reader), self._ack, None
        self.write(*((message, ack) if ack else (message,)))

    async def heartbeat(self, version: int) -> None:
        """Catches up with `version`, in case a push was lost or a command in another process made the change."""
        live = self.hub.live
        try:
            if live.table.club_id and live.seat_of(self.user.pk) is None:  # they may have left the club
                await self._require_access()
        except Damaged:
            await self._close_for_damage()
        except Refused:
            await self.close()
        else:
            await self.hub.catch_up(version)
            self._send_heartbeat()

    async def answer(self, message: dict[str, Any]) -> None:
        """Handles one message from the client. A subclass adds its own types, and raises `Refused` to refuse one."""
        match message.get("type"):
            case "action":
                with lag.handling_move():
                    request = ActionRequest.parse(message)
                    live = await self.hub.try_change(play.move_of(self.user, **request))
                    self._acknowledge(message, live or await in_thread(play.act, self.table_id, self.user, **request))
            case "next_hand":
                wish = play.wish_for_next_hand(self.user, **NextHandRequest.parse(message))
                self._acknowledge(message, await self._change(wish))
            case "randomness":
                request = RandomnessRequest.parse(message)
                live = await self._change(seeds.randomness_of(self.user, **request))
                self._acknowledge(message, live, receipt=seeds.receipt(live, self.user, **request))
            case "ping":
                self._send_heartbeat()
            case _:
                raise Refused("unknown_message", _("Send a message of a known type, such as “action” or “ping”."))

    async def _change(self, edit: Edit) -> LiveTable:
        return await self.hub.try_change(edit) or await in_thread(change, self.table_id, edit)

    def _acknowledge(self, message: dict[str, Any], live: LiveTable, **fields: object) -> None:
        """Pushes the table that a message led to. Our snapshot, if it is new, takes the ack along in one packet."""
        self._ack = json.encode({"type": "ack", "id": message.get("id"), **fields})
        self.hub.push(live)
        if self._ack:
            self.write(self._ack)
            self._ack = None

    async def _require_access(self) -> None:
        if self.hub.live.seat_of(self.user.pk):
            require_own_cards(self.hub.live, self.user)
        else:
            await in_thread(watch, self.table_id, self.user)

    async def _join(self) -> None:
        self.reader = Reader(self.user.pk, self.language, is_page=b"page" in self.scope["query_string"].split(b"&"))
        self.connection = presence.Connection(self.table_id, self.user.pk, secrets.token_hex(8))
        await with_cache(presence.mark_connected, [self.connection], HEARTBEAT * 2)
        await self.accept()
        self._on_close.push_async_callback(self._leave)
        self.hub.members.append(self)
        heartbeats.add(self)
        self.show(Snapshots(self.hub.live))

    async def _leave(self) -> None:
        self.hub.members.remove(self)
        heartbeats.discard(self)
        with suppress(Exception):  # if Redis is down, the presence expires by itself
            if others := heartbeats.other_connections(self.connection):
                await with_cache(presence.mark_connected, others, HEARTBEAT * 2)
            await with_cache(presence.mark_disconnected, self.connection, silent_for=self.silent_for)

    def _send_heartbeat(self) -> None:
        self.write(b'{"type":"heartbeat","version":%d}' % self.hub.version)

    async def _close_for_damage(self, request_id: object = None) -> None:
        with translation.override(self.language):  # the hub's task may have another language
            await self._send_error(request_id, Damaged(None).as_json())
        await self.close(_CLOSED_FOR_DAMAGE)

    async def _send_error(self, request_id: object, error: dict[str, Any]) -> None:
        await self.send_json(
            {"type": "error", "id": request_id if isinstance(request_id, str | int) else None, **error}
        )
