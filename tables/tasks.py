"""A task for each kind of `Work`. Each looks at what the table is owed first, so it is safe to run twice."""

import logging
import threading
import traceback
from collections.abc import Callable
from datetime import timedelta
from typing import Any, Final

from cachetools import LRUCache
from celery import shared_task
from django.db import InterfaceError, OperationalError

from accounts.common import errors
from tables.bots import turns
from tables.live import clock, deal, schedule
from tables.live import settle as live_settle
from tables.models import Work
from tables.services import waiting

_LONGEST_REST: Final = timedelta(minutes=10)

_logger = logging.getLogger(__name__)

_rests: LRUCache[str, timedelta] = LRUCache(maxsize=10_000)  # of the tables whose last task crashed
_rests_lock = threading.Lock()


def _task(work: Work, service: Callable[[str], None]) -> Any:
    def run(table_id: str) -> None:
        try:
            service(table_id)
        except (OperationalError, InterfaceError) as error:  # no fault of this table's
            _logger.warning(
                "%s at table %s must wait for the database: %s", work, table_id, errors.name_of_error(error)
            )
        except Exception as error:
            _rest(work, table_id, error)
        else:
            with _rests_lock:
                _rests.pop(table_id, None)

    return shared_task(name=f"tables.{work}")(run)


def _rest(work: Work, table_id: str, error: Exception) -> None:
    """A table that keeps crashing is tried ever more rarely. The error's text is not logged: it could hold cards."""
    with _rests_lock:
        rest = _rests[table_id] = min(2 * _rests.get(table_id, schedule.RETRY), _LONGEST_REST)
    schedule.postpone(table_id, rest)
    where = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    _logger.error("%s at table %s raised %s. Next try in %s.\n%s", work, table_id, type(error).__name__, rest, where)


_play_for_bot = _task(Work.BOT_TURN, turns.play_for_bot)
_time_out = _task(Work.TIME_OUT, clock.time_out)
settle = _task(Work.SETTLEMENT, live_settle.settle_hand)
_deal_next = _task(Work.NEXT_DEAL, deal.deal_next)
_close_if_idle = _task(Work.CLOSING, waiting.close_if_idle)
_check_room = _task(Work.ROOM_CHECK, waiting.check_room)
