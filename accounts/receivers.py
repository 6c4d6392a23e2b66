"""However a token, a session or a password ends, what relied on it ends too."""

from typing import Any

from django.contrib.auth import SESSION_KEY, user_logged_in
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from knox.models import AuthToken

from accounts.models import User
from accounts.services import browsers, passwords
from accounts.services.sockets import review_sockets
from accounts.signals import account_erasing, account_exporting


@receiver(post_delete, sender=AuthToken)
def _token_ended(instance: AuthToken, **_: Any) -> None:
    review_sockets(instance.user_id)


@receiver(post_delete, sender=Session)
def _session_ended(instance: Session, **_: Any) -> None:
    if instance.expire_date > timezone.now() and (user_id := instance.get_decoded().get(SESSION_KEY)):
        review_sockets(int(user_id))


@receiver(post_save, sender=User)
def _account_changed(instance: User, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not created and (update_fields is None or update_fields & {"password", "is_active"}):
        review_sockets(instance.pk)


@receiver(post_save, sender=User)
def _password_set(instance: User, created: bool, **_: Any) -> None:
    """For `changepassword`, the shell, and whatever else calls `set_password` itself."""
    if not created and vars(instance).get("_password") is not None:  # as Django tells a change from a stronger hash
        passwords.end_logins(instance)


@receiver(user_logged_in)
def _list_browser(request: HttpRequest, **_: Any) -> None:
    browsers.note(request)


@receiver(account_exporting)
def _export_browsers(user: User, **_: Any) -> dict[str, Any]:
    return {"browsers": list(user.browsers.order_by("pk").values("user_agent", "last_used_at"))}


@receiver(account_erasing)
def _erase_browsers(user: User, **_: Any) -> None:
    browsers.end_all(user)
