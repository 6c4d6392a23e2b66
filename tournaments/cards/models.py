"""What the phones at a table have entered. The result that counts is `RoundTable.scores`."""

from django.db import models
from django.utils import timezone

from tournaments.models import RoundTable


class Report(models.Model):
    """One phone's account of a table's round. It names a seat and no account, because players need not log in."""

    table = models.ForeignKey(RoundTable, models.CASCADE, related_name="reports", db_index=False)
    phone = models.CharField(max_length=32)  # a hash that differs from table to table
    hands = models.JSONField(default=list)  # each has its `answers`, and its `scores` by seat
    # These two are null until it is handed in. Other scores make a new row, so an id always means the same scores.
    seat = models.PositiveSmallIntegerField(null=True)
    scores = models.JSONField(null=True)
    overruled = models.BooleanField(default=False)  # an organiser has seen it, and chosen other scores
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "phone"], name="one_report_per_phone")]

    def __str__(self) -> str:
        return f"{self.table}: {self.scores}"

    @property
    def totals(self) -> list[int]:
        """The sum of its hands, by seat."""
        return [sum(scores) for scores in zip(*(hand["scores"] for hand in self.hands), strict=True)]
