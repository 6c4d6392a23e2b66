"""What the server must do next for each table, and when.

The work and its time are stored in the table's row, and `sweep` queues whatever is due. So a lost task only causes a
delay.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from celery import current_app
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from accounts.common.transactions import write_transaction
from tables.live import pulse
from tables.live.table import LiveTable
from tables.models import Table, Work

# These pauses only let people follow the game. They are multiplied by DIZHU_PACE.
BOT_PAUSE: Final = timedelta(seconds=1.2)
RESULT_PAUSE: Final = timedelta(seconds=8)
_REDEAL_PAUSE: Final = timedelta(seconds=2)

IDLE_ROOM: Final = timedelta(hours=2)
_ROOM_CHECK_EVERY: Final = timedelta(seconds=5)
RETRY: Final = timedelta(seconds=1)  # queued work that has not happened by then is queued again
_LOST_AFTER_SECONDS: Final = 5  # a task that no worker has taken by then is dropped, and its work is swept again

_TABLES_PER_SWEEP: Final = 500
_TABLES_PER_TASK: Final = 20  # Celery takes longer to deliver a task than most work takes to do


class _NextWork(NamedTuple):
    work: Work
    at: datetime


class _LastSwept(NamedTuple):
    """The last table in the last batch of one kind of work. It is in the cache until a worker begins that batch."""

    table_id: str
    at: datetime


def next_deal_time(live: LiveTable) -> datetime:
    pause = RESULT_PAUSE if live.hand and live.hand.counts else _REDEAL_PAUSE
    pause *= 0 if live.all_want_next_hand else _pace(live)
    return live.table.waiting_since + pause + timedelta(seconds=live.table.added_seconds)


def is_due(live: LiveTable, work: Work) -> bool:
    """Every task checks this first, which makes it safe to run late or twice."""
    upcoming = _next_work(live)
    return upcoming is not None and upcoming.work == work and upcoming.at <= timezone.now()


def lateness(live: LiveTable) -> float:
    """The seconds since the table's next work fell due."""
    upcoming = _next_work(live)
    return (timezone.now() - upcoming.at).total_seconds() if upcoming else 0


def set_due_work(live: LiveTable, now: datetime) -> None:
    """Sets `due_work` and `due_at`. If the work is due now, `queue_if_due` queues it and `due_at` is its retry."""
    upcoming = _next_work(live)
    if upcoming is None:
        live.table.due_work, live.table.due_at = "", None
    else:
        live.table.due_work, live.table.due_at = upcoming.work, upcoming.at if upcoming.at > now else now + RETRY


def queue_if_due(*tables: LiveTable) -> None:
    """Queues the tables' work now if it is due, so that it need not wait for the next sweep."""
    now, due = timezone.now(), defaultdict(list)
    for live in tables:
        upcoming = _next_work(live)
        # A room check is always due, and can wait for the sweeper.
        if upcoming and upcoming.at <= now and upcoming.work != Work.ROOM_CHECK:
            due[upcoming.work].append(live.table.id)
    for work, table_ids in due.items():
        _queue(work, table_ids)


def sweep() -> None:
    """Queues the work that is due, in batches.

    It skips a kind of work until the workers have begun the last batch of that kind, so that workers who are behind are
    not sent the same tables again and again.
    """
    now = timezone.now()
    if kinds := [work for work in _due_kinds(now) if not _is_behind(work, now)]:
        for work, table_ids in _claim(kinds, now).items():
            cache.set(_last_swept_key(work), _LastSwept(table_ids[-1], now))
            _queue(work, table_ids)


def mark_begun(work: Work, table_ids: Collection[str]) -> None:
    """Every task calls this as it begins. See `sweep`."""
    if (last := cache.get(_last_swept_key(work))) and last.table_id in table_ids:
        cache.delete(_last_swept_key(work))


def postpone(table_id: str, delay: timedelta) -> None:
    """Makes the sweeper skip a table for `delay`, or until the table changes."""
    with write_transaction():
        Table.objects.filter(id=table_id, due_at__isnull=False).update(due_at=timezone.now() + delay)


def _next_work(live: LiveTable) -> _NextWork | None:
    table, hand, since = live.table, live.hand, live.table.waiting_since
    if table.status == Table.Status.FINISHED:
        return None
    if hand is None:
        return (
            _NextWork(Work.ROOM_CHECK, since)
            if _depends_on_presence(live)
            else _NextWork(Work.CLOSING, since + IDLE_ROOM)
        )
    if hand.ended_at and not hand.settled_at:
        return _NextWork(Work.SETTLEMENT, since)
    if table.paused:
        return None
    if not (to_act := live.to_act):
        return _NextWork(Work.NEXT_DEAL, next_deal_time(live))
    if any(seat.is_automatic for seat in to_act):
        return _NextWork(Work.BOT_TURN, since + BOT_PAUSE * _pace(live))
    return _NextWork(Work.TIME_OUT, table.deadline) if table.deadline else None


def _pace(live: LiveTable) -> float:
    """Nobody follows the table at which bots alone play the daily's deals."""
    return 0 if live.table.is_solo and not live.people else settings.DIZHU_PACE


def _depends_on_presence(room: LiveTable) -> bool:
    return len(room.people) > 1 or any(seat.ready or seat.kept_for_id for seat in room.seats)


def _due_kinds(now: datetime) -> list[str]:
    """This runs five times a second even on an idle site, and the ORM would take ten times longer."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT DISTINCT due_work FROM tables_table WHERE due_at <= %s", [_for_sql(now)])
        return [work for (work,) in cursor.fetchall() if work]


def _is_behind(work: str, now: datetime) -> bool:
    last: _LastSwept | None = cache.get(_last_swept_key(work))
    return last is not None and (now - last.at).total_seconds() < _LOST_AFTER_SECONDS


def _claim(kinds: Sequence[str], now: datetime) -> dict[str, list[str]]:
    """Moves `due_at` forward for the tables that are due, and returns their ids by kind of work.

    So two sweepers do not both queue a table, and a table whose task crashes does not block the others.
    """
    statement = f"""
        UPDATE tables_table SET due_at = CASE due_work WHEN '{Work.ROOM_CHECK}' THEN %s ELSE %s END
        WHERE id IN (
            SELECT id FROM tables_table
            WHERE due_at <= %s AND (due_at <= %s OR due_work != '{Work.TIME_OUT}')
                AND due_work IN ({", ".join(["%s"] * len(kinds))})
            ORDER BY due_at LIMIT {_TABLES_PER_SWEEP}
            {"FOR NO KEY UPDATE SKIP LOCKED" if connection.features.has_select_for_update_skip_locked else ""}
        )
        RETURNING due_work, id
    """
    times = [now + _ROOM_CHECK_EVERY, now + RETRY, now, pulse.heard_until(now) if Work.TIME_OUT in kinds else now]
    claimed = defaultdict(list)
    with write_transaction(), connection.cursor() as cursor:
        cursor.execute(statement, [*map(_for_sql, times), *kinds])
        for work, table_id in cursor.fetchall():
            claimed[work].append(table_id)
    return claimed


def _for_sql(moment: datetime) -> str | None:
    return connection.ops.adapt_datetimefield_value(moment)


def _last_swept_key(work: str) -> str:
    return f"last_swept:{work}"


def _queue(work: str, table_ids: list[str]) -> None:
    for start in range(0, len(table_ids), _TABLES_PER_TASK):
        batch = table_ids[start : start + _TABLES_PER_TASK]
        current_app.send_task(f"tables.{work}", batch, ignore_result=True, expires=_LOST_AFTER_SECONDS)
