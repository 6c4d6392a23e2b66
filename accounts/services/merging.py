"""Merging a guest into the account that they log in to.

The account gets everything that the guest has, including sanctions. The exception is a table or a tournament in which
both have played: there the guest's row keeps its own seat and scores.
"""

from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel, Q, QuerySet

from accounts.common.transactions import write_transaction
from accounts.models import Sanction, User
from accounts.sanctions.services import lock_active
from accounts.selectors import lock_account
from accounts.services import members, passwords
from accounts.signals import DeletionStep, GuestMerge, MergeStep, guest_merging, merge_locking


def merge_guest(guest: User, account: User, *, merge_slip_account: bool = False) -> None:
    """Does the whole merge in one transaction, or nothing if the two should stay apart.

    A guest from a club's roster is a known person, and somebody else may be logging in on their phone. So that guest is
    merged only if the person asks for it with `merge_slip_account`.
    """
    with write_transaction():
        for earlier_step in DeletionStep:
            merge_locking.send(earlier_step, guest=guest, account=account)
        guest = lock_account(guest.pk)
        lock_active(account)
        if not _may_merge(guest, account, merge_slip_account):
            return
        passwords.end_logins(guest)
        if guest.chosen_avatar and not account.chosen_avatar:
            members.choose_avatar(account, guest.chosen_avatar)
        merge = GuestMerge(guest, account)
        for step in MergeStep:
            guest_merging.send(step, merge=merge)
        # A rename sanction moves to the account, where it locks the name that the account already has.
        guest.sanctions.in_force().filter(kind=Sanction.Kind.RENAME).update(given_name=account.display_name)
        _move_rows(merge)
        User.objects.filter(pk=guest.pk).update(is_active=False, merged_into=account)


def _may_merge(guest: User, account: User, merge_slip_account: bool) -> bool:
    if not (guest.is_guest and guest.is_active):  # a concurrent request has signed them up or merged them
        return False
    if account.is_bot:  # a person's hands must not be recorded as a bot's
        return False
    if guest.code_issuer_id == account.pk:  # an organiser has tried out somebody's slip
        return False
    if guest.roster_club_id:  # two entries on the same roster are always two people
        return merge_slip_account and guest.roster_club_id != account.roster_club_id
    return True


def _move_rows(merge: GuestMerge) -> None:
    """Points every foreign key in every model at the account. A row that would become a duplicate is deleted."""
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            model: Any = relation.related_model
            field = relation.field.name
            rows = model._base_manager.filter(**{field: merge.guest}).exclude(merge.kept_rows.get(model, Q()))
            if not _try_update(rows, {field: merge.account}):
                for key in list(rows.values_list("pk", flat=True)):
                    if not _try_update(rows.filter(pk=key), {field: merge.account}):
                        rows.filter(pk=key).delete()


def _try_update(rows: QuerySet[Any], values: dict[str, User]) -> bool:
    """Returns False if a constraint forbids the update, as when both are members of the same club."""
    try:
        with transaction.atomic():
            rows.update(**values)
    except IntegrityError:
        return False
    return True
