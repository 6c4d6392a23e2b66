"""Closes a user's sockets when their log-in ends, and keeps the list of their browsers."""

from typing import Any

from django.contrib.auth import SESSION_KEY, user_logged_in
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from knox.models import AuthToken

from accounts.api.serializers import UserSerializer
from accounts.models import User
from accounts.services import browsers, passwords, tokens
from accounts.services.sockets import recheck_sockets
from accounts.signals import account_exporting


@receiver(post_delete, sender=AuthToken)
def _close_sockets_of_token(instance: AuthToken, **_: Any) -> None:
    recheck_sockets(instance.user_id)


@receiver(post_delete, sender=Session)
def _close_sockets_of_session(instance: Session, **_: Any) -> None:
    if instance.expire_date > timezone.now() and (user_id := instance.get_decoded().get(SESSION_KEY)):
        recheck_sockets(int(user_id))


@receiver(post_save, sender=User)
def _close_sockets_of_user(instance: User, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not created and (update_fields is None or update_fields & {"password", "is_active"}):
        recheck_sockets(instance.pk)


@receiver(post_save, sender=User)
def _end_logins_after_set_password(instance: User, created: bool, **_: Any) -> None:
    """Covers Django's `changepassword` command and the shell. Our own code calls `passwords.replace` instead."""
    # Django sets `_password` when the password changes, but not when it only upgrades the hash.
    if not created and vars(instance).get("_password") is not None:
        passwords.end_logins(instance)


@receiver(user_logged_in)
def _record_browser(request: HttpRequest, **_: Any) -> None:
    browsers.record_use(request)


@receiver(account_exporting)
def _export_account(user: User, **_: Any) -> dict[str, Any]:
    return {
        "profile": {**UserSerializer(user).data, "joined_at": user.date_joined, "last_login_at": user.last_login},
        "devices": [tokens.summary(token)._asdict() for token in tokens.held_by(user)],
        "browsers": list(user.browsers.order_by("pk").values("user_agent", "last_used_at")),
    }
