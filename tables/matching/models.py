from datetime import datetime, timedelta
from typing import Final

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from tables.models import Table

LAPSE: Final = timedelta(seconds=30)  # a ticket expires if its user does not poll for this long


def lapse_time() -> datetime:
    return timezone.now() + LAPSE


class Ticket(models.Model):
    """A user's place in a quick-match queue. The matchmaker locks this row, then fills in `table`."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    game = models.CharField(max_length=32)
    variant = models.CharField(max_length=32)
    rating = models.FloatField()
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    present_until = models.DateTimeField(default=lapse_time)  # later, it keeps its place but is not matched
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+", db_index=False)

    class Meta:
        indexes = [models.Index(fields=["game", "variant"], condition=Q(table=None), name="matching_waiting")]

    def __str__(self) -> str:
        return f"user {self.user_id} for {self.game} {self.variant}"
