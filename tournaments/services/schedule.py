"""Locking a tournament to change it, and when it next needs a look.

That time is stored, so a lost task only costs time.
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
POLL: Final = timedelta(
    seconds=2
)  # during a round, while waiting for the players, and for queued work that has not happened


# WAS: When each tournament next needs a look. It is stored with the tournament, so a lost task only costs time.


def next_look(tournament: Tournament) -> datetime | None:
    if tournament.is_over:
        return None
    if tournament.status == Tournament.Status.SCHEDULED:
        return tournament.starts_at
    if tournament.next_round_at is None or tournament.silent_since:
        return timezone.now()
    return None if tournament.paused else tournament.next_round_at


def sweep() -> None:
    """Queues those that are due. Pushing one back claims it, and keeps one that crashes from blocking others."""
    now = timezone.now()
    due = Tournament.objects.filter(due_at__lte=now)
    for tournament_id in list(due.order_by("due_at").values_list("id", flat=True)[:500]):
        if due.filter(id=tournament_id).update(due_at=now + POLL):
            queue(tournament_id)


def queue(tournament_id: str) -> None:
    current_app.send_task(TASK, [tournament_id], ignore_result=True)


@contextmanager
def locked(tournament_id: str) -> Iterator[Tournament]:
    """The one way to change a tournament: a fresh copy, which nobody else can change until it has been saved.

    Its entries, rounds and tables change in the same transaction, so a crash leaves no round half opened.
    """
    with transaction.atomic():  # on SQLite, this is the lock
        tournament = Tournament.objects.select_for_update().get(id=tournament_id)
        yield tournament
        tournament.version += 1
        tournament.due_at = next_look(tournament)
        tournament.save()
