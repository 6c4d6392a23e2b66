"""Chat on a table's socket."""

import asyncio
from typing import Any

from cachetools import TTLCache

from tables.chat import selectors
from tables.chat.api.serializers import show_line
from tables.chat.models import Line
from tables.sockets.base import in_thread
from tables.sockets.heartbeat import heart

_Delivery = tuple[Line, set[int]] | None

_deliveries: TTLCache[int, asyncio.Task[_Delivery]] = TTLCache(maxsize=1000, ttl=5)


async def line_for(user_id: int, table_id: str, line_id: int) -> dict[str, Any] | None:
    """Returns the line in the active language, or None if this user must not receive it.

    All the sockets of a table share one database query.
    """
    load = _deliveries.get(line_id)
    if load is None:
        load = _deliveries[line_id] = asyncio.create_task(in_thread(_load, line_id, heart.people_at(table_id)))
    delivery = await asyncio.shield(load)
    if delivery is None:
        return None
    line, audience = delivery
    return show_line(line) if user_id in audience else None


def _load(line_id: int, present: list[int]) -> _Delivery:
    line = Line.objects.select_related("author", "table").filter(pk=line_id).first()
    return (line, selectors.audience(line, present)) if line else None
