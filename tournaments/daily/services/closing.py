"""Closing a day: ending the tries that were not finished, and then releasing every hand.

Each step can be repeated, so a job that is cut off is simply run again.
"""

from contextlib import suppress
from datetime import timedelta
from typing import Final

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.common.pacing import batched, paced
from accounts.common.transactions import write_transaction
from tables.live import lag
from tables.live.settle import close_table
from tables.live.table import Damaged
from tables.models import Closure, Table
from tables.models.table import NO_CLOCK
from tables.services import directing
from tournaments.daily.models import Day, end_of, today
from tournaments.daily.selectors.days import LAST_REQUESTS

GRACE: Final = timedelta(minutes=30)  # after midnight, for those who are still playing
_AWAY_AFTER: Final = timedelta(minutes=5)
_PRACTICE_KEPT: Final = timedelta(days=2)  # without a move
_TABLES_PER_RELEASE: Final = 20


def is_any_day_over() -> bool:
    return _days_over().exists()


def close_days() -> None:
    for day in _days_over():
        tables = Table.objects.filter(Q(id__in=day.tries.values("table")) | Q(id=day.par_table_id))
        if _must_wait(day, tables):
            continue
        _expire(tables)  # all of them first: a released hand would help whoever still played
        for table_ids in paced(batched(list(tables.values_list("id", flat=True)), _TABLES_PER_RELEASE)):
            lag.give_way()
            directing.release_finished(table_ids)
        with write_transaction():
            Day.objects.filter(pk=day.pk).update(closed=True)


def close_forgotten_practice() -> None:
    since = timezone.now() - _PRACTICE_KEPT
    _expire(Table.objects.filter(clock=NO_CLOCK, waiting_since__lt=since))


def _days_over() -> QuerySet[Day]:
    return Day.objects.filter(closed=False, date__lt=today())


def _must_wait(day: Day, tables: QuerySet[Table]) -> bool:
    now = timezone.now()
    since_midnight = now - end_of(day.date)
    in_play = tables.filter(status=Table.Status.PLAYING, waiting_since__gt=now - _AWAY_AFTER)
    return since_midnight < LAST_REQUESTS or (since_midnight < GRACE and in_play.exists())


def _expire(tables: QuerySet[Table]) -> None:
    for table_id in paced(list(tables.filter(status=Table.Status.PLAYING).values_list("id", flat=True))):
        lag.give_way()
        with suppress(Damaged):  # nobody can play at it
            close_table(table_id, Closure.EXPIRED)
