"""However a token, a session or a password ends, the sockets that relied on it are looked at."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone
from knox.models import AuthToken

from accounts.models import User
from accounts.services.revocation import review_sockets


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
