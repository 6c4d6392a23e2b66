"""A task for each kind of `Work`, at one or more tables. It does only what is still due, so it may run twice."""

import logging
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any, Final

from cachetools import LRUCache
from celery import shared_task
from django.db import InterfaceError, OperationalError, close_old_connections

from accounts.common.errors import name_of_error
from tables.bots import process, turns
from tables.live import clock, deal, schedule
from tables.live.settle import settle_hand
from tables.models import Work
from tables.services import waiting

_MAX_BACKOFF: Final = timedelta(minutes=10)

_logger = logging.getLogger(__name__)

_backoffs: LRUCache[str, timedelta] = LRUCache(maxsize=10_000)  # by table, for those whose last task crashed
_backoffs_lock = threading.Lock()


def _task(work: Work, service: Callable[[str], None]) -> Any:
    def run(*table_ids: str) -> None:
        schedule.mark_begun(work, table_ids)
        for table_id in table_ids:
            with _guard(work, table_id):
                service(table_id)

    return shared_task(name=f"tables.{work}")(run)


def _batch_task(work: Work, service: Callable[..., None], name: str = "", **options: Any) -> Any:
    """For a service that takes the whole batch, and stores its changes together."""

    def run(*table_ids: str) -> None:
        schedule.mark_begun(work, table_ids)
        try:
            service(*table_ids, guard=partial(_guard, work))
        except (OperationalError, InterfaceError) as error:
            _logger.warning("%s must wait for the database: %s", work, name_of_error(error))

    return shared_task(name=name or f"tables.{work}", **options)(run)


@contextmanager
def _guard(work: Work, table_id: str) -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError) as error:  # this is not the table's fault, so it gets no backoff
        _logger.warning("%s at table %s must wait for the database: %s", work, table_id, name_of_error(error))
        close_old_connections()
    except Exception as error:
        _back_off(work, table_id, error)
    else:
        with _backoffs_lock:
            _backoffs.pop(table_id, None)


def _back_off(work: Work, table_id: str, error: Exception) -> None:
    """Double the wait before this table's next try. The error's message is not logged: it could contain cards."""
    with _backoffs_lock:
        delay = _backoffs[table_id] = min(2 * _backoffs.get(table_id, schedule.RETRY), _MAX_BACKOFF)
    schedule.postpone(table_id, delay)
    where = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    _logger.error("%s at table %s raised %s. Next try in %s.\n%s", work, table_id, type(error).__name__, delay, where)


_play_for_bot = _batch_task(Work.BOT_TURN, turns.play_for_bot)
# One thread more than there are processes, so that none of them is idle while moves are stored.
_play_for_expert = _batch_task(Work.BOT_TURN, turns.play_for_expert, turns.EXPERT_TASK, threads=process.SPARE_CORES + 1)
_time_out = _task(Work.TIME_OUT, clock.time_out)
settle = _batch_task(Work.SETTLEMENT, settle_hand)
_deal_next = _batch_task(Work.NEXT_DEAL, deal.deal_next)
_close_if_idle = _task(Work.CLOSING, waiting.close_if_idle)
_check_room = _task(Work.ROOM_CHECK, waiting.check_room)
