from contextlib import suppress
from typing import Any

from django.db.models import Q
from django.db.models.signals import pre_save
from django.dispatch import receiver

from accounts.common.errors import Refused
from accounts.models import User
from accounts.sanctions.selectors import end_served, require_given_name
from accounts.signals import account_barred, account_erasing, account_exporting
from tables.matching.services import tickets
from tables.moderation import tasks
from tables.moderation.models import Finding, QuotedLine, Report
from tables.services import seating
from tables.signals import swept


@receiver(account_barred)
def _take_out_of_play(user: User, **_: Any) -> None:
    """The ticket goes first, in case it has just led to a seat."""
    tickets.cancel(user)
    for table_id in list(seating.tables_of(user).values_list("id", flat=True)):
        with suppress(Refused):  # a damaged table must not keep them at the others
            seating.leave(table_id, user)


@receiver(pre_save, sender=User)
def _keep_given_name(instance: User, update_fields: frozenset[str] | None, **_: Any) -> None:
    """Here, so that it holds for every way of choosing a name."""
    if instance.pk and not instance.erased_at and (update_fields is None or "display_name" in update_fields):
        require_given_name(instance)


@receiver(swept)
def _do_what_is_due(**_: Any) -> None:
    end_served()
    tasks.queue_scan_if_due()


@receiver(account_exporting)
def _export_moderation(user: User, **_: Any) -> dict[str, Any]:
    """Not who has reported them, nor who judged."""
    sanctions = user.sanctions.order_by("pk")
    sent = Report.objects.filter(reporter=user).order_by("pk")
    return {
        "sanctions": list(sanctions.values("kind", "reason", "former_name", "imposed_at", "until", "ended_at")),
        "reports": list(sent.values("table", "subject", "reason", "comment", "status", "created_at")),
    }


@receiver(account_erasing)
def _erase_moderation(user: User, **_: Any) -> None:
    """A report that they sent stays, without their name or words. Those about them wait for `reports.forget`."""
    Report.objects.filter(reporter=user).update(reporter=None, comment="")
    QuotedLine.objects.filter(author=user).exclude(report__subject=user).delete()
    Finding.objects.filter(Q(first=user) | Q(second=user)).delete()
