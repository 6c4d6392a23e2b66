"""What the server must do next for each table, and when.

The work and its time are stored in the table's row, and `sweep` queues whatever is due. So a lost task only causes a
delay.
"""

from datetime import datetime, timedelta
from typing import Final, NamedTuple

from celery import current_app
from django.conf import settings
from django.utils import timezone

from tables.live.table import LiveTable
from tables.models import Table, Work

# These pauses only let people follow the game. They are multiplied by DIZHU_PACE.
BOT_PAUSE: Final = timedelta(seconds=1.2)
RESULT_PAUSE: Final = timedelta(seconds=8)
_REDEAL_PAUSE: Final = timedelta(seconds=2)

IDLE_ROOM: Final = timedelta(hours=2)
RETRY: Final = timedelta(seconds=1)  # queued work that has not happened by then is queued again
_TASK_EXPIRY_SECONDS: Final = 30  # so that a worker that was down skips the duplicates that piled up


class _NextWork(NamedTuple):
    work: Work
    at: datetime


def next_deal_time(live: LiveTable) -> datetime:
    pause = RESULT_PAUSE if live.hand and live.hand.counts else _REDEAL_PAUSE
    return live.table.waiting_since + pause * settings.DIZHU_PACE + timedelta(seconds=live.table.added_seconds)


def is_due(live: LiveTable, work: Work) -> bool:
    """Every task checks this first, which makes it safe to run late or twice."""
    upcoming = _next_work(live)
    return upcoming is not None and upcoming.work == work and upcoming.at <= timezone.now()


def set_due_work(live: LiveTable, now: datetime) -> None:
    """Sets `due_work` and `due_at`. If the work is due now, `queue_if_due` queues it and `due_at` is its retry."""
    upcoming = _next_work(live)
    if upcoming is None:
        live.table.due_work, live.table.due_at = "", None
    else:
        live.table.due_work, live.table.due_at = upcoming.work, upcoming.at if upcoming.at > now else now + RETRY


def queue_if_due(live: LiveTable) -> None:
    """Queues the table's work now if it is due, so that it need not wait for the next sweep."""
    upcoming = _next_work(live)
    # A room check is always due, and can wait for the sweeper.
    if upcoming and upcoming.at <= timezone.now() and upcoming.work != Work.ROOM_CHECK:
        _queue(upcoming.work, live.table.id)


def sweep() -> None:
    """Queues all work that is due.

    Moving a table's `due_at` forward claims it, so that two sweepers do not both queue it. It also keeps a table whose
    task crashes from blocking the others.
    """
    now = timezone.now()
    due = Table.objects.filter(due_at__lte=now)
    for table_id, work in list(due.order_by("due_at").values_list("id", "due_work")[:500]):
        if due.filter(id=table_id).update(due_at=now + RETRY):
            _queue(work, table_id)


def postpone(table_id: str, delay: timedelta, **only_if: object) -> None:
    """Makes the sweeper skip a table for `delay`, or until the table changes."""
    Table.objects.filter(id=table_id, due_at__isnull=False, **only_if).update(due_at=timezone.now() + delay)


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
    if table.deadline is None:
        return _NextWork(Work.NEXT_DEAL, next_deal_time(live))
    if any(seat.is_automatic for seat in live.to_act):
        return _NextWork(Work.BOT_TURN, since + BOT_PAUSE * settings.DIZHU_PACE)
    return _NextWork(Work.TIME_OUT, table.deadline)


def _depends_on_presence(room: LiveTable) -> bool:
    return len(room.people) > 1 or any(seat.ready or seat.kept_for_id for seat in room.seats)


def _queue(work: str, table_id: str) -> None:
    current_app.send_task(f"tables.{work}", [table_id], ignore_result=True, expires=_TASK_EXPIRY_SECONDS)
