from collections.abc import Iterable
from datetime import date, timedelta
from typing import Final

from django.conf import settings
from django.db import models

KEPT: Final = timedelta(days=90)  # for rows that name nobody
WEEK: Final = 7


class FirstWeek(models.Model):
    """The day on which a person first came, and on which of the next seven days they came again."""

    # Null once the account is gone. The row still counts, or the days that lost most people would look the best.
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    first_day = models.DateField(null=True)  # null if they came before the site began to count
    days = models.PositiveSmallIntegerField(default=0)  # bit n is set if they came n days after `first_day`

    class Meta:
        indexes = [models.Index(fields=["first_day", "days"], name="first_weeks_by_day")]

    def __str__(self) -> str:
        return f"user {self.user_id} from {self.first_day}"

    @property
    def visits(self) -> list[date]:
        if self.first_day is None:
            return []
        return [self.first_day + timedelta(days=n) for n in range(WEEK + 1) if self.days >> n & 1]

    def add_visits(self, days: Iterable[date]) -> bool:
        """Returns whether that changed anything. A day before the first becomes the first."""
        if self.first_day is None:
            return False
        before, visits = (self.first_day, self.days), {*self.visits, *days}
        self.first_day = first = min(visits)
        self.days = sum(1 << n for day in visits if (n := (day - first).days) <= WEEK)
        return (self.first_day, self.days) != before


class ApiDay(models.Model):
    """One day's API requests, by client. It names nobody."""

    day = models.DateField(unique=True)
    requests = models.JSONField(default=dict)  # by the client's name
    errors = models.JSONField(default=dict)  # how many of those were answered with a status of 400 or more

    def __str__(self) -> str:
        return self.day.isoformat()
