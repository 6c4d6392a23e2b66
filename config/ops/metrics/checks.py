"""Looking for faults: a ledger that does not sum to zero, overdue work, and tables whose record does not replay."""

import time
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db.models import Max, Q, QuerySet, Sum
from django.utils import timezone

from accounts.common.errors import Missing
from accounts.site.selectors import current_settings
from tables.live import schedule
from tables.live.table import Damaged, current
from tables.models import LedgerEntry, Table, Work
from tables.models.table import NO_CLOCK
from tournaments.models import Tournament

LEDGER_BATCH: Final = 5000  # hands in one query
STUCK_AFTER: Final = timedelta(seconds=30)

_LEDGER_KEY: Final = "ledger:check"
_MAX_UNBALANCED: Final = 1000
_FIRST_PASS_SECONDS: Final = 2

_DAMAGED_KEY: Final = "tables:damaged"
_QUIET_AFTER: Final = timedelta(seconds=15)
_MAX_REPLAYED: Final = 200


class LedgerCheck(NamedTuple):
    unbalanced: tuple[int, ...] = ()  # the ids of hands whose entries do not sum to zero
    is_whole: bool = False  # whether every hand has been checked at least once
    next_hand: int = 0  # where the next batch starts
    at: datetime | None = None


def latest_ledger_check() -> LedgerCheck:
    check: LedgerCheck = cache.get(_LEDGER_KEY, LedgerCheck())
    return check


def check_ledger() -> None:
    """Check the newest hands, those that were wrong last time, and the next batch of the rest.

    The batches go through the whole ledger and then start again. The first pass takes as many as it has time for.
    """
    wrong, is_whole, start, _at = latest_ledger_check()
    newest = LedgerEntry.objects.aggregate(newest=Max("hand"))["newest"] or 0
    found = _unbalanced(Q(hand__in=wrong)) | _unbalanced(Q(hand__gt=newest - LEDGER_BATCH, hand__lte=newest))
    stop = time.monotonic() + _FIRST_PASS_SECONDS
    while True:
        found |= _unbalanced(Q(hand__gte=start, hand__lt=start + LEDGER_BATCH))
        start += LEDGER_BATCH
        if start > newest:
            start, is_whole = 0, True
        if is_whole or time.monotonic() > stop:
            break
    cache.set(_LEDGER_KEY, LedgerCheck(tuple(sorted(found)[:_MAX_UNBALANCED]), is_whole, start, timezone.now()), None)


def _unbalanced(hands: Q) -> set[int]:
    sums = LedgerEntry.objects.filter(hands).values("hand").annotate(total=Sum("amount"))
    return {row["hand"] for row in sums.exclude(total=0)}


class Overdue(NamedTuple):
    """A table that is waiting for the server."""

    table_id: str
    work: str  # empty if the table's `due_work` was lost
    since: datetime


def live_tables() -> QuerySet[Table]:
    """It leaves out a daily's table that waits for its player, as thousands may for hours."""
    unfinished = Table.objects.filter(status__in=[Table.Status.PLAYING, Table.Status.WAITING])
    return unfinished.exclude(clock=NO_CLOCK, due_work="")


def overdue_tables(by: timedelta = timedelta()) -> list[Overdue]:
    """The tables whose work is late by more than `by`, the longest wait first.

    The sweeper postpones `due_at` at each try, so work that keeps failing shows only in `waiting_since` or `deadline`.
    """
    then, pauses = timezone.now() - by, _pauses()
    late = Q(due_at__lt=then) | Q(due_work=Work.TIME_OUT, deadline__lt=then)
    for work, pause in pauses.items():
        late |= Q(due_work=work, waiting_since__lt=then - pause)
    rows = live_tables().filter(late).exclude(due_work="", paused=True)
    # An organiser's extra time lengthens the pause before a deal, and only `due_at` shows that.
    rows = rows.exclude(due_work=Work.NEXT_DEAL, added_seconds__gt=0, due_at__gte=then)
    if current_settings().maintenance:  # maintenance mode delays deals on purpose
        rows = rows.exclude(due_work=Work.NEXT_DEAL)
    found = []
    for table_id, work, waiting_since, deadline, due_at in rows.values_list(
        "id", "due_work", "waiting_since", "deadline", "due_at"
    ):
        owed_at = waiting_since + pauses[work] if work in pauses else deadline
        found.append(Overdue(table_id, work, min(at for at in (owed_at, due_at) if at)))
    return sorted(found, key=lambda overdue: overdue.since)


def overdue_tournaments(by: timedelta) -> list[str]:
    if current_settings().maintenance:
        return []
    then = timezone.now() - by
    late = Tournament.objects.filter(due_at__isnull=False).filter(
        Q(due_at__lt=then)
        | Q(status=Tournament.Status.SCHEDULED, paused=False, starts_at__lt=then)
        | Q(status=Tournament.Status.RUNNING, paused=False, next_round_at__lt=then)
    )
    return list(late.values_list("pk", flat=True))


def look_for_damage() -> None:
    """Find tables whose record does not replay. A damaged table cannot change, so only quiet ones are replayed."""
    quiet = live_tables().filter(waiting_since__lt=timezone.now() - _QUIET_AFTER).order_by("status", "waiting_since")
    versions = dict(quiet.values_list("id", "version")[:_MAX_REPLAYED])
    cache.set(
        _DAMAGED_KEY, {table_id: version for table_id, version in versions.items() if _is_damaged(table_id)}, None
    )


def damaged_tables() -> list[str]:
    """The tables that `look_for_damage` last found, except those that have changed since."""
    found: dict[str, int] = cache.get(_DAMAGED_KEY, {})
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
    """How long after `waiting_since` each kind of work is due, at the latest."""
    return {
        Work.BOT_TURN: schedule.BOT_PAUSE * settings.DIZHU_PACE,
        Work.SETTLEMENT: timedelta(),
        Work.NEXT_DEAL: schedule.RESULT_PAUSE * settings.DIZHU_PACE,
        Work.CLOSING: schedule.IDLE_ROOM,
        "": timedelta(),
    }
