from datetime import datetime, timedelta
from typing import Final

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from tables.models import Table

LAPSE: Final = timedelta(seconds=30)  # a ticket expires if its user does not poll for this long

WAIT_BANDS: Final = (0, 2, 5, 10, 20, 40, 80, 160, 320)  # the seconds at which each band of `WaitTally` begins
WAITS_KEPT: Final = timedelta(days=90)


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
    # The game against bots that the user plays meanwhile. It is closed when they are matched.
    practice = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+", db_index=False)

    class Meta:
        indexes = [models.Index(fields=["game", "variant"], condition=Q(table=None), name="matching_waiting")]

    def __str__(self) -> str:
        return f"user {self.user_id} for {self.game} {self.variant}"


class WaitTally(models.Model):
    """How many searches in one queue ended in one hour, in one way, after about the same wait. It names nobody."""

    class Outcome(models.TextChoices):
        PEOPLE = "people"
        BOTS = "bots"  # left the queue for a table of bots
        LEFT = "left"  # cancelled, went away, or joined another queue

    hour = models.DateTimeField()
    game = models.CharField(max_length=32)
    variant = models.CharField(max_length=32)
    outcome = models.CharField(max_length=8, choices=Outcome)
    band = models.PositiveSmallIntegerField()  # one of `WAIT_BANDS`
    searches = models.PositiveIntegerField()
    seconds = models.FloatField()  # the sum of their waits

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hour", "game", "variant", "outcome", "band"], name="one_tally_per_band")
        ]

    def __str__(self) -> str:
        return f"{self.searches} searches for {self.game} {self.variant}"
