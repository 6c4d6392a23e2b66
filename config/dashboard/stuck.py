"""Tables and tournaments that wait for the server, and tables whose record does not replay."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.site import live_settings
from accounts.site.errors import Missing
from tables.models import Table, Work
from tables.services import schedule
from tables.services.live import Damaged, current
from tournaments.models import Tournament

STUCK_AFTER: Final = timedelta(seconds=30)
_DAMAGED: Final = "tables:damaged"
_QUIET_AFTER: Final = timedelta(seconds=15)
_MOST_REPLAYED: Final = 200


class Overdue(NamedTuple):
    table_id: str
    work: str  # empty if the table has lost track of what it is owed
    since: datetime


def live_tables() -> QuerySet[Table]:
    return Table.objects.filter(status__in=[Table.Status.PLAYING, Table.Status.WAITING])


def overdue_tables(by: timedelta = timedelta()) -> list[Overdue]:
    """Longest first. The sweeper puts `due_at` off at each try, so work that keeps failing shows only in its wait."""
    then, pauses = timezone.now() - by, _pauses()
    late = Q(due_at__lt=then) | Q(due_work=Work.TIME_OUT, deadline__lt=then)
    for work, pause in pauses.items():
        late |= Q(due_work=work, waiting_since__lt=then - pause)
    rows = live_tables().filter(late).exclude(due_work="", paused=True)
    # An organiser's extra time lengthens the pause before a deal, and only `due_at` shows that.
    rows = rows.exclude(due_work=Work.NEXT_DEAL, added_seconds__gt=0, due_at__gte=then)
    if live_settings.current().maintenance:  # which holds deals back on purpose
        rows = rows.exclude(due_work=Work.NEXT_DEAL)
    found = []
    for table_id, work, waiting_since, deadline, due_at in rows.values_list(
        "id", "due_work", "waiting_since", "deadline", "due_at"
    ):
        owed_at = waiting_since + pauses[work] if work in pauses else deadline
        found.append(Overdue(table_id, work, min(at for at in (owed_at, due_at) if at)))
    return sorted(found, key=lambda overdue: overdue.since)


def overdue_tournaments(by: timedelta) -> list[str]:
    if live_settings.current().maintenance:
        return []
    then = timezone.now() - by
    late = Tournament.objects.filter(due_at__isnull=False).filter(
        Q(due_at__lt=then)
        | Q(status=Tournament.Status.SCHEDULED, paused=False, starts_at__lt=then)
        | Q(status=Tournament.Status.RUNNING, paused=False, next_round_at__lt=then)
    )
    return list(late.values_list("pk", flat=True))


def look_for_damage() -> None:
    """A damaged table takes no change, so only those that have gone quiet need replaying."""
    quiet = live_tables().filter(waiting_since__lt=timezone.now() - _QUIET_AFTER).order_by("status", "waiting_since")
    versions = dict(quiet.values_list("id", "version")[:_MOST_REPLAYED])
    cache.set(_DAMAGED, {table_id: version for table_id, version in versions.items() if _is_damaged(table_id)}, None)


def damaged_tables() -> list[str]:
    """As last found, less those that have changed since."""
    found: dict[str, int] = cache.get(_DAMAGED, {})
    versions = Table.objects.filter(id__in=found).order_by("waiting_since").values_list("id", "version")
    return [table_id for table_id, version in versions if found[table_id] == version]


def _is_damaged(table_id: str) -> bool:
    try:
        with suppress(Missing):
            current(table_id)
    except Damaged:
        return True
    return False


def _pauses() -> dict[str, timedelta]:
    """How long after `waiting_since` each work falls due, at the latest."""
    return {
        Work.BOT_TURN: schedule.BOT_PAUSE * settings.DIZHU_PACE,
        Work.SETTLEMENT: timedelta(),
        Work.NEXT_DEAL: schedule.RESULT_PAUSE * settings.DIZHU_PACE,
        Work.CLOSING: schedule.IDLE_ROOM,
        "": timedelta(),
    }
