"""An event loop for Windows. Twisted needs one built on select(), which there fails past 512 sockets."""

import asyncio
import select
import selectors
import time
from collections.abc import Iterable
from typing import Final

from twisted.internet import asyncioreactor

_BATCH: Final = 500
_PAUSE_SECONDS: Final = 0.005


class BatchSelector(selectors.SelectSelector):
    """If there are too many sockets for one select(), it polls them in batches, and sleeps briefly if none is ready."""

    def _select(
        self, readers: Iterable[int], writers: Iterable[int], _errors: object, timeout: float | None = None
    ) -> tuple[list[int], list[int], list[int]]:
        readers, writers = list(readers), list(writers)
        starts = range(0, max(len(readers), len(writers)), _BATCH)
        is_one_call = len(starts) == 1
        readable, writable = [], []
        for start in starts:
            to_read, to_write = readers[start : start + _BATCH], writers[start : start + _BATCH]
            can_read, can_write, failed = select.select(to_read, to_write, to_write, timeout if is_one_call else 0)
            readable += can_read
            writable += can_write + failed  # Windows reports a failed connect() in the third list
        if not (is_one_call or readable or writable):
            time.sleep(_PAUSE_SECONDS if timeout is None else min(timeout, _PAUSE_SECONDS))
        return readable, writable, []


def install_reactor() -> None:
    """Call it before Daphne is imported, which then keeps this reactor."""
    asyncioreactor.install(asyncio.SelectorEventLoop(BatchSelector()))  # type: ignore[no-untyped-call]
