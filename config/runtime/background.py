"""What runs beside the web server: the Celery worker, the sweepers and the pulse."""

import itertools
import logging
import threading
import time
from collections.abc import Callable, Sequence
from typing import Final

from celery.worker import WorkController, state
from celery.worker.consumer import Consumer
from django.db import close_old_connections, connection
from kombu import Connection

from accounts.site import disk
from config import health
from config.celery import QUEUES, app
from config.dashboard import beats, board, online, patrol, workload
from config.runtime import database
from tables.services import outages
from tables.services import schedule as table_schedule
from tables.signals import swept
from tournaments.services import schedule as tournament_schedule

WORKER_THREADS: Final = 3
_SECONDS_TO_STOP: Final = 10

_logger = logging.getLogger(__name__)


class _EagerConsumer(Consumer):
    """Looks for a lost broker every second. Celery's own waits ever longer, up to half a minute."""

    def ensure_connected(self, conn: Connection) -> Connection:
        failures = itertools.count()

        def complain(error: BaseException, _interval: float) -> None:
            if next(failures) == 0:
                _logger.warning("The worker cannot reach its broker, and will keep trying: %r", error)

        return conn.ensure_connection(complain, interval_start=1, interval_max=1, callback=state.maybe_shutdown)


def start_worker(queues: Sequence[str] = QUEUES, threads: int = WORKER_THREADS) -> threading.Thread:
    """Threads are enough: tasks wait on the database, or on the process in which bots think.

    Reviews take one thread at most, and that one is added to `threads`.
    """
    worker = WorkController(
        app=app,
        queues=queues,
        consumer_cls=_EagerConsumer,
        pool_cls="threads",
        concurrency=threads + ("coach" in queues),
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    _repeat(workload.post, board.POSTING_SECONDS)
    return _start(worker.start)


def stop_worker(worker: threading.Thread) -> None:
    """Lets it finish the tasks that it has begun, and take no more."""
    state.should_stop = 0  # type: ignore[assignment]  # the exit status, which its loop looks for
    worker.join(_SECONDS_TO_STOP)


def start_sweepers() -> None:
    _repeat(beats.watched(table_schedule.sweep), 0.1)
    _repeat(beats.watched(tournament_schedule.sweep), 0.5)
    _repeat(beats.watched(_sweep_the_rest), 0.5)
    _repeat(beats.send, beats.SENDING_SECONDS)
    _repeat(patrol.queue_if_due, 1)


def _sweep_the_rest() -> None:
    swept.send(None)


def start_pulse() -> None:
    """For a process that players can reach."""
    _repeat(outages.beat, outages.PULSE.total_seconds())
    _repeat(online.post, board.POSTING_SECONDS)


def start_checkpoints() -> None:
    _repeat(database.checkpoint, 0.5)


def start_disk_probe() -> None:
    _repeat(health.probe_while_disk_is_full, 1)


def start_pool_checks() -> None:
    """After PostgreSQL restarts, each pooled connection would otherwise fail one request."""
    if pool := getattr(connection, "pool", None):
        _repeat(pool.check, 1)


def _start(work: Callable[[], object]) -> threading.Thread:
    """As a daemon: all owed work is in the database, so it may be cut off anywhere."""
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def _repeat(work: Callable[[], object], seconds: float) -> None:
    def loop() -> None:
        last_failure = None
        while threading.main_thread().is_alive():
            try:
                work()
                last_failure = None
            except Exception as error:
                failure = disk.name_of(error)
                if failure != last_failure:  # a run of like failures is one line
                    _logger.warning(
                        "%s.%s failed, and will be tried again: %s", work.__module__, work.__name__, failure
                    )
                last_failure = failure
                close_old_connections()
                time.sleep(0.5)
            time.sleep(seconds)

    _start(loop)
