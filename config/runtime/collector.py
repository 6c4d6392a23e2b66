"""The garbage collector of a web process, where a pause holds up every table."""

import gc
import time
from typing import Any


class _Pauses:
    """In the CPU time of the collecting thread, so that a busy machine is not taken for a slow collector."""

    def __init__(self) -> None:
        self.longest = self._began = 0.0

    def note(self, phase: str, _details: dict[str, Any]) -> None:
        if phase == "start":
            self._began = time.thread_time()
        else:
            self.longest = max(self.longest, time.thread_time() - self._began)


_pauses = _Pauses()


def tune() -> None:
    gc.freeze()  # what is loaded by now stays for good, so the collector need not walk it
    gc.set_threshold(10_000, 10, 100)  # a full collection walks every socket, and play leaves few cycles
    gc.callbacks.append(_pauses.note)


def longest_pause() -> float:
    """In seconds, since `tune`."""
    return _pauses.longest
