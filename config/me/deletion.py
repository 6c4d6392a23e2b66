"""Deleting an account."""

from contextlib import suppress

from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.clubs.services import departure
from accounts.models import User
from accounts.services import erasure, passwords
from tables.models import Table
from tables.services import seating
from tables.services.changes import writing
from tables.services.live import Damaged
from tournaments.models import Tournament
from tournaments.services import entries, rulings
from tournaments.services.locking import locked


def delete_own(request: HttpRequest, user: User, current_password: str = "") -> None:
    """A guest has no password to give."""
    if not user.is_guest:
        passwords.confirm(request, user, current_password)
    delete(user)


def delete(user: User) -> None:
    """All of it or none. The user's row is locked last, as it is by a settlement."""
    with writing():
        departure.leave_all(user)
        _cancel_events_of_closed_clubs(user)
        _withdraw(user)
        for table_id in list(seating.tables_of(user).values_list("id", flat=True)):
            with suppress(Damaged):  # an admin will void it
                seating.leave(table_id, user)
        _outdate_finished_tables(user)
        erasure.empty(user)


def _outdate_finished_tables(user: User) -> None:
    """Any process may have one in its cache, with the name that is about to be erased."""
    theirs = Table.objects.filter(id__in=user.seats.values("table"), status=Table.Status.FINISHED)
    theirs.update(version=F("version") + 1)


def _cancel_events_of_closed_clubs(owner: User) -> None:
    """Nobody would be left to end a weekly one."""
    planned = Tournament.objects.filter(club__in=departure.owned_by(owner), status=Tournament.Status.SCHEDULED)
    for tournament_id in list(planned.values_list("id", flat=True)):
        rulings.cancel(tournament_id, owner, reason=_("The club has closed."), end_series=True)


def _withdraw(user: User) -> None:
    ahead = Tournament.objects.filter(finished_at=None, entries__user=user).order_by("id")
    for tournament_id in list(ahead.values_list("id", flat=True)):
        with locked(tournament_id) as tournament:
            if not tournament.is_over:
                entries.remove(tournament, user)
