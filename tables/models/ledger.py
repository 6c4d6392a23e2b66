from django.conf import settings
from django.db import models
from django.utils import timezone

from tables.models.hand import Hand


class LedgerEntry(models.Model):
    """Points won or lost by one seat. A hand's entries sum to zero, and are corrected only by further entries."""

    class Kind(models.TextChoices):
        SCORE = "score"
        REVERSAL = "reversal"

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="entries", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="entries")  # null: a bot
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.SCORE)
    amount = models.BigIntegerField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "ledger entries"
        constraints = [
            models.UniqueConstraint(fields=["hand", "seat", "kind"], name="a_hand_settles_once"),
        ]

    def __str__(self) -> str:
        return f"hand {self.hand_id} seat {self.seat}: {self.amount:+}"
