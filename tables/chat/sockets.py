"""Chat on a table's socket."""

import asyncio
from contextlib import suppress
from typing import Any

from cachetools import TTLCache
from django.db import Error as DatabaseFailure

from tables.chat import selectors, services
from tables.chat.api.serializers import SayRequest, show_line
from tables.chat.models import Line
from tables.sockets.base import in_thread
from tables.sockets.heartbeat import heartbeats
from tables.sockets.table import TableConsumer

_Delivery = tuple[Line, set[int]] | None

_deliveries: TTLCache[int, asyncio.Task[_Delivery]] = TTLCache(maxsize=1000, ttl=5)


class ChatTableConsumer(TableConsumer):
    """The consumer that serves a table's socket: the core's messages, and chat in both directions."""

    async def answer(self, message: dict[str, Any]) -> None:
        if message.get("type") == "chat":
            await in_thread(self._say, SayRequest.parse(message))
            await self.send_json({"type": "ack", "id": message.get("id")})
        else:
            await super().answer(message)

    async def line_said(self, event: dict[str, Any]) -> None:
        """Handles the channel layer's `line.said` event."""
        with suppress(DatabaseFailure):  # keep the socket open: the client can still get the line from the history
            if line := await _line_for(self.user.pk, self.table_id, event["line"]):
                await self.send_json({"type": "chat", "line": line})

    def _say(self, fields: dict[str, Any]) -> None:
        services.say(selectors.at_table(self.table_id, self.user), **fields)


async def _line_for(user_id: int, table_id: str, line_id: int) -> dict[str, Any] | None:
    """Returns the line in the active language, or None if this user must not receive it.

    All the sockets of a table share one database query.
    """
    load = _deliveries.get(line_id)
    if load is None:
        load = _deliveries[line_id] = asyncio.create_task(in_thread(_load, line_id, heartbeats.people_at(table_id)))
    delivery = await asyncio.shield(load)
    if delivery is None:
        return None
    line, audience = delivery
    return show_line(line) if user_id in audience else None


def _load(line_id: int, present: list[int]) -> _Delivery:
    line = Line.objects.select_related("author", "table").filter(pk=line_id).first()
    return (line, selectors.audience(line, present)) if line else None
