"""Calling a user when one of their tables is ready, and telling them other news.

Every open page listens, with `?page`: a table's page on the table's socket, and any other on the user's own socket.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, Final

from channels.layers import get_channel_layer
from django.utils.translation import gettext as _

from accounts.common import json
from accounts.common.batches import Batched, Rota
from accounts.common.errors import Refused, name_of_error
from tables.live import presence
from tables.live.table import LiveTable, cached_table
from tables.models import Seat, Table
from tables.models.table import NO_CLOCK
from tables.sockets.base import SocketConsumer, in_thread, with_cache
from tables.sockets.heartbeat import HEARTBEAT
from tables.sockets.limits import CLOSED_FOR_FLOODING, CLOSED_FOR_TOO_MANY_SOCKETS, Displaced
from tables.sockets.messages import CallingEvent, RoomWaitingMessage, TableReadyMessage

Call = Mapping[str, Any]

_GROUP: Final = "calls"  # each web process hears every call, which costs less than a channel for each socket
_USERS_PER_BATCH: Final = 200
_HEARTBEAT_MESSAGE: Final = b'{"type":"heartbeat"}'

_logger = logging.getLogger(__name__)


class Audience(StrEnum):
    """Which of a user's sockets get a message. A program is sent no kind of message that it did not ask for."""

    ALL = auto()
    FRIENDS = auto()  # pages, and sockets that were opened with `?friends`
    PAGES = auto()
    TABLE_PAGE = auto()  # only the page of the message's own table


def tell(user_ids: Collection[int], call: Call, audience: Audience) -> None:
    """Sends a message to these users' sockets in every process. Only a lost `table_ready` is sent again."""
    layer: Any = get_channel_layer()
    layer.group_send_now(_GROUP, {"type": "call", "users": [*user_ids], "call": call, "audience": audience.value})


def call_players(live: LiveTable) -> None:
    """Calls a table's players after a deal or a change of seats, but not after a move."""
    if live.table.is_solo:
        return
    if live.to_act and not live.new_moves:
        call, audience = _call(live.table.id, live.table.script), Audience.ALL
    elif live.table.status == Table.Status.WAITING and any(seat.ready for seat in live.seats):
        call, audience = RoomWaitingMessage(type="room_waiting", table=live.table.id), Audience.PAGES
    else:
        return
    tell([seat.user_id for seat in live.seats if seat.user_id and not seat.left], call, audience)


@dataclass(eq=False, slots=True)
class _Listener:
    """One socket that takes its user's calls. It is sent the call to each table only once."""

    user_id: int
    write: Callable[[bytes], None]
    is_page: bool
    follows_friends: bool
    at_table: str | None = None  # if it is that table's socket, which has heartbeats of its own
    called_to: set[str] = field(default_factory=set)

    def hear(self, call: Call, audience: str = Audience.ALL) -> None:
        if not self._is_for(call, audience):
            return
        if call["type"] == "table_ready":
            if call["table"] in self.called_to:
                return
            self.called_to.add(call["table"])
        self.write(json.encode(call))

    def _is_for(self, call: Call, audience: str) -> bool:
        is_about_here = self.at_table is not None and call.get("table") == self.at_table
        match audience:
            case Audience.TABLE_PAGE:
                return is_about_here
            case Audience.FRIENDS:
                return self.is_page or self.follows_friends
        return not is_about_here and (self.is_page or audience == Audience.ALL)

    def heartbeat(self, missed: list[Call]) -> None:
        for call in missed:
            self.hear(call)
        if self.at_table is None:
            self.write(_HEARTBEAT_MESSAGE)


class _ListeningConsumer(SocketConsumer):
    _listener: _Listener | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._listener:
                listener, self._listener = self._listener, None  # they refer to each other
                _listeners.remove(listener)
                if self.silent_for:  # the heartbeats since it went silent recorded a user who was not there
                    with suppress(Exception):  # Redis is down
                        await with_cache(presence.mark_on_site, [listener.user_id], ago=self.silent_for)

    @property
    def _is_page(self) -> bool:
        return self._has_flag(b"page")

    def _has_flag(self, flag: bytes) -> bool:
        return flag in self.scope["query_string"].split(b"&")

    async def _listen_for_calls(self, at_table: str | None = None) -> None:
        follows_friends = self._has_flag(b"friends")
        self._listener = _Listener(self.scope["user"].pk, self.write, self._is_page, follows_friends, at_table)
        await _listeners.add(self._listener)


class TablePageMixin(_ListeningConsumer):
    """Makes a table's socket with `?page` carry the calls to other tables too, so that the page needs one socket."""

    table_id: str

    async def websocket_connect(self, message: Any) -> None:
        await super().websocket_connect(message)
        if self._is_page and not self._is_closing:
            await self._listen_for_calls(self.table_id)


class CallConsumer(_ListeningConsumer):
    """A user's own socket."""

    async def connect(self) -> None:
        if not self.scope["user"]:
            await self.close()
            return
        await self.accept()
        await self._listen_for_calls()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = json.decode(text_data or bytes_data or "")
            if not isinstance(message, dict) or message.get("type") != "ping":
                raise Refused("unknown_message", _("Send a message whose type is “ping”."))
        except Refused as refusal:
            await self.send_json({"type": "error", "id": None, **refusal.as_json()})
        else:
            self.write(_HEARTBEAT_MESSAGE)

    async def socket_flooded(self, _event: dict[str, Any]) -> None:
        await self.close(CLOSED_FOR_FLOODING)

    async def socket_displaced(self, _event: dict[str, Any]) -> None:
        await self.send_json({"type": "error", "id": None, **Displaced().as_json()})
        await self.close(CLOSED_FOR_TOO_MANY_SOCKETS)


class _Listeners:
    """This process's listeners. At each heartbeat, one query for a batch of them finds any call that was lost."""

    def __init__(self) -> None:
        self._by_user = Rota[int, _Listener](_send_heartbeats, HEARTBEAT.total_seconds(), _USERS_PER_BATCH)
        self._listening: asyncio.Task[None] | None = None
        self._greet = Batched(_mark_present_and_find_calls)

    async def add(self, listener: _Listener) -> None:
        """Sends a user's own socket its first heartbeat too."""
        self._by_user.add(listener.user_id, listener)
        if self._listening is None or self._listening.done():
            self._is_listening = asyncio.Event()
            self._listening = asyncio.create_task(self._listen())
        if listener.at_table:  # its page fetches the calls so far
            return
        await self._is_listening.wait()  # first, so that no call is missed
        try:
            listener.heartbeat(await self._greet(listener))
        except Exception as error:  # the next heartbeat tries again
            _logger.warning("A heartbeat failed: %s", name_of_error(error))

    def remove(self, listener: _Listener) -> None:
        self._by_user.discard(listener.user_id, listener)

    async def _listen(self) -> None:
        layer: Any = get_channel_layer()
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(_GROUP, channel)
                self._is_listening.set()
                while True:
                    self._deliver(await layer.receive(channel))
            except Exception as error:
                _logger.warning("Cannot listen for calls: %s", name_of_error(error))
                self._is_listening.set()
                await asyncio.sleep(HEARTBEAT.total_seconds())

    def _deliver(self, event: dict[str, Any]) -> None:
        for user_id in event["users"]:
            for listener in self._by_user.get(user_id):
                listener.hear(event["call"], event["audience"])


async def _send_heartbeats(listeners: list[_Listener]) -> None:
    for listener, missed in zip(listeners, await in_thread(_mark_present_and_find_calls, listeners), strict=True):
        listener.heartbeat(missed)


def _mark_present_and_find_calls(listeners: list[_Listener]) -> list[list[Call]]:
    """Returns, for each listener, the calls that it has not been sent."""
    presence.mark_on_site({listener.user_id for listener in listeners})
    presence.mark_listening({listener.user_id for listener in listeners if not listener.is_page}, HEARTBEAT * 2)
    # Someone who is playing can wait for a lost call until their table is over. That spares most of the queries.
    busy = set().union(*map(_playing_at, {listener.at_table for listener in listeners}))
    playing = _tables_in_play({each.user_id for each in listeners if not (each.at_table and each.user_id in busy)})
    missed = [
        [table for table in playing[listener.user_id] if table != listener.at_table and table not in listener.called_to]
        for listener in listeners
    ]
    scripts = dict(Table.objects.filter(id__in=set().union(*missed)).values_list("id", "script")) if any(missed) else {}
    return [[_call(table, scripts.get(table)) for table in tables] for tables in missed]


def _playing_at(table_id: str | None) -> list[int | None]:
    live = cached_table(table_id) if table_id else None
    return [seat.user_id for seat in live.seats] if live and live.table.status == Table.Status.PLAYING else []


def _tables_in_play(user_ids: Collection[int]) -> dict[int, list[str]]:
    tables = defaultdict(list)
    if user_ids:
        seats = Seat.objects.filter(user__in=user_ids, left=False, table__status=Table.Status.PLAYING)
        seats = seats.filter(table__clock__gt=NO_CLOCK)
        for user_id, table_id in seats.order_by("table__created_at").values_list("user", "table"):
            tables[user_id].append(table_id)
    return tables


def _call(table_id: str, script: dict[str, Any] | None) -> Call:
    event = CallingEvent(name=script["event_name"], url=script["event_url"]) if script else None
    return TableReadyMessage(type="table_ready", table=table_id, event=event)


_listeners = _Listeners()
