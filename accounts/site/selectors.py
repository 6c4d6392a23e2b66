"""The settings that an admin changes while the site runs.

Each process keeps a copy, and reads the row again when asked for one older than `DIZHU_SETTINGS_MAX_AGE` seconds.
"""

import time
from contextlib import suppress
from dataclasses import dataclass, field

from django.conf import settings
from django.core.exceptions import SynchronousOnlyOperation
from django.db import Error as DatabaseFailure
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, Forbidden
from accounts.site.models import SiteSettings


@dataclass
class _Copy:
    row: SiteSettings = field(default_factory=lambda: SiteSettings(pk=1))
    read_at: float = 0


_copy = _Copy()


def current_settings() -> SiteSettings:
    """Shared between threads, so never modified. Where the database cannot be asked, the last copy serves."""
    if abs(time.time() - _copy.read_at) > settings.DIZHU_SETTINGS_MAX_AGE:
        with suppress(SynchronousOnlyOperation, DatabaseFailure):
            cache_settings(stored_settings())
    return _copy.row


def stored_settings() -> SiteSettings:
    return SiteSettings.objects.first() or SiteSettings(pk=1)


def cache_settings(row: SiteSettings) -> None:
    _copy.row, _copy.read_at = row, time.time()


def settings_for_templates(request: HttpRequest) -> dict[str, object]:
    return {"site_settings": SimpleLazyObject(current_settings)}


def require_guests_allowed() -> None:
    if not current_settings().guests_allowed:
        raise Forbidden("guests_not_allowed", _("This site needs an account to play. Please log in first."))


def require_no_maintenance() -> None:
    if current_settings().maintenance:
        raise Conflict("maintenance", _("The site is under maintenance, so no new game can start. Please try later."))
