"""The Celery worker, and the base class of the `worker` and `beat` commands."""

import itertools
import logging
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Final

from celery.concurrency.base import BasePool, apply_target
from celery.worker import WorkController, state
from celery.worker.consumer import Consumer
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from kombu import Connection

from config.celery import QUEUES, app

WORKER_THREADS: Final = 2  # for each kind of task
_SECONDS_TO_STOP: Final = 10

_logger = logging.getLogger(__name__)


def start_worker(queues: Sequence[str] = QUEUES, threads: int = WORKER_THREADS) -> threading.Thread:
    """Start a worker in this process. Threads are enough, because tasks mostly wait for the database or for a bot."""
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # Django's checks import every page, which a worker never needs
    controller = WorkController(
        app=app,
        queues=queues,
        consumer_cls=_QuickRetryConsumer,
        pool_cls=_PoolForEachKind,
        concurrency=threads,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    worker = threading.Thread(target=controller.start, daemon=True)  # a task that is cut off is queued again
    worker.start()
    return worker


def stop_worker(worker: threading.Thread) -> None:
    """Let the worker finish its running tasks, and start no more."""
    state.should_stop = 0  # type: ignore[assignment]  # Celery's loop stops when this is an exit status
    worker.join(_SECONDS_TO_STOP)


class _PoolForEachKind(BasePool):
    """Gives each kind of task its own threads, so that work of one kind never waits for work of another.

    A task's kind is its name, or the `shadow` name that it was sent with. Its option `threads` replaces the default.
    """

    body_can_be_buffer = True
    signal_safe = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._executors: dict[str, ThreadPoolExecutor] = {}

    def on_apply(  # type: ignore[override]  # Celery's own pools return a result too
        self, target: Any, args: Any, kwargs: Any, callback: Any, accept_callback: Any, **_: Any
    ) -> Future[Any]:
        name, _task_id, request, *_body = args
        kind = request.get("shadow") or name
        if kind not in self._executors:
            self._executors[kind] = ThreadPoolExecutor(getattr(app.tasks[name], "threads", self.limit), kind)
        return self._executors[kind].submit(apply_target, target, args, kwargs, callback, accept_callback)

    def on_stop(self) -> None:
        for executor in self._executors.values():
            executor.shutdown(wait=False, cancel_futures=True)
        for executor in self._executors.values():
            executor.shutdown()


class _QuickRetryConsumer(Consumer):
    """Tries to reconnect to the broker every second. Celery's own consumer backs off to half a minute."""

    def ensure_connected(self, conn: Connection) -> Connection:
        failures = itertools.count()

        def log_once(error: BaseException, _interval: float) -> None:
            if next(failures) == 0:
                _logger.warning("The worker cannot reach its broker, and will keep trying: %r", error)

        return conn.ensure_connection(log_once, interval_start=1, interval_max=1, callback=state.maybe_shutdown)


class ProductionCommand(BaseCommand):
    """A long-running command that needs PostgreSQL and Redis."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        if not settings.DIZHU_PRODUCTION:
            raise CommandError("This needs DATABASE_URL and REDIS_URL. Without them, `dizhu serve` runs everything.")
        return super().execute(*args, **options)

    def run_until_stopped(self, announcement: str, alive: Callable[[], bool] = lambda: True) -> bool:
        """Wait for Ctrl-C or SIGTERM and return True. Return False as soon as `alive` does."""
        stopped = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopped.set())
        self.stdout.write(announcement)  # after the handlers are set, because its reader may send a signal at once
        self.stdout.flush()
        while alive() and not stopped.wait(1):
            pass
        return stopped.is_set()
