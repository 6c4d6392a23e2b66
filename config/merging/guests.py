"""A guest who logs in to an account brings along all that they have, sanctions too.

The exception is a table or a tournament in which both have played. There the guest's row keeps its seat and scores.
"""

from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel, Model, Q, QuerySet
from django.dispatch import receiver

from accounts.clubs.models import RosterEntry
from accounts.common.transactions import writing
from accounts.models import Sanction, User
from accounts.sanctions.selectors import lock_active
from accounts.selectors import lock_account
from accounts.services import passwords
from accounts.signals import account_erasing, guest_logging_in
from config.me import deletion
from config.merging.entries import settle_entries
from config.merging.seats import move_seats, shared_tables
from tables.coach.models import Review
from tables.models import LedgerEntry, Seat
from tables.ratings.models import Posting, Result, Standing
from tables.ratings.services.results import adjust_totals, locked_cursor
from tournaments.models import Entry, Notice, Placement, RoundTable


@receiver(guest_logging_in)
def merge(guest: User, account: User, **_: Any) -> None:
    """All of it or none."""
    with writing():
        guest = lock_account(guest.pk)
        lock_active(account)
        if not _may_merge(guest, account):
            return
        passwords.end_logins(guest)
        events = settle_entries(guest, account)
        event_tables = RoundTable.objects.filter(round__tournament__in=events).values_list("table", flat=True)
        tables = {*shared_tables(guest, account), *event_tables}
        move_seats(guest, account, staying=tables)
        _move_statistics(guest, account, staying=tables)
        # A rename goes on locking the name, which is now the account's.
        guest.sanctions.in_force().filter(kind=Sanction.Kind.RENAME).update(given_name=account.display_name)
        _move_other_rows(guest, account, _staying_rows(tables, events))
        account.club_applications.filter(club__memberships__user=account).delete()
        User.objects.filter(pk=guest.pk).update(is_active=False, merged_into=account)


@receiver(account_erasing)
def _erase_merged_guests(user: User, **_: Any) -> None:
    for guest in user.merged_guests.all():
        deletion.delete(guest)


def _may_merge(guest: User, account: User) -> bool:
    if not (guest.is_guest and guest.is_active):  # another request came first
        return False
    if account.is_bot:  # it would pass a person's hands off as a bot's
        return False
    if guest.code_issuer_id == account.pk:  # an organiser who tried somebody's slip
        return False
    # Two names on one roster are two people who share a phone. The organiser can print the guest another slip.
    return not RosterEntry.objects.filter(user=guest, club__roster__user=account).exists()


def _move_statistics(guest: User, account: User, *, staying: set[str]) -> None:
    with locked_cursor():
        results = Result.objects.filter(user=guest).exclude(counted__hand__table__in=staying)
        moved = list(results.filter(counted__voided=False))
        adjust_totals(added=(), removed=moved)
        for result in moved:
            result.user_id = account.pk
        adjust_totals(added=moved, removed=())
        results.update(user=account)
        Standing.objects.filter(user=guest, tallies={}).delete()
        # Posted afresh, so that a worker who has already read these hands as the guest's starts again.
        for posting in list(Posting.objects.filter(hand__in=guest.entries.values("hand")).order_by("pk")):
            posting.delete()
            posting.save()


def _staying_rows(tables: set[str], events: set[str]) -> dict[type[Model], Q]:
    return {
        Standing: Q(pk__isnull=False),
        Seat: Q(table__in=tables),
        LedgerEntry: Q(hand__table__in=tables),
        Review: Q(hand__table__in=tables),
        Result: Q(counted__hand__table__in=tables),
        Entry: Q(tournament__in=events),
        Notice: Q(tournament__in=events),
        Placement: Q(round__tournament__in=events),
    }


def _move_other_rows(guest: User, account: User, staying: dict[type[Model], Q]) -> None:
    """Every row that names the guest, in whichever model."""
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            model: Any = relation.related_model
            field = relation.field.name
            rows = model._base_manager.filter(**{field: guest}).exclude(staying.get(model, Q()))
            if not _try_update(rows, {field: account}):
                for key in list(rows.values_list("pk", flat=True)):
                    if not _try_update(rows.filter(pk=key), {field: account}):
                        rows.filter(pk=key).delete()


def _try_update(rows: QuerySet[Any], values: dict[str, User]) -> bool:
    """False if the account has such a row already, as with a club that both have joined."""
    try:
        with transaction.atomic():
            rows.update(**values)
    except IntegrityError:
        return False
    return True
