"""The record of what staff have done."""

from typing import Final

from django.db.models import Model
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.site import json
from accounts.site.models import AuditEntry

# What the log calls each action, in the reader's language. Whoever records one adds its name here.
NAMES: Final[dict[str, StrOrPromise]] = {}


def record(actor: User | None, action: str, target: Model | None, /, **details: object) -> AuditEntry:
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
