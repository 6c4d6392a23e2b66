"""What the server owes each table, and when. It is stored with the table, so a lost task only costs time."""

from datetime import datetime, timedelta
from typing import Final, NamedTuple

from celery import current_app
from django.conf import settings
from django.utils import timezone

from tables.live.table import LiveTable
from tables.models import Table, Work

# These exist only so that people can follow the game, and are scaled by DIZHU_PACE.
BOT_PAUSE: Final = timedelta(seconds=1.2)
RESULT_PAUSE: Final = timedelta(seconds=8)
_REDEAL_PAUSE: Final = timedelta(seconds=2)

IDLE_ROOM: Final = timedelta(hours=2)
RETRY: Final = timedelta(seconds=1)  # queued work that has not happened by then is queued again
_SHELF_LIFE_SECONDS: Final = 30  # so a worker that comes back can skip the copies that piled up


class _Owed(NamedTuple):
    work: Work
    at: datetime


def _owed(live: LiveTable) -> _Owed | None:
    table, hand, since = live.table, live.hand, live.table.waiting_since
    if table.status == Table.Status.FINISHED:
        return None
    if hand is None:
        return _Owed(Work.ROOM_CHECK, since) if _depends_on_presence(live) else _Owed(Work.CLOSING, since + IDLE_ROOM)
    if hand.ended_at and not hand.settled_at:
        return _Owed(Work.SETTLEMENT, since)
    if table.paused:
        return None
    if table.deadline is None:
        return _Owed(Work.NEXT_DEAL, next_deal_time(live))
    if any(seat.is_automatic for seat in live.to_act):
        return _Owed(Work.BOT_TURN, since + BOT_PAUSE * settings.DIZHU_PACE)
    return _Owed(Work.TIME_OUT, table.deadline)


def _depends_on_presence(room: LiveTable) -> bool:
    return len(room.people) > 1 or any(seat.ready or seat.kept_for_id for seat in room.seats)


def next_deal_time(live: LiveTable) -> datetime:
    pause = RESULT_PAUSE if live.hand and live.hand.counts else _REDEAL_PAUSE
    return live.table.waiting_since + pause * settings.DIZHU_PACE + timedelta(seconds=live.table.added_seconds)


def is_due(live: LiveTable, work: Work) -> bool:
    """Every task asks this first, which makes it safe to run late or twice."""
    debt = _owed(live)
    return debt is not None and debt.work == work and debt.at <= timezone.now()


def plan(live: LiveTable, now: datetime) -> None:
    """Notes when the sweeper should look. Work that is due already is queued by `queue_if_due` instead."""
    debt = _owed(live)
    if debt is None:
        live.table.due_work, live.table.due_at = "", None
    else:
        live.table.due_work, live.table.due_at = debt.work, debt.at if debt.at > now else now + RETRY


def queue_if_due(live: LiveTable) -> None:
    debt = _owed(live)
    if debt and debt.at <= timezone.now() and debt.work != Work.ROOM_CHECK:  # that is always due, and in no hurry
        _queue(debt.work, live.table.id)


def sweep() -> None:
    """Queues all work that is due. Pushing a table back claims it, and keeps one that crashes from blocking others."""
    now = timezone.now()
    due = Table.objects.filter(due_at__lte=now)
    for table_id, work in list(due.order_by("due_at").values_list("id", "due_work")[:500]):
        if due.filter(id=table_id).update(due_at=now + RETRY):
            _queue(work, table_id)


def put_off(table_id: str, delay: timedelta, **only_if: object) -> None:
    """Has the sweeper leave a table alone for that long, or until it changes."""
    Table.objects.filter(id=table_id, due_at__isnull=False, **only_if).update(due_at=timezone.now() + delay)


def _queue(work: str, table_id: str) -> None:
    current_app.send_task(f"tables.{work}", [table_id], ignore_result=True, expires=_SHELF_LIFE_SECONDS)
