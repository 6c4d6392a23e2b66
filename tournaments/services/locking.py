from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from tournaments.models import Tournament
from tournaments.services import schedule


@contextmanager
def locked(tournament_id: str) -> Iterator[Tournament]:
    """The one way to change a tournament: a fresh copy, which nobody else can change until it has been saved.

    Its entries, rounds and tables change in the same transaction, so a crash leaves no round half opened.
    """
    with transaction.atomic():  # on SQLite, this is the lock
        tournament = Tournament.objects.select_for_update().get(id=tournament_id)
        yield tournament
        tournament.version += 1
        tournament.due_at = schedule.next_look(tournament)
        tournament.save()
