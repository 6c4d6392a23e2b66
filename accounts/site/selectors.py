"""Reading the site's settings. Each process caches them for `DIZHU_SETTINGS_MAX_AGE` seconds."""

import time
from contextlib import suppress
from dataclasses import dataclass, field

from django.conf import settings
from django.core.exceptions import SynchronousOnlyOperation
from django.db import Error as DatabaseFailure
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, Forbidden
from accounts.site.models import SiteSettings


@dataclass
class _Cache:
    row: SiteSettings = field(default_factory=lambda: SiteSettings(pk=1))
    read_at: float = 0


_cache = _Cache()


def current_settings() -> SiteSettings:
    """The cached row. Never modify it: threads share it. In async code, or if the database fails, it may be stale."""
    if abs(time.time() - _cache.read_at) > settings.DIZHU_SETTINGS_MAX_AGE:
        with suppress(SynchronousOnlyOperation, DatabaseFailure):
            cache_settings(stored_settings())
    return _cache.row


def stored_settings() -> SiteSettings:
    """Reads the row from the database, without the cache."""
    return SiteSettings.objects.first() or SiteSettings(pk=1)


def cache_settings(row: SiteSettings) -> None:
    _cache.row, _cache.read_at = row, time.time()


def settings_for_templates(request: HttpRequest) -> dict[str, object]:
    """A template context processor."""
    return {"site_settings": current_settings()}


def require_guests_allowed() -> None:
    if not current_settings().guests_allowed:
        raise Forbidden("guests_not_allowed", _("This site needs an account to play. Please log in first."))


def require_no_maintenance() -> None:
    if current_settings().maintenance:
        raise Conflict("maintenance", _("The site is under maintenance, so no new game can start. Please try later."))
