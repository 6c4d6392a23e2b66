"""The checks that are too slow for a page. A worker makes them, and leaves its findings in the cache."""

from contextlib import suppress
from typing import Final

from celery import current_app
from django.core.cache import cache
from django.db import InterfaceError, OperationalError

from config.ops.metrics import checks, figures

TASK: Final = "config.patrol"
_EVERY_SECONDS: Final = 15


def queue_if_due() -> None:
    if cache.add("patrol:queued", True, _EVERY_SECONDS):
        current_app.send_task(TASK, ignore_result=True, expires=_EVERY_SECONDS)


def run_checks() -> None:
    with suppress(OperationalError, InterfaceError):  # the sweeper logs that the database is away
        checks.look_for_damage()
        checks.check_ledger()
        figures.hands_by_day()  # keeps the tallies up, so that no page has much to count
