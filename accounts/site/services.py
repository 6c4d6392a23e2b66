"""Changing the site's settings, and writing the audit log."""

from typing import Any, Final

from django.db import transaction
from django.db.models import Model
from django_stubs_ext import StrOrPromise

from accounts.common import json
from accounts.common.transactions import writing
from accounts.models import User
from accounts.site import selectors
from accounts.site.models import AuditEntry, SiteSettings

# What the log calls each action, in the reader's language. Whoever records one adds its name here.
NAMES: Final[dict[str, StrOrPromise]] = {}


def write_audit_log(actor: User | None, action: str, target: Model | None, /, **details: object) -> AuditEntry:
    """Call it in the transaction that makes the change. No actor means the server's own command line.

    All staff who may read the log see `details`, so they hold no card, seed or secret.
    """
    return AuditEntry.objects.create(
        actor=actor,
        action=action,
        target_type=target._meta.label_lower if target else "",
        target_id=str(target.pk) if target else "",
        details=json.plain(details),
    )


def change_settings(by: User | None, **values: Any) -> None:
    """This process follows at once, and every other within `DIZHU_SETTINGS_MAX_AGE`."""
    with writing():
        row, _new = SiteSettings.objects.select_for_update().update_or_create(pk=1, defaults=values)
        write_audit_log(by, "change_settings", row, **values)
        transaction.on_commit(lambda: selectors.cache_settings(row))
