"""How a connection reaches the database without holding up the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Final, ParamSpec, TypeVar

from django.conf import settings
from django.db import close_old_connections
from django.utils import translation

from tables.services.live import LiveTable, current

_BRIEFLY_SECONDS: Final = 0.005

P = ParamSpec("P")
R = TypeVar("R")

_database_threads = ThreadPoolExecutor(3, "database")  # more would only fight for the GIL
_loads: dict[tuple[str, int], asyncio.Task[LiveTable]] = {}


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
