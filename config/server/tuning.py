"""Tuning Python for a web process, where any pause delays every table.

This is apart from `web`, so that /metrics can read the garbage collector's pauses without importing Daphne.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, Final

_YOUNG_SECONDS: Final = 0.25
_FULL_SECONDS: Final = 5
_GROWTH: Final = 1.5
_BLOCKS_PER_CONNECTION: Final = 300  # of memory, for a seated player with a share of the table
_LONGEST_WAIT_SECONDS: Final = 60  # for a full collection, plus one for each connection
_NEVER: Final = 2**30


class _GcTimer:
    """Measures in the collecting thread's CPU time, so that a busy machine does not look like a slow collection."""

    def __init__(self) -> None:
        self.longest = self._began = 0.0

    def __call__(self, phase: str, _details: dict[str, Any]) -> None:
        if phase == "start":
            self._began = time.thread_time()
        else:
            self.longest = max(self.longest, time.thread_time() - self._began)


_gc_timer = _GcTimer()


class _Collector:
    """Collects garbage in steps that are too short to notice.

    Python starts a collection when it has made more objects than it has freed. Steady play frees as many as it makes,
    so by the time one starts, every table is young and must be scanned. So we collect the young by the clock. A full
    collection scans every socket, and we start one when memory has grown by more than new sockets explain. We count
    blocks, so a large response that is garbage hardly shows: for that we also start one now and then.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop, count_connections: Callable[[], int]) -> None:
        self._loop, self._count_connections = loop, count_connections
        self._blocks_at_start = self._blocks_in_use = sys.getallocatedblocks()
        self._collected_at = loop.time()

    def collect_young(self) -> None:
        gc.collect(1)
        self._loop.call_later(_YOUNG_SECONDS, self.collect_young)

    def collect_all_if_due(self) -> None:
        connections = self._count_connections()
        expected = self._blocks_at_start + connections * _BLOCKS_PER_CONNECTION
        has_grown = sys.getallocatedblocks() > max(expected, self._blocks_in_use) * _GROWTH
        if has_grown or self._loop.time() > self._collected_at + _LONGEST_WAIT_SECONDS + connections:
            gc.collect()
            self._blocks_in_use, self._collected_at = sys.getallocatedblocks(), self._loop.time()
        self._loop.call_later(_FULL_SECONDS, self.collect_all_if_due)


def tune_process(loop: asyncio.AbstractEventLoop, count_connections: Callable[[], int]) -> None:
    gc.freeze()  # what is loaded by now is never freed, so the collector need not scan it
    gc.set_threshold(10_000, 2, _NEVER)
    collector = _Collector(loop, count_connections)
    collector.collect_young()
    collector.collect_all_if_due()
    gc.callbacks.append(_gc_timer)
    sys.setswitchinterval(0.001)  # a move releases the GIL for each SQL statement, and would wait 5 ms to get it back
    if sys.platform != "win32":
        resource = import_module("resource")
        _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # the usual limit of 1,024 open files would allow only that many sockets
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65_536), hard))


def longest_gc_pause() -> float:
    """In seconds, since `tune_process`."""
    return _gc_timer.longest
