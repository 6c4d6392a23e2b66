"""The lock for changing a tournament, and the sweep that queues the tournaments that are due.

Each tournament's due time is stored in its row, so a lost task only causes a delay.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Final

from celery import current_app
from django.utils import timezone

from accounts.common.probes import Probe
from accounts.common.transactions import write_transaction
from tournaments.models import Tournament

TASK: Final = "tournaments.advance"
# How often a due tournament is queued again: during a round or an automatic pause, or after its task was lost.
POLL: Final = timedelta(seconds=2)

_is_any_due: Final = Probe(lambda now: Tournament.objects.filter(due_at__lte=now))


class Outdated(Exception):
    """What was computed without the lock no longer fits the tournament. The step must begin again."""


@contextmanager
def locked(tournament_id: str) -> Iterator[Tournament]:
    """Yields a fresh, locked copy of the tournament, and saves it afterwards. Every change must use this.

    On SQLite every move on the site waits for this transaction, so read and compute before it: see `relocked`.
    """
    with write_transaction():
        tournament = Tournament.objects.select_for_update().get(id=tournament_id)
        stage = tournament.stage
        yield tournament
        tournament.version += 1
        tournament.due_at = next_due_time(tournament)
        tournament.save(update_fields=["version", "due_at"] if tournament.stage == stage else None)


@contextmanager
def relocked(seen: Tournament) -> Iterator[Tournament]:
    """Like `locked`, for a step that was prepared without the lock. Raises `Outdated` if the stage has changed."""
    with locked(seen.id) as tournament:
        if tournament.stage != seen.stage:
            raise Outdated
        yield tournament


def sweep() -> None:
    """Queues the due tournaments. Moving `due_at` later claims one, and stops one that crashes from blocking others."""
    if not _is_any_due():
        return
    now = timezone.now()
    due = Tournament.objects.filter(due_at__lte=now)
    for tournament_id in list(due.order_by("due_at").values_list("id", flat=True)[:500]):
        with write_transaction():
            is_claimed = due.filter(id=tournament_id).update(due_at=now + POLL)
        if is_claimed:
            queue(tournament_id)


def queue(tournament_id: str) -> None:
    current_app.send_task(TASK, [tournament_id], ignore_result=True)


def next_due_time(tournament: Tournament) -> datetime | None:
    if tournament.is_over:  # a cancelled round may still have tables to close
        return timezone.now() if tournament.rounds.filter(finished_at=None).exists() else None
    if tournament.status == Tournament.Status.SCHEDULED:
        return None if tournament.opens_by_hand else tournament.starts_at
    if tournament.is_cards:  # the server has no part in its rounds
        return timezone.now() if tournament.is_opening else None
    if not tournament.is_between_rounds or tournament.silent_since:
        return timezone.now()
    return None if tournament.paused else tournament.next_round_at
