from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erasing, account_exporting
from tables.coach.models import Review
from tables.coach.services.reviews import queue_if_due
from tables.signals import swept


@receiver(swept)
def _queue_reviews(**_: Any) -> None:
    queue_if_due()


@receiver(account_exporting)
def _export_reviews(user: User, **_: Any) -> dict[str, Any]:
    where = {"table": F("hand__table"), "deal_number": F("hand__deal_number")}
    reviews = Review.objects.filter(user=user).order_by("pk")
    return {"reviews": list(reviews.values("seat", "asked_at", "status", "appraisals", **where))}


@receiver(account_erasing)
def _erase_reviews(user: User, **_: Any) -> None:
    Review.objects.filter(user=user).delete()
