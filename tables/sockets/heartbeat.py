"""One task for the heartbeats of all this process's open connections to tables."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta
from itertools import cycle
from typing import Final, Protocol

from tables.live import presence
from tables.models import Table
from tables.sockets.base import in_thread

HEARTBEAT: Final = timedelta(seconds=10)
_SHIFTS: Final = 50  # sockets beat in shifts, so that thousands never hold up the event loop at once


_logger = logging.getLogger(__name__)


class Socket(Protocol):
    @property
    def link(self) -> presence.Link: ...

    async def heartbeat(self, version: int) -> None: ...


class Heart:
    """One query tells a whole shift of sockets whether they have missed a version."""

    def __init__(self) -> None:
        self._shifts: list[set[Socket]] = [set() for _ in range(_SHIFTS)]
        self._task: asyncio.Task[None] | None = None
        self._shifts_in_a_hurry = 0

    def hurry(self) -> None:
        """Pushes may have been lost, so the next round takes a tenth of its time."""
        self._shifts_in_a_hurry = _SHIFTS + 1  # counted down before each shift

    def add(self, socket: Socket) -> None:
        self._shift_of(socket.link.table_id).add(socket)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._beat_forever())

    def discard(self, socket: Socket) -> None:
        self._shift_of(socket.link.table_id).discard(socket)

    def people_at(self, table_id: str) -> list[int]:
        """Who has a socket for this table in this process."""
        links = (socket.link for socket in self._shift_of(table_id))
        return list({link.user_id for link in links if link.table_id == table_id})

    def other_links(self, link: presence.Link) -> list[presence.Link]:
        """The same person's other connections to that table in this process."""
        links = (socket.link for socket in self._shift_of(link.table_id))
        return [other for other in links if other.name != link.name and other == link._replace(name=other.name)]

    def _shift_of(self, table_id: str) -> set[Socket]:
        return self._shifts[hash(table_id) % _SHIFTS]

    async def _beat_forever(self) -> None:
        for shift in cycle(self._shifts):
            self._shifts_in_a_hurry = max(0, self._shifts_in_a_hurry - 1)
            await asyncio.sleep(HEARTBEAT.total_seconds() / _SHIFTS / (10 if self._shifts_in_a_hurry else 1))
            try:
                await _beat(list(shift))
            except Exception as error:
                _logger.warning("A heartbeat failed: %s", type(error).__name__)


async def _beat(sockets: list[Socket]) -> None:
    if not sockets:
        return
    versions = await in_thread(_take_stock, [socket.link for socket in sockets])
    for socket in sockets:
        with suppress(Exception):  # it has just closed, or its table is damaged; neither concerns the others
            await socket.heartbeat(versions[socket.link.table_id])


def _take_stock(links: list[presence.Link]) -> dict[str, int]:
    presence.vouch(links, HEARTBEAT * 2)
    return dict(Table.objects.filter(id__in={link.table_id for link in links}).values_list("id", "version"))


heart = Heart()
