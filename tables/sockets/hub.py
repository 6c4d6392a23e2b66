"""A table's hub: all of this process's connections to that table, and their one channel in the layer.

A change made in this process goes straight to the hub. Only other processes hear of it through the layer.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Final, Protocol

import msgspec
from channels.layers import get_channel_layer
from django.conf import settings

from accounts.common.errors import name_of_error
from tables.live import presence, writer
from tables.live.change import Edit
from tables.live.table import Damaged, LiveTable, current, follow
from tables.snapshot import Snapshots
from tables.sockets.base import in_thread
from tables.sockets.limits import Event

_CHANGED: Final = "table.changed"
DAMAGED: Final = "table.damaged"

_logger = logging.getLogger(__name__)


class Member(Protocol):
    """A socket or a long-poll."""

    connection: presence.Connection

    def show(self, snapshots: Snapshots) -> None:
        """Takes a new version of the table."""

    async def dispatch(self, event: Event, /) -> None:
        """Takes any other event of the table's group, such as a chat line."""


class Hub:
    live: LiveTable  # the latest that was pushed
    version = -1
    _snapshots: Snapshots | None = None

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.members: list[Member] = []
        self.users = 0  # the members, and those who wait to be admitted
        self.loop = asyncio.get_running_loop()
        self._changing = asyncio.Lock()
        self._is_subscribed: asyncio.Future[None] = self.loop.create_future()
        self._listening = asyncio.create_task(self._listen())
        self.opening = asyncio.create_task(self._open())

    async def try_change(self, edit: Edit) -> LiveTable | None:
        """`writer.try_change`, for one member at a time: of two drafts of the same version, one would be lost."""
        async with self._changing:
            return await writer.try_change(self.table_id, edit)

    def push(self, live: LiveTable) -> None:
        if live.table.version > self.version:
            self.live, self.version = live, live.table.version
            self._snapshots = Snapshots(live, self._snapshots)
            for member in self.members:
                try:
                    member.show(self._snapshots)
                except Exception as error:  # one member must not stop the others
                    _logger.error("A snapshot was not sent: %s", name_of_error(error))

    async def catch_up(self, version: int, step: bytes | None = None) -> None:
        """Pushes the table at `version` or later. It needs the database only if the cache and `step` do not suffice."""
        if version > self.version:
            try:
                live = follow(self.table_id, version, step) or await in_thread(current, self.table_id)
            except Damaged:
                await self._dispatch({"type": DAMAGED})
            else:
                self.push(live)

    def close(self) -> None:
        self.opening.cancel()
        self._listening.cancel()
        del self._listening  # its cancellation refers back to us, and only a full collection would free that cycle

    async def _open(self) -> None:
        await self._is_subscribed  # first, so that no change is missed
        self.push(await in_thread(current, self.table_id))

    async def _listen(self) -> None:
        layer: Any = get_channel_layer()
        group = group_of(self.table_id)
        try:
            channel = await layer.new_channel()
            await layer.group_add(group, channel)
        except Exception as error:
            self._is_subscribed.set_exception(error)
            return
        self._is_subscribed.set_result(None)
        try:
            while True:
                await self._handle(await layer.receive(channel))
        finally:
            with suppress(Exception):  # if Redis is down, it has forgotten us already
                await layer.group_discard(group, channel)

    async def _handle(self, event: Event) -> None:
        if event["type"] != _CHANGED:
            await self._dispatch(event)
            return
        try:
            await self.catch_up(event["version"], event["step"])
        except Exception as error:  # the next change or heartbeat tries again
            _logger.warning("A table's change could not be loaded: %s", name_of_error(error))

    async def _dispatch(self, event: Event) -> None:
        for member in list(self.members):
            try:
                await member.dispatch(event)
            except Exception as error:  # one member must not stop the others
                _logger.warning("A socket missed the event %s: %s", event["type"], name_of_error(error))


_hubs: dict[str, Hub] = {}


@asynccontextmanager
async def hub_of(table_id: str) -> AsyncIterator[Hub]:
    """The table's hub, which stays open while anybody uses it. Raises what `current` raises."""
    hub = _hubs.get(table_id) or _hubs.setdefault(table_id, Hub(table_id))
    hub.users += 1
    try:
        await asyncio.shield(hub.opening)
        yield hub
    finally:
        hub.users -= 1
        if not hub.users:
            _hubs.pop(table_id).close()


def notify(live: LiveTable) -> None:
    """Tells every connection to the table that it has changed. Any thread may call it."""
    if hub := _hubs.get(live.table.id):
        hub.loop.call_soon_threadsafe(hub.push, live)
    notify_other_processes([live])


def notify_other_processes(tables: Sequence[LiveTable]) -> None:
    if settings.DIZHU_PRODUCTION:
        layer: Any = get_channel_layer()
        layer.send_to_other_processes([(group_of(live.table.id), _event_for(live)) for live in tables])


def _event_for(live: LiveTable) -> Event:
    step = msgspec.msgpack.encode(live.step) if live.step else None
    return {"type": _CHANGED, "version": live.table.version, "step": step}


def group_of(table_id: str) -> str:
    """The channel layer's group of a table's hubs."""
    return f"table.{table_id}"
