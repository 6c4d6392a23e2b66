"""What this process's open sockets share: threads for the database, and one task for all their heartbeats."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from itertools import cycle
from typing import Final, ParamSpec, Protocol, TypeVar

from django.conf import settings
from django.db import close_old_connections
from django.utils import translation

from tables.models import Table
from tables.services import presence
from tables.services.live import LiveTable, current

HEARTBEAT: Final = timedelta(seconds=10)
_BRIEFLY_SECONDS: Final = 0.005
_SHIFTS: Final = 50  # sockets beat in shifts, so that thousands never hold up the event loop at once

P = ParamSpec("P")
R = TypeVar("R")

logger = logging.getLogger(__name__)
_database_threads = ThreadPoolExecutor(3, "database")  # more would only fight for the GIL
_loads: dict[tuple[str, int], asyncio.Task[LiveTable]] = {}


def group_of(table_id: str) -> str:
    return f"table.{table_id}"


async def in_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """For whatever waits on the database or on Redis."""
    language = translation.get_language() or settings.LANGUAGE_CODE

    def call() -> R:
        translation.activate(language)
        try:
            return function(*args, **kwargs)
        finally:
            close_old_connections()

    job = _database_threads.submit(call)
    if not settings.DIZHU_PRODUCTION:
        # SQLite is as quick as Python. A loop that ran on beside it would only fight it for the GIL.
        with suppress(TimeoutError):
            job.exception(_BRIEFLY_SECONDS)
    return job.result() if job.done() else await asyncio.wrap_future(job)


async def fetch(table_id: str, version: int) -> LiveTable:
    """The table at `version` or later. Its sockets all ask at once, and share one load."""
    key = (table_id, version)
    if key not in _loads:
        _loads[key] = asyncio.create_task(in_thread(current, table_id))
        _loads[key].add_done_callback(lambda _load: _loads.pop(key))
    return await asyncio.shield(_loads[key])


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

    def _shift_of(self, table_id: str) -> set[Socket]:
        return self._shifts[hash(table_id) % _SHIFTS]

    async def _beat_forever(self) -> None:
        for shift in cycle(self._shifts):
            self._shifts_in_a_hurry = max(0, self._shifts_in_a_hurry - 1)
            await asyncio.sleep(HEARTBEAT.total_seconds() / _SHIFTS / (10 if self._shifts_in_a_hurry else 1))
            try:
                await _beat(list(shift))
            except Exception as error:
                logger.warning("A heartbeat failed: %s", type(error).__name__)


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
