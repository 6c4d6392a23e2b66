"""Many tables at once: seating them, keeping them moving, and timing their moves."""

import asyncio
import gc
import math
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random, random
from time import perf_counter, process_time

from tests.benchmarks.load import report
from tests.benchmarks.load.players import Table
from tests.benchmarks.load.wire import FAILURES

PERIOD = 4  # seconds between a table's moves
PATIENCE = 10  # seconds that a move may still take when the measurement is over
_OPENING_AT_ONCE = 50
_MOST_SECONDS_TO_OPEN = 60
_SOCKET_OPENING, _SOCKET_RETRY = 8, 0.5  # the page's own timers, in seconds


@dataclass
class Run:
    """What was measured while the crowd played. Times are in seconds."""

    latencies: list = field(default_factory=list)
    client_lags: list = field(default_factory=list)  # how late the client was for each move; it is part of the latency
    ends_at: float = math.inf
    seconds: float = 0
    moves: int = 0  # those that arrived before the end, so that they match the CPU
    server_cpu: Counter = field(default_factory=Counter)  # by process
    client_cpu: float = 0
    megabytes: float = 0
    counts: Counter = field(default_factory=Counter)
    errors: Counter = field(default_factory=Counter)

    @property
    def cpu_per_move(self):
        return self.server_cpu.total() / self.moves if self.moves else math.inf


class Crowd:
    def __init__(self, site, tables):
        self._site, self.tables = site, tables

    async def play(self, seconds, period=PERIOD):
        async with self.playing(period) as run:
            await asyncio.sleep(seconds)
        return run

    @asynccontextmanager
    async def playing(self, period=PERIOD):
        """Yields a `Run`, which is complete after the block."""
        run, chance = Run(), Random(0)
        for table in self.tables:
            table.counts, table.errors = run.counts, run.errors
        server_before, client_before = self._site.cpu_seconds(), process_time()
        first_moves = [chance.uniform(0, period) for _ in self.tables]
        start = perf_counter() + len(self.tables) / 20_000  # starting the tasks takes a moment
        tasks = [
            asyncio.create_task(_keep_moving(table, start + first, period, run))
            for table, first in zip(self.tables, first_moves, strict=True)
        ]
        await asyncio.sleep(start - perf_counter())
        try:
            yield run
        finally:
            run.ends_at = perf_counter()
            run.seconds, run.moves = run.ends_at - start, len(run.latencies)
            run.server_cpu, run.client_cpu = self._site.cpu_seconds() - server_before, process_time() - client_before
            run.megabytes = self._site.megabytes()
            await self._finish_moves(tasks)
            run.errors.update("sockets lost" for table in self.tables for socket in table.sockets if socket.is_lost)

    async def _finish_moves(self, tasks):
        await asyncio.sleep(0.05)  # a move that fell due just before the end may not have begun
        if moving := [task for table, task in zip(self.tables, tasks, strict=True) if table.is_moving]:
            await asyncio.wait(moving, timeout=PATIENCE)
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome


async def _keep_moving(table, due, period, run):
    """A move's time counts from when it was due. So a stalled server is also charged for the moves that it held up."""
    while due < run.ends_at:
        if (pause := due - perf_counter()) > 0:
            await asyncio.sleep(pause)
            run.client_lags.append(perf_counter() - due)
        try:
            if due < run.ends_at and await table.move():
                run.latencies.append(perf_counter() - due)
        except asyncio.CancelledError:
            missed = range(math.ceil((run.ends_at - due) / period))
            run.latencies += [perf_counter() - due - number * period for number in missed]
            run.errors["unanswered"] += len(missed)
            raise
        due += period


@asynccontextmanager
async def seated(site, seatings, kind=Table):
    """Yields a connected `Crowd`."""
    tables = [kind(site.address, seating) for seating in seatings]
    try:
        await open_in_turn(partial(table.connect, seat) for table in tables for seat in range(len(table.logins)))
        gc.freeze()  # a pause of the client's own collector would count as the server's latency
        yield Crowd(site, tables)
    finally:
        for table in tables:
            table.disconnect()


async def open_in_turn(connects):
    """Opens sockets a few at a time, to set a scenario up. Returns the results of `connects`, in any order."""
    results, errors = [], Counter()

    async def keep_opening():
        for connect in connects:
            results.append(await asyncio.wait_for(keep_trying(connect, errors), _MOST_SECONDS_TO_OPEN))

    try:
        await asyncio.gather(*(keep_opening() for _ in range(_OPENING_AT_ONCE)))
    finally:
        if errors:
            report.row("  while setting up", report.listed(errors))
    return results


async def keep_trying(connect, errors):
    """Opens a socket as a page does: it gives up a slow attempt, and tries again."""
    while True:
        try:
            async with asyncio.timeout(_SOCKET_OPENING):
                return await connect()
        except FAILURES as failure:
            errors["sockets too slow" if isinstance(failure, TimeoutError) else "sockets refused"] += 1
            await asyncio.sleep(_SOCKET_RETRY * (0.5 + random()))
