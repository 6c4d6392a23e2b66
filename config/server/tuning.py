"""Tuning Python for a web process, where any pause delays every table.

This is apart from `web`, so that /metrics can read the garbage collector's pauses without importing Daphne.
"""

import gc
import sys
import time
from contextlib import suppress
from importlib import import_module
from typing import Any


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


def tune_process() -> None:
    gc.freeze()  # what is loaded by now is never freed, so the collector need not scan it
    gc.set_threshold(10_000, 10, 100)  # a full collection scans every socket, and play creates few cycles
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
