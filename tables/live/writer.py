"""The writer: one thread that stores the moves of many tables in one transaction, so that they share a flush."""

import asyncio
import logging
import threading
import time
from contextlib import suppress
from functools import cache
from queue import Empty, SimpleQueue
from typing import Final, NamedTuple

from django.core.exceptions import SynchronousOnlyOperation
from django.db import IntegrityError, connection

from accounts.common.errors import Refused, name_of_error
from accounts.common.transactions import write_transaction
from tables import signals
from tables.live import schedule
from tables.live.change import Edit
from tables.live.store import Change, NotStored, store
from tables.live.table import LiveTable, cached_table, put_in_cache
from tables.models import Table

_MAX_BATCH: Final = 250
# While several tables are moving, commits are this far apart. A crowd fills a batch sooner, and then waits less.
_GATHER_SECONDS: Final = 0.05
_GATHER_SECONDS_IN_A_CROWD: Final = 0.02
_RECENT_SECONDS: Final = 0.15  # a table that moves again so soon is racing: it plays as fast as it can
_CROWD: Final = 40  # tables that have moved recently
_QUEUE_SECONDS: Final = 0.2  # while moves keep coming, the work after them is queued this often, in a few tasks
_IDLE_SECONDS: Final = 1  # then it closes its database connection

_logger = logging.getLogger(__name__)


class _Job(NamedTuple):
    change: Change
    is_stored: asyncio.Future[bool]


class Pace:
    """How far apart commits should be. Racing tables gain nothing by waiting, so alone they cause no wait."""

    def __init__(self) -> None:
        self._moved_at: dict[str, float] = {}

    def gap_after(self, table_ids: set[str], now: float) -> float:
        """The seconds from the start of this batch until the next."""
        recent = {table_id: at for table_id, at in self._moved_at.items() if now - at < _RECENT_SECONDS}
        self._moved_at = recent | dict.fromkeys(table_ids, now)
        if table_ids <= recent.keys():
            return 0
        return _GATHER_SECONDS if len(self._moved_at) < _CROWD else _GATHER_SECONDS_IN_A_CROWD


async def try_change(table_id: str, edit: Edit) -> LiveTable | None:
    """The first attempt of `change`, for the event loop. It returns the new table once that is on the disk.

    It returns None for anything unusual: the table is not cached or is stale, `edit` refuses or needs a query, or the
    database fails. The caller then runs `change`, which knows what to do. The caller also pushes the new table to this
    process's sockets. It sends none of the signals of `change`, so `edit` must not deal, settle or change the seating.
    """
    before = cached_table(table_id)
    if before is None:
        return None
    after = before.draft()
    try:
        edit(after)
    except (Refused, SynchronousOnlyOperation):
        return None
    job = _Job(Change(before, after), asyncio.get_running_loop().create_future())
    if job.change.is_empty:
        return None
    _queue().put(job)
    return after if await job.is_stored else None


@cache
def _queue() -> SimpleQueue[_Job]:
    jobs: SimpleQueue[_Job] = SimpleQueue()
    threading.Thread(target=_write_for_ever, args=[jobs], name="writer", daemon=True).start()
    return jobs


def _write_for_ever(jobs: SimpleQueue[_Job]) -> None:
    pace, unqueued, last_queued = Pace(), list[LiveTable](), 0.0
    while True:
        batch, began = [_next_job(jobs)], time.monotonic()
        while len(batch) < _MAX_BATCH and not jobs.empty():
            batch.append(jobs.get())
        unqueued += _commit(batch)
        if jobs.empty() or began - last_queued > _QUEUE_SECONDS:
            _queue_work(unqueued)
            unqueued, last_queued = [], began
        pause = began + pace.gap_after({job.change.after.table.id for job in batch}, began) - time.monotonic()
        if pause > 0 and jobs.qsize() < _MAX_BATCH:
            time.sleep(pause)  # not on the queue, or the next move would have to wake us


def _commit(batch: list[_Job]) -> list[LiveTable]:
    """Stores the batch, answers its jobs, and returns the tables that were stored."""
    stored = _write([job.change for job in batch])
    with suppress(RuntimeError):  # the event loop has closed
        batch[0].is_stored.get_loop().call_soon_threadsafe(_answer, batch, set(stored))
    if tables := [change.after for change in stored]:  # after the answers, which need not wait for Redis
        signals.batch_stored.send_robust(Table, tables=tables)
    return tables


def _next_job(jobs: SimpleQueue[_Job]) -> _Job:
    try:
        return jobs.get(timeout=_IDLE_SECONDS)
    except Empty:
        _disconnect()
        return jobs.get()


def _write(changes: list[Change]) -> list[Change]:
    """Commits and caches the changes. Returns those that were stored."""
    try:
        with write_transaction(for_moves=True):
            store(changes, skip_locked=True)  # a table that someone else has locked must not hold up the others
    except (NotStored, IntegrityError):  # find the one at fault
        half = len(changes) // 2
        return _write(changes[:half]) + _write(changes[half:]) if half else []
    except Exception as error:
        _logger.warning("%d moves could not be stored together: %s", len(changes), name_of_error(error))
        _disconnect()
        return []
    for change in changes:
        put_in_cache(change.after)
    return changes


def _queue_work(tables: list[LiveTable]) -> None:
    try:
        schedule.queue_if_due(*tables)
    except Exception as error:  # the sweeper queues the work later
        _logger.warning("The work after a move was not queued: %s", name_of_error(error))


def _answer(batch: list[_Job], stored: set[Change]) -> None:
    for job in batch:
        if not job.is_stored.cancelled():
            job.is_stored.set_result(job.change in stored)


def _disconnect() -> None:
    with suppress(Exception):  # a broken connection may fail to close
        connection.close()
