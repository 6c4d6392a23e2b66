"""A user's own socket, which calls them when one of their tables is ready. Every open page has one, with `?page`."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from django.utils.translation import gettext as _

from accounts.common import json
from accounts.common.errors import Refused
from tables.live import presence
from tables.live.table import LiveTable
from tables.models import Seat, Table
from tables.sockets.base import SocketConsumer, in_thread
from tables.sockets.heartbeat import HEARTBEAT
from tables.sockets.limits import CLOSED_FOR_FLOODING, CLOSED_FOR_TOO_MANY_SOCKETS, Displaced

Call = dict[str, Any]

_logger = logging.getLogger(__name__)


def call_players(live: LiveTable) -> None:
    """Calls a table's players after a deal or a change of seats, but not after a move."""
    if live.to_act and not live.new_moves:
        event = {"type": "table.ready", "call": _call(live.table.id, live.table.script)}
    elif live.table.status == Table.Status.WAITING and any(seat.ready for seat in live.seats):
        event = {"type": "room.waiting", "table": live.table.id}
    else:
        return
    layer: Any = get_channel_layer()
    for seat in live.people:
        if not seat.left:
            layer.group_send_now(_group_of(seat.user_id), event)


class CallConsumer(SocketConsumer):
    """Sends the call to each table only once, however often it hears of that table."""

    user_id: int
    is_page: bool

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._called_to: set[str] = set()
        self.is_page = scope["query_string"] == b"page"
        if scope["user"]:
            self.user_id = scope["user"].pk
            self.groups = [_group_of(self.user_id)]
        try:
            await super().__call__(scope, receive, send)
        finally:
            _sockets_here.discard(self)
            with suppress(Exception):  # if Redis is down, the membership expires by itself
                for group in self.groups or ():
                    await self.channel_layer.group_discard(group, self.channel_name)
                    if self.silent_for:  # the heartbeats since it went silent recorded a user who was not there
                        await in_thread(presence.mark_on_site, [self.user_id], ago=self.silent_for)

    async def connect(self) -> None:
        if not self.scope["user"]:
            await self.close()
            return
        await self.accept()
        await in_thread(_note_presence, [self])
        await self.heartbeat((await in_thread(_calls_by_user, user=self.user_id))[self.user_id])
        _sockets_here.add(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = json.decode(text_data or bytes_data or "")
            if not isinstance(message, dict) or message.get("type") != "ping":
                raise Refused("unknown_message", _("Send a message whose type is “ping”."))
        except Refused as refusal:
            await self.send_json({"type": "error", "id": None, **refusal.as_json()})
        else:
            await self.send_json({"type": "heartbeat"})

    async def socket_flooded(self, _event: dict[str, Any]) -> None:
        await self.close(CLOSED_FOR_FLOODING)

    async def socket_displaced(self, _event: dict[str, Any]) -> None:
        await self.send_json({"type": "error", "id": None, **Displaced().as_json()})
        await self.close(CLOSED_FOR_TOO_MANY_SOCKETS)

    async def table_ready(self, event: dict[str, Any]) -> None:
        await self._send_once(event["call"])

    async def room_waiting(self, event: dict[str, Any]) -> None:
        if self.is_page:
            await self.send_json({"type": "room_waiting", "table": event["table"]})

    async def heartbeat(self, calls: list[Call]) -> None:
        for call in calls:
            await self._send_once(call)
        await self.send_json({"type": "heartbeat"})

    async def _send_once(self, call: Call) -> None:
        if call["table"] not in self._called_to:
            self._called_to.add(call["table"])
            await self.send_json(call)


class _CallSockets:
    """This process's call sockets. At each heartbeat, one query for all of them finds any call that was lost."""

    def __init__(self) -> None:
        self._sockets: set[CallConsumer] = set()
        self._task: asyncio.Task[None] | None = None

    def add(self, socket: CallConsumer) -> None:
        self._sockets.add(socket)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._send_heartbeats())

    def discard(self, socket: CallConsumer) -> None:
        self._sockets.discard(socket)

    async def _send_heartbeats(self) -> None:
        while self._sockets:
            await asyncio.sleep(HEARTBEAT.total_seconds())
            try:
                await in_thread(_note_presence, list(self._sockets))
                calls = await in_thread(_calls_by_user, user__isnull=False)
            except Exception as error:
                _logger.warning("A heartbeat failed: %s", type(error).__name__)
                continue
            for socket in list(self._sockets):
                with suppress(Exception):  # it has just closed
                    await socket.heartbeat(calls[socket.user_id])
                await asyncio.sleep(0)  # yield, so that thousands of sockets do not delay a move


def _note_presence(sockets: list[CallConsumer]) -> None:
    presence.mark_on_site({socket.user_id for socket in sockets})
    presence.mark_listening({socket.user_id for socket in sockets if not socket.is_page}, HEARTBEAT * 2)


def _calls_by_user(**filters: object) -> dict[int, list[Call]]:
    playing = Table.objects.filter(status=Table.Status.PLAYING)
    seats = Seat.objects.filter(table__in=playing, left=False, **filters).order_by("table__created_at")
    calls = defaultdict(list)
    for user_id, table_id, script in seats.values_list("user", "table", "table__script"):
        calls[user_id].append(_call(table_id, script))
    return calls


def _call(table_id: str, script: dict[str, Any] | None) -> Call:
    event = {"name": script["event_name"], "url": script["event_url"]} if script else None
    return {"type": "table_ready", "table": table_id, "event": event}


def _group_of(user_id: int | None) -> str:
    return f"calls.{user_id}"


_sockets_here = _CallSockets()
