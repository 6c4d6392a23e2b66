"""Bearer tokens for the API, one for each log-in on a device."""

from datetime import datetime
from typing import Final, NamedTuple

from django.contrib.auth.models import update_last_login
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from knox.models import AuthToken
from knox.settings import knox_settings

from accounts.common import text
from accounts.common.errors import Missing
from accounts.models import MAX_DEVICE_NAME, Device, User
from accounts.sanctions.services import lock_active

_ID_LENGTH: Final = 16


class Summary(NamedTuple):
    """A token as its owner's list of devices shows it. The token itself cannot be rebuilt from this."""

    id: str
    device_name: str
    created_at: datetime
    last_used_at: datetime


def issue(user: User, device_name: str = "") -> str:
    """Returns a new token. Only its digest is stored, so it cannot be shown again."""
    name = text.printable_line(device_name)[:MAX_DEVICE_NAME]
    with transaction.atomic():
        lock_active(user)
        stored, token = AuthToken.objects.create(user)
        Device.objects.create(token=stored, name=name)
        update_last_login(User, user)
    return str(token)


def held_by(user: User) -> QuerySet[AuthToken]:
    """The user's unexpired tokens, newest first."""
    unexpired: QuerySet[AuthToken] = AuthToken.objects.filter(user=user).exclude(expiry__lt=timezone.now())
    return unexpired.select_related("device").order_by("-created")


def summary(token: AuthToken) -> Summary:
    # Each use extends the expiry to a full TOKEN_TTL, so the expiry tells us when it was last used.
    last_use = max(token.created, token.expiry - knox_settings.TOKEN_TTL) if token.expiry else token.created
    name = token.device.name if hasattr(token, "device") else ""
    return Summary(token.digest[:_ID_LENGTH], name, token.created, last_use)


def revoke(user: User, token_id: str) -> None:
    matches = [token for token in held_by(user) if summary(token).id == token_id]
    if not matches:
        raise Missing("no_such_token", _("That device is not logged in."))
    matches[0].delete()


def revoke_all(user: User, *, keeping: AuthToken | None = None) -> None:
    AuthToken.objects.filter(user=user).exclude(pk=keeping.pk if keeping else "").delete()
