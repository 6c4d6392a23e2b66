"""The steps by which an account's row is erased. `config.me.deletion` runs them, and gives up clubs and seats."""

import secrets
from typing import Final

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import passwords
from accounts.signals import account_erasing

_PREFIX: Final = "deleted:"  # no member's name may hold a colon

NOT_YET_EMPTIED: Final = Q(erased_at__isnull=False) & ~Q(username__startswith=_PREFIX)
FORGOTTEN: Final = Q(erased_at__isnull=False, username_key=F("username"))


def close(user: User) -> None:
    """Once this commits, `lock_active` refuses the account, so it gains nothing new."""
    user.is_active = user.is_staff = user.is_superuser = user.is_moderator = False
    user.erased_at = timezone.now()
    user.save(update_fields=["is_active", "is_staff", "is_superuser", "is_moderator", "erased_at"])


@transaction.atomic
def empty(user: User) -> None:
    """The row stays, so that others' hands and standings stay whole."""
    if not user.erased_at:
        close(user)
    account_erasing.send(User, user=user)
    passwords.end_logins(user)
    user.groups.clear()
    user.user_permissions.clear()
    with translation.override(settings.LANGUAGE_CODE):
        user.display_name = _("Deleted account")
    user.set_unusable_password()
    user.recovery_digest, user.last_login = "", None
    user.save(update_fields=["display_name", "password", "recovery_digest", "last_login"])
    # Not by `save`, which would also replace `username_key`. That key keeps the old name taken.
    User.objects.filter(pk=user.pk).update(username=_PREFIX + secrets.token_hex(8))


def free_username(user: User) -> None:
    User.objects.filter(pk=user.pk).update(username_key=F("username"))


def is_forgotten(user: User) -> bool:
    """Deleted, and with no username kept for a sanction or a report."""
    return user.erased_at is not None and user.username_key == user.username
