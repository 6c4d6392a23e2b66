"""One-time links that create the first admin. A new site has no default password: the server prints such a link."""

import hashlib
import secrets
from datetime import timedelta
from typing import Final

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.common.errors import Missing
from accounts.models import User
from accounts.services import members
from accounts.site.models import SetupLink
from accounts.site.services import ACTION_LABELS, write_audit_log

LIFETIME: Final = timedelta(hours=24)

ACTION_LABELS.update(create_first_admin=gettext_lazy("Create the first admin"))


def is_needed() -> bool:
    return not User.objects.filter(is_superuser=True, is_staff=True, is_active=True).exists()


def new_link() -> str:
    """Returns the link's path. Earlier links stay valid, because each web process prints its own."""
    secret = secrets.token_urlsafe(24)
    SetupLink.objects.filter(expires_at__lte=timezone.now()).delete()
    SetupLink.objects.create(digest=_digest(secret), expires_at=timezone.now() + LIFETIME)
    return reverse("admin:setup", args=[secret])


def require_valid(secret: str) -> None:
    if not (SetupLink.objects.filter(digest=_digest(secret), expires_at__gt=timezone.now()).exists() and is_needed()):
        raise Missing("no_such_link", _("This link has been used, or has expired."))


@transaction.atomic
def redeem(request: HttpRequest, secret: str, username: str, password: str, display_name: str = "") -> tuple[User, str]:
    """Creates the admin and deletes every link. Returns the admin and their recovery code."""
    list(SetupLink.objects.select_for_update().order_by("pk"))  # a second request waits here, then finds no link
    require_valid(secret)
    user, code = members.create_member(request, username, password, display_name)
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    SetupLink.objects.all().delete()
    write_audit_log(user, "create_first_admin", user)
    return user, code


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
