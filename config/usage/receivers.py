"""What happens to a person's first week when their account is exported, merged, deleted or made a bot's."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import (
    GuestMerge,
    MergeStep,
    account_becoming_bot,
    account_erasing,
    account_exporting,
    guest_merging,
)
from config.usage import services
from config.usage.models import FirstWeek


@receiver(account_exporting)
def _export_first_week(user: User, **_: Any) -> dict[str, Any]:
    week = FirstWeek.objects.filter(user=user).first()
    return {"first_week_visits": week.visits if week else []}


@receiver(guest_merging, sender=MergeStep.RESULTS)
def _count_as_one_person(merge: GuestMerge, **_: Any) -> None:
    services.merge_first_weeks(merge.guest, merge.account)


@receiver(account_erasing)
def _keep_without_a_name(user: User, **_: Any) -> None:
    FirstWeek.objects.filter(user=user).update(user=None)


@receiver(account_becoming_bot)
def _count_no_bot(user: User, **_: Any) -> None:
    FirstWeek.objects.filter(user=user).delete()
