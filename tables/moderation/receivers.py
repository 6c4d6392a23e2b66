"""Enforces sanctions at the tables, and does moderation's part in exporting and deleting an account."""

from contextlib import suppress
from typing import Any

from django.db.models import Q
from django.db.models.signals import pre_save
from django.dispatch import receiver

from accounts.common.errors import Refused
from accounts.models import User
from accounts.sanctions.selectors import require_given_name
from accounts.signals import AccountStillNeeded, account_barred, account_erasing, account_exporting, account_forgetting
from tables.matching.services import tickets
from tables.moderation import selectors, services
from tables.moderation.models import Finding, QuotedLine, Report
from tables.selectors import unfinished_table_ids
from tables.services import seating


@receiver(account_barred)
def _take_out_of_play(user: User, **_: Any) -> None:
    """Cancels the quick match ticket first, because it may be turning into a seat right now."""
    tickets.cancel(user)
    for table_id in unfinished_table_ids(user):
        with suppress(Refused):  # if one table is damaged, they must still leave the others
            seating.leave(table_id, user)


@receiver(pre_save, sender=User)
def _keep_given_name(instance: User, update_fields: frozenset[str] | None, **_: Any) -> None:
    """This is a receiver so that the rule applies to every way of changing a display name."""
    if instance.pk and not instance.erased_at and (update_fields is None or "display_name" in update_fields):
        require_given_name(instance)


@receiver(account_exporting)
def _export_moderation(user: User, **_: Any) -> dict[str, Any]:
    """Leaves out who has reported the user, and which moderator decided."""
    sanctions = user.sanctions.order_by("pk")
    sent = Report.objects.filter(reporter=user).order_by("pk")
    return {
        "sanctions": list(sanctions.values("kind", "reason", "former_name", "imposed_at", "until", "ended_at")),
        "reports": list(sent.values("table", "subject", "reason", "comment", "status", "created_at")),
    }


@receiver(account_erasing)
def _erase_moderation(user: User, **_: Any) -> None:
    """Reports that the user sent stay, without their name or comment. Reports about them stay for now."""
    Report.objects.filter(reporter=user).update(reporter=None, comment="")
    QuotedLine.objects.filter(author=user).exclude(report__subject=user).delete()
    Finding.objects.filter(Q(first=user) | Q(second=user)).delete()


@receiver(account_forgetting)
def _forget_unless_accused(user: User, **_: Any) -> None:
    """Deleting an account and signing up again with its username must not end a sanction or a report."""
    if selectors.has_open_case(user):
        raise AccountStillNeeded
    services.delete_case_history(user)
