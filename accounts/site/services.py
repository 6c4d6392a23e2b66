"""Changing the site's settings, and writing the audit log."""

from typing import Any, Final

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import Model
from django_stubs_ext import StrOrPromise

from accounts.common import json
from accounts.common.transactions import write_transaction
from accounts.site import selectors
from accounts.site.models import AuditEntry, SiteSettings

# The translated label of each action in the audit log. A module that logs an action adds its label here.
ACTION_LABELS: Final[dict[str, StrOrPromise]] = {}


def write_audit_log(
    actor: AbstractBaseUser | None, action: str, target: Model | None, /, **details: object
) -> AuditEntry:
    """Records an action. Call it in the transaction that makes the change. `actor` is None for the command line.

    Everyone who may read the log sees `details`, so never put cards, seeds or secrets there.
    """
    return AuditEntry.objects.create(
        actor_id=actor.pk if actor else None,
        action=action,
        target_type=target._meta.label_lower if target else "",
        target_id=str(target.pk) if target else "",
        details=json.plain(details),
    )


def change_settings(by: AbstractBaseUser | None, **values: Any) -> None:
    """This process sees the change at once. Other processes see it within `DIZHU_SETTINGS_MAX_AGE` seconds."""
    with write_transaction():
        row, _new = SiteSettings.objects.select_for_update().update_or_create(pk=1, defaults=values)
        write_audit_log(by, "change_settings", row, **values)
        transaction.on_commit(lambda: selectors.cache_settings(row))
