"""How far this web process is behind its players. `pulse` reports it, so that nobody's clock pays for it."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

from tables.models.table import MAX_CLOCK

_NOTICEABLE: Final = 0.1  # seconds
_LONGEST: Final = 60  # seconds, so that one move that hangs does not stop every clock for good
_LATE: Final = 0.075  # a move that is on time still waits up to 0.05 for the writer's next commit
_REST: Final = 0.04
_LOOP_TICK: Final = 0.1


class Peak(NamedTuple):
    at: float  # a timestamp
    seconds: float


_waiting: Final[dict[object, float]] = {}  # since when each move, and the event loop's next tick, has waited
_peaks: Final[list[Peak]] = []  # each is later and lower than the one before it
_peaks_lock: Final = threading.Lock()


@contextmanager
def handling_move() -> Iterator[None]:
    """Wrap a person's move in this, from its arrival until the table's players have been sent the result."""
    move = object()
    _waiting[move] = time.monotonic()
    try:
        yield
    finally:
        _note(time.monotonic() - _waiting.pop(move))


def watch_loop(loop: asyncio.AbstractEventLoop) -> None:
    """Counts the event loop's delays too, since a move waits unseen in its socket while the loop is busy."""
    now = time.monotonic()
    _note(now - _waiting.get(loop, now))
    _waiting[loop] = now + _LOOP_TICK
    loop.call_later(_LOOP_TICK, watch_loop, loop)


def current() -> float:
    """The seconds that the oldest unfinished move, or the event loop, has been waiting."""
    now = time.monotonic()
    return max(0, now - min(_waiting.copy().values(), default=now))


def is_late() -> bool:
    return current() > _LATE


def give_way() -> None:
    """Long work calls this between its steps. It pauses while moves are late, so that they get the GIL."""
    if is_late():
        time.sleep(_REST)


def peaks() -> list[Peak]:
    """The worst lags of the recent past, including the present one. Pass them to `worst_since`."""
    _note(current())
    with _peaks_lock:
        _peaks[:] = [peak for peak in _peaks if peak.at > time.time() - 2 * MAX_CLOCK]
        return _peaks.copy()


def worst_since(found: list[Peak], timestamp: float) -> float:
    return max((peak.seconds for peak in found if peak.at >= timestamp), default=0)


def _note(seconds: float) -> None:
    if seconds >= _NOTICEABLE:
        peak = Peak(time.time(), round(min(seconds, _LONGEST), 1))  # rounded, which keeps the list short
        with _peaks_lock:
            while _peaks and _peaks[-1].seconds <= peak.seconds:
                _peaks.pop()
            _peaks.append(peak)
