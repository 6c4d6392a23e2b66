"""The Celery worker and the sweepers, as threads of the web process."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Final

from django.db import close_old_connections

from config.celery import app
from tables.services import schedule as table_schedule
from tournaments.services import schedule as tournament_schedule

_SECONDS_BETWEEN: Final = {table_schedule.sweep: 0.1, tournament_schedule.sweep: 0.5}
_WORKER_THREADS: Final = 3

logger = logging.getLogger(__name__)


def start() -> None:
    """All are daemons: all owed work is in the database, so they may be cut off anywhere."""
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=_WORKER_THREADS,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    for sweep, seconds in _SECONDS_BETWEEN.items():
        threading.Thread(target=_sweep_forever, args=(sweep, seconds), name="sweeper", daemon=True).start()


def _sweep_forever(sweep: Callable[[], None], seconds: float) -> None:
    while threading.main_thread().is_alive():
        try:
            sweep()
        except Exception:
            logger.exception("The sweep failed")
            close_old_connections()
            time.sleep(1)
        time.sleep(seconds)
