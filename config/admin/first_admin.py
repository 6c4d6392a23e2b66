"""A new site has no default password. Whoever can read the server's output gets a link that creates its first admin."""

import hashlib
import secrets
from datetime import timedelta
from typing import Final

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Missing
from accounts.models import User
from accounts.services import members
from accounts.site.models import SetupLink
from accounts.site.services import write_audit_log

LIFETIME: Final = timedelta(hours=24)


def is_needed() -> bool:
    return not User.objects.filter(is_superuser=True, is_staff=True, is_active=True).exists()


def new_link() -> str:
    """Its path. Earlier links stay good, since each of several processes prints its own."""
    secret = secrets.token_urlsafe(24)
    SetupLink.objects.filter(expires_at__lte=timezone.now()).delete()
    SetupLink.objects.create(digest=_digest(secret), expires_at=timezone.now() + LIFETIME)
    return reverse("admin:setup", args=[secret])


def require_valid(secret: str) -> None:
    if not (SetupLink.objects.filter(digest=_digest(secret), expires_at__gt=timezone.now()).exists() and is_needed()):
        raise Missing("no_such_link", _("This link has been used, or has expired."))


@transaction.atomic
def redeem(request: HttpRequest, secret: str, username: str, password: str, display_name: str = "") -> tuple[User, str]:
    """Returns the admin and their recovery code. Every link is spent."""
    list(SetupLink.objects.select_for_update().order_by("pk"))  # a rival waits here, and then finds none
    require_valid(secret)
    user, code = members.enrol(request, username, password, display_name)
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    SetupLink.objects.all().delete()
    write_audit_log(user, "create_first_admin", user)
    return user, code


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
