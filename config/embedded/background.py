"""The Celery worker and the sweeper, as threads of the web process."""

import logging
import threading
import time
from typing import Final

from django.db import close_old_connections

from config.celery import app
from tables.services import schedule

_SWEEP_SECONDS: Final = 0.1
_WORKER_THREADS: Final = 3

logger = logging.getLogger(__name__)


def start() -> None:
    """Both are daemons: all owed work is in the database, so they may be cut off anywhere."""
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=_WORKER_THREADS,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    threading.Thread(target=_sweep_forever, name="sweeper", daemon=True).start()


def _sweep_forever() -> None:
    while threading.main_thread().is_alive():
        try:
            schedule.sweep()
        except Exception:
            logger.exception("The sweep failed")
            close_old_connections()
            time.sleep(1)
        time.sleep(_SWEEP_SECONDS)
