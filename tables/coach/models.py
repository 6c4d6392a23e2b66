from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from tables.models import Hand


class Review(models.Model):
    """The coach's review of one seat's play in one hand. The rows with status `queued` are the work queue."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        DONE = "done"
        FAILED = "failed"

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="reviews", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reviews")
    asked_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    due_at = models.DateTimeField(default=timezone.now)  # a worker claims the review by moving this later
    failures = models.PositiveSmallIntegerField(default=0)  # consecutive failures
    appraisals = models.JSONField(default=list)  # one for each of the seat's actions that is judged so far

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "seat"], name="one_review_per_seat")]
        indexes = [models.Index(fields=["due_at"], condition=Q(status="queued"), name="reviews_owed")]

    def __str__(self) -> str:
        return f"hand {self.hand_id} seat {self.seat}: {self.status}"
