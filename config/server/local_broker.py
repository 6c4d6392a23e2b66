"""The embedded broker: Kombu's queues in memory, with a worker that sleeps until a task comes instead of polling."""

import threading
from queue import Empty
from typing import Any, Final

from kombu.transport import memory

_has_news: Final = threading.Event()


class _Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        super()._put(queue, message, **kwargs)
        _has_news.set()


class Transport(memory.Transport):
    cycle: Any
    Channel = _Channel

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:  # type: ignore[override]
        """Delivers one message, or waits for one and leaves it to the next call."""
        _has_news.clear()
        try:
            self.cycle.get(self._deliver, timeout=timeout)
        except Empty:
            if not _has_news.wait(timeout):
                raise TimeoutError from None
