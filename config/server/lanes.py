"""The threads that answer HTTP requests. Each kind of request has a lane, so one kind never waits behind another.

A lane has a few threads, each with one database connection, and a line of requests that wait for one. A request that
would wait too long is turned away.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Final, NamedTuple, TypeVar

from tables.live import lag

MAX_WAITING: Final = 2000  # in each lane
STUCK_SECONDS: Final = 8  # nobody joins a line whose first request has waited this long
MAX_WAIT_SECONDS: Final = 15

_REST_WHILE_LATE: Final = 0.03
_SECONDS_TO_JUDGE: Final = 0.02  # whether the running requests use the CPU; Windows counts it in steps of 16 ms
_SLOW_SECONDS: Final = 0.5
_BUSY_SHARE: Final = 0.25  # of a core
_RETRY_SECONDS: Final = 0.01
_LATELY_SECONDS: Final = 60

T = TypeVar("T")


class Overloaded(Exception):
    """The request was turned away before any of it was done."""


class Abandoned(Exception):
    """The client hung up while its request waited."""


class RequestLoad(NamedTuple):
    running: int
    waiting: int
    refused_lately: int  # in the last minute
    refused_total: int


@dataclass(eq=False)
class _Start:
    """When a request was given its thread, and the CPU time that the process had used by then."""

    at: float
    cpu_time: float


class Lane:
    """Use it only on the event loop."""

    def __init__(self, name: str, threads: int, *, gives_way: bool = False) -> None:
        self.running: list[_Start] = []  # the oldest first
        self.line: dict[asyncio.Future[_Start], float] = {}  # each waiting request's turn, and when it arrived
        self._size, self._gives_way = threads, gives_way
        self._threads = ThreadPoolExecutor(threads, name)
        self._ended_at = 0.0
        self._retry: asyncio.TimerHandle | None = None

    async def run(self, work: Callable[[], T], hung_up: Callable[[], Awaitable[object]]) -> T:
        """Calls `work` in a thread, when its turn comes. Once begun, it is finished even if the client has gone."""
        start = self._take_thread() if self._has_room() and not self.line else await self._wait_in_line(hung_up)
        try:
            return await asyncio.wrap_future(self._threads.submit(work))
        finally:
            self.running.remove(start)
            self._ended_at = time.monotonic()
            self._call_next()

    async def _wait_in_line(self, hung_up: Callable[[], Awaitable[object]]) -> _Start:
        now = time.monotonic()
        if len(self.line) >= MAX_WAITING or now - next(iter(self.line.values()), now) > STUCK_SECONDS:
            raise _refusals.count()
        turn: asyncio.Future[_Start] = asyncio.get_running_loop().create_future()
        gone: asyncio.Future[Any] = asyncio.ensure_future(hung_up())
        self.line[turn] = now
        self._call_next()
        await asyncio.wait([turn, gone], timeout=MAX_WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        is_waiting = gone.cancel()
        if not turn.done():
            del self.line[turn]
            raise _refusals.count() if is_waiting else Abandoned
        return turn.result()

    def _call_next(self) -> None:
        while self.line and self._has_room():
            turn = next(iter(self.line))
            del self.line[turn]
            turn.set_result(self._take_thread())
        if self._retry:
            self._retry.cancel()
        if self.line and len(self.running) < self._size:
            self._retry = asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._call_next)

    def _take_thread(self) -> _Start:
        self.running.append(start := _Start(time.monotonic(), time.process_time()))
        return start

    def _has_room(self) -> bool:
        return len(self.running) < self._size and not (self._gives_way and self._should_give_way())

    def _should_give_way(self) -> bool:
        """A move waits for the GIL behind every busy thread, and two busy threads do less than one.

        So requests run one at a time, with a rest between them while moves are late. We add a thread only when those
        that run are waiting for something, such as the database. A slow request does not count, or it would hold up
        the line.
        """
        now = time.monotonic()
        if not self.running or (elapsed := now - self.running[-1].at) > _SLOW_SECONDS:
            return now < self._ended_at + _REST_WHILE_LATE and lag.is_late()
        return elapsed < _SECONDS_TO_JUDGE or time.process_time() - self.running[-1].cpu_time > _BUSY_SHARE * elapsed


class _Refusals:
    def __init__(self) -> None:
        self.total = 0
        self._by_second: deque[list[int]] = deque(maxlen=_LATELY_SECONDS)

    def count(self) -> Overloaded:
        second = int(time.monotonic())
        if not self._by_second or self._by_second[-1][0] != second:
            self._by_second.append([second, 0])
        self._by_second[-1][1] += 1
        self.total += 1
        return Overloaded()

    def lately(self) -> int:
        since = time.monotonic() - _LATELY_SECONDS
        return sum(count for second, count in self._by_second.copy() if second > since)


_refusals: Final = _Refusals()

# With the threads of sockets and jobs, these must fit in the pool of config/settings/backends.py.
MOVES: Final = Lane("moves", 3)
TABLES: Final = Lane("tables", 2)  # what a player needs to choose a move: the snapshot, hints and checks
PAGES: Final = Lane("pages", 6, gives_way=True)  # and the rest of the API
POLLS: Final = Lane("polls", 2, gives_way=True)
WECHAT: Final = Lane("wechat", 4, gives_way=True)  # they hold no connection while they wait for WeChat
HEALTH: Final = Lane("health", 2)  # /healthz and /metrics
FILES: Final = Lane("files", 1)  # static files need no connection

_LANES: Final = (MOVES, TABLES, PAGES, POLLS, WECHAT, HEALTH, FILES)


def figures() -> RequestLoad:
    """This process's requests. Any thread may ask."""
    running, waiting = sum(len(lane.running) for lane in _LANES), sum(len(lane.line) for lane in _LANES)
    return RequestLoad(running, waiting, _refusals.lately(), _refusals.total)
