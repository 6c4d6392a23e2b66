"""How long this process's bots have lately taken to choose a move."""

import time
from collections import deque
from typing import Final

_KEPT_SECONDS: Final = 300

_turns: Final = deque[tuple[float, float]](maxlen=20_000)  # when each ended, and its seconds


def note(seconds: float) -> None:
    _turns.append((time.monotonic(), seconds))


def recent() -> list[float]:
    """In seconds, the wait for a busy thinking process included."""
    since = time.monotonic() - _KEPT_SECONDS
    return [seconds for ended, seconds in _turns.copy() if ended > since]
