"""The coach's part in exporting, deleting and merging an account."""

from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import GuestMerge, MergeStep, account_erasing, account_exporting, guest_merging
from tables.coach.models import Review


@receiver(account_exporting)
def _export_reviews(user: User, **_: Any) -> dict[str, Any]:
    hand = {"table": F("hand__table"), "deal_number": F("hand__deal_number")}
    reviews = Review.objects.filter(user=user).order_by("pk")
    return {"reviews": list(reviews.values("seat", "asked_at", "status", "appraisals", **hand))}


@receiver(account_erasing)
def _erase_reviews(user: User, **_: Any) -> None:
    Review.objects.filter(user=user).delete()


@receiver(guest_merging, sender=MergeStep.RESULTS)
def _keep_reviews_with_their_seats(merge: GuestMerge, **_: Any) -> None:
    merge.kept_rows[Review] = Q(hand__table__in=merge.kept_tables)
