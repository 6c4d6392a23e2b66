"""Deleting an account.

The user's row is never removed, so that other people's hands and standings stay complete. A deletion has three
stages, each in its own transaction:

1. Close: the account can no longer log in or start anything.
2. Erase: it leaves its clubs, tournaments and tables, and its personal data is deleted.
3. Forget: its username is freed. This waits while the account is under a sanction or a report.
"""

import secrets
from contextlib import suppress
from typing import Final

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.common.transactions import write_transaction
from accounts.models import User
from accounts.selectors import FORGOTTEN, lock_account
from accounts.services import passwords
from accounts.signals import (
    AccountStillNeeded,
    DeletionStep,
    account_closing,
    account_erasing,
    account_forgetting,
    account_leaving,
)

_ERASED_PREFIX: Final = "deleted:"  # no member's username may contain a colon


def delete_own(request: HttpRequest, user: User, current_password: str = "") -> None:
    """Checks a member's password first. A guest has no password."""
    if not user.is_guest:
        passwords.confirm(request, user, current_password)
    delete(user)


def delete(user: User) -> None:
    """Runs all three stages. Closing commits first, so that no request can add a seat or a club during the rest."""
    with write_transaction():
        user = lock_account(user.pk)
        if user.erased_at:
            return
        account_closing.send(User, user=user)
        close(user)
    _leave_and_erase(user)
    _try_to_forget(user)


def finish_pending() -> None:
    """Completes deletions that a crash interrupted, or that were waiting for a sanction or a report to end."""
    closed = User.objects.exclude(erased_at=None)
    for user in list(closed.exclude(username__startswith=_ERASED_PREFIX)):
        _leave_and_erase(user)
    for user in list(closed.exclude(FORGOTTEN)):
        _try_to_forget(user)


def close(user: User) -> None:
    """Deactivates the account. Once this commits, `lock_active` refuses it."""
    user.is_active = user.is_staff = user.is_superuser = user.is_moderator = False
    user.erased_at = timezone.now()
    user.save(update_fields=["is_active", "is_staff", "is_superuser", "is_moderator", "erased_at"])


@transaction.atomic
def erase(user: User) -> None:
    """Deletes the user's personal data, and also deletes the guests that were merged into this account."""
    if not user.erased_at:
        close(user)
    for guest in user.merged_guests.all():
        delete(guest)
    account_erasing.send(User, user=user)
    passwords.end_logins(user)
    user.groups.clear()
    user.user_permissions.clear()
    with translation.override(settings.LANGUAGE_CODE):
        user.display_name = _("Deleted account")
    user.set_unusable_password()
    user.chosen_avatar, user.recovery_digest, user.last_login = "", "", None
    user.save(update_fields=["display_name", "chosen_avatar", "password", "recovery_digest", "last_login"])
    # `save` would also replace `username_key`, which must keep the old username taken until the last stage.
    User.objects.filter(pk=user.pk).update(username=_ERASED_PREFIX + secrets.token_hex(8))


def _leave_and_erase(user: User) -> None:
    """Locks the user's row last, after the tables. Settling a hand takes its locks in the same order."""
    with write_transaction():
        for step in DeletionStep:
            account_leaving.send(step, user=user)
        erase(user)


def _try_to_forget(user: User) -> None:
    """Frees the username, unless an app still needs it. `finish_pending` then tries again later."""
    with suppress(AccountStillNeeded), write_transaction():
        lock_account(user.pk)
        account_forgetting.send(User, user=user)
        User.objects.filter(pk=user.pk).update(username_key=F("username"))
