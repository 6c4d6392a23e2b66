"""Deleting an account."""

from contextlib import suppress

from django.db.models import F
from django.http import HttpRequest

from accounts.clubs.services import members
from accounts.common.transactions import writing
from accounts.models import User
from accounts.selectors import lock_account
from accounts.services import members as accounts_members
from accounts.services import passwords
from accounts.services.members import FORGOTTEN, NOT_YET_EMPTIED
from tables.live.table import Damaged
from tables.matching.services import tickets
from tables.models import Table
from tables.moderation.services import reports
from tables.services import seating
from tournaments.models import Tournament
from tournaments.services import entries


def delete_own(request: HttpRequest, user: User, current_password: str = "") -> None:
    """A guest has no password to give."""
    if not user.is_guest:
        passwords.confirm(request, user, current_password)
    delete(user)


def delete(user: User) -> None:
    """The account is closed first, so that none of its requests can add a seat or a club behind the clean-up."""
    with writing():
        user = lock_account(user.pk)
        if user.erased_at:
            return
        members.require_handed_over(user)
        accounts_members.close(user)
    _empty(user)
    _forget_unless_accused(user)


def finish_pending() -> None:
    """Completes deletions that a crash cut short, and forgets deleted accounts whose case has ended."""
    for user in list(User.objects.filter(NOT_YET_EMPTIED)):
        _empty(user)
    for user in list(User.objects.exclude(erased_at=None).exclude(FORGOTTEN)):
        _forget_unless_accused(user)


def _empty(user: User) -> None:
    """The user's row is locked last, as it is by a settlement."""
    with writing():
        tickets.cancel(user)  # first, in case it has just led to a seat
        members.leave_all(user)
        entries.withdraw_from_all(Tournament.objects.all(), user)
        for table_id in list(seating.tables_of(user).values_list("id", flat=True)):
            with suppress(Damaged):  # an admin will void it
                seating.leave(table_id, user)
        _outdate_finished_tables(user)
        accounts_members.erase(user)


def _forget_unless_accused(user: User) -> None:
    """Deleting an account and signing up again under its name must not end a sanction or a report."""
    with writing():
        lock_account(user.pk)
        if not reports.has_open_case(user):
            reports.forget(user)
            accounts_members.free_username(user)


def _outdate_finished_tables(user: User) -> None:
    """Any process may have one in its cache, with the name that is about to be erased."""
    theirs = Table.objects.filter(id__in=user.seats.values("table"), status=Table.Status.FINISHED)
    theirs.update(version=F("version") + 1)
