"""Emptying an account. `config.me.deletion` is the whole of deleting one: it first gives up clubs and seats."""

import secrets

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import tokens
from accounts.signals import account_erasing


@transaction.atomic
def empty(user: User) -> None:
    """The row stays, so that others' hands and standings stay whole. The username is free again."""
    account_erasing.send(User, user=user)
    tokens.revoke_all(user)
    user.groups.clear()
    user.user_permissions.clear()
    user.username = f"deleted:{secrets.token_hex(8)}"  # no member's name may hold a colon
    with translation.override(settings.LANGUAGE_CODE):
        user.display_name = _("Deleted account")
    user.set_unusable_password()
    user.recovery_digest, user.last_login = "", None
    user.is_active = user.is_staff = user.is_superuser = False
    user.erased_at = timezone.now()
    user.save()
