"""What runs beside the web server: the Celery worker, the sweepers and the pulse."""

import itertools
import logging
import signal
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, Final

from celery.worker import WorkController, state
from celery.worker.consumer import Consumer
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import close_old_connections, connection
from kombu import Connection

from accounts.common import errors
from config.celery import QUEUES, app
from config.ops import database, health
from config.ops.metrics import processes
from config.ops.metrics.processes import POSTING_SECONDS, SENDING_SECONDS
from config.ops.tasks import queue_if_due
from tables.live import clock, schedule
from tables.live.clock import PULSE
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
    _repeat(processes.post_workload, POSTING_SECONDS)
    return _start(worker.start)


def stop_worker(worker: threading.Thread) -> None:
    """Lets it finish the tasks that it has begun, and take no more."""
    state.should_stop = 0  # type: ignore[assignment]  # the exit status, which its loop looks for
    worker.join(_SECONDS_TO_STOP)


def start_sweepers() -> None:
    _repeat(processes.record_each_run(schedule.sweep), 0.1)
    _repeat(processes.record_each_run(tournament_schedule.sweep), 0.5)
    _repeat(processes.record_each_run(_sweep_the_rest), 0.5)
    _repeat(processes.ping_workers, SENDING_SECONDS)
    _repeat(queue_if_due, 1)


def _sweep_the_rest() -> None:
    swept.send(None)


def start_pulse() -> None:
    """For a process that players can reach."""
    _repeat(clock.record_pulse, PULSE.total_seconds())
    _repeat(processes.post_online, POSTING_SECONDS)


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
                failure = errors.name_of_error(error)
                if failure != last_failure:  # a run of like failures is one line
                    _logger.warning(
                        "%s.%s failed, and will be tried again: %s", work.__module__, work.__name__, failure
                    )
                last_failure = failure
                close_old_connections()
                time.sleep(0.5)
            time.sleep(seconds)

    _start(loop)


class ProductionCommand(BaseCommand):
    """A process that exists only on PostgreSQL and Redis."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        if not settings.DIZHU_PRODUCTION:
            raise CommandError("This needs DATABASE_URL and REDIS_URL. Without them, `dizhu serve` runs everything.")
        return super().execute(*args, **options)

    def run_until_stopped(self, announcement: str, alive: Callable[[], bool] = lambda: True) -> bool:
        """Waits for Ctrl-C or SIGTERM. False means that `alive` ended the wait instead."""
        stopped = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopped.set())
        self.stdout.write(announcement)  # only now, since whoever reads it may stop us at once
        self.stdout.flush()
        while alive() and not stopped.wait(1):
            pass
        return stopped.is_set()
