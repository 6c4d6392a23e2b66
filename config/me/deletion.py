"""Deleting an account."""

from contextlib import suppress

from django.db.models import F
from django.http import HttpRequest

from accounts.clubs.services import departure
from accounts.models import User
from accounts.services import erasure, passwords
from accounts.site.transactions import writing
from tables.models import Table
from tables.services import seating
from tables.services.live import Damaged
from tournaments.models import Tournament
from tournaments.services import entries


def delete_own(request: HttpRequest, user: User, current_password: str = "") -> None:
    """A guest has no password to give."""
    if not user.is_guest:
        passwords.confirm(request, user, current_password)
    delete(user)


def delete(user: User) -> None:
    """All of it or none. The user's row is locked last, as it is by a settlement."""
    with writing():
        departure.leave_all(user)
        entries.withdraw_from_all(Tournament.objects.all(), user)
        for table_id in list(seating.tables_of(user).values_list("id", flat=True)):
            with suppress(Damaged):  # an admin will void it
                seating.leave(table_id, user)
        _outdate_finished_tables(user)
        erasure.empty(user)


def _outdate_finished_tables(user: User) -> None:
    """Any process may have one in its cache, with the name that is about to be erased."""
    theirs = Table.objects.filter(id__in=user.seats.values("table"), status=Table.Status.FINISHED)
    theirs.update(version=F("version") + 1)
