"""Puzzles' part in exporting and deleting an account. A merge moves the rows by itself."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erasing, account_exporting
from tables.puzzles.models import Attempt


@receiver(account_exporting)
def _export_attempts(user: User, **_: Any) -> dict[str, Any]:
    attempts = Attempt.objects.filter(user=user).order_by("ended_at")
    return {"puzzles": list(attempts.values("puzzle", "puzzle_rating", "outcome", "ended_at"))}


@receiver(account_erasing)
def _erase_attempts(user: User, **_: Any) -> None:
    Attempt.objects.filter(user=user).delete()
