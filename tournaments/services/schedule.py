"""The lock for changing a tournament, and the sweep that queues the tournaments that are due.

Each tournament's due time is stored in its row, so a lost task only causes a delay.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Final

from celery import current_app
from django.db import transaction
from django.utils import timezone

from tournaments.models import Tournament

TASK: Final = "tournaments.advance"
# How often a due tournament is queued again: during a round or an automatic pause, or after its task was lost.
POLL: Final = timedelta(seconds=2)


@contextmanager
def locked(tournament_id: str) -> Iterator[Tournament]:
    """Yields a fresh, locked copy of the tournament, and saves it afterwards. Every change must use this.

    Its entries, rounds and tables change in the same transaction, so a crash cannot leave a round half opened.
    """
    with transaction.atomic():  # on SQLite, this is the lock
        tournament = Tournament.objects.select_for_update().get(id=tournament_id)
        yield tournament
        tournament.version += 1
        tournament.due_at = _next_due_time(tournament)
        tournament.save()


def sweep() -> None:
    """Queues the due tournaments. Moving `due_at` later claims one, and stops one that crashes from blocking others."""
    now = timezone.now()
    due = Tournament.objects.filter(due_at__lte=now)
    for tournament_id in list(due.order_by("due_at").values_list("id", flat=True)[:500]):
        if due.filter(id=tournament_id).update(due_at=now + POLL):
            queue(tournament_id)


def queue(tournament_id: str) -> None:
    current_app.send_task(TASK, [tournament_id], ignore_result=True)


def _next_due_time(tournament: Tournament) -> datetime | None:
    if tournament.is_over:
        return None
    if tournament.status == Tournament.Status.SCHEDULED:
        return tournament.starts_at
    if tournament.next_round_at is None or tournament.silent_since:
        return timezone.now()
    return None if tournament.paused else tournament.next_round_at
