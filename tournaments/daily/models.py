"""A day of one game, and each person's try at it."""

from datetime import date, datetime, time, timedelta
from typing import Final

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from tables.models import Table

DEALS: Final = 6
SEAT: Final = 0  # the player's


def day_url(game: str, day: date) -> str:
    return reverse("daily:day", args=[day], query={"game": game})


def end_of(day: date) -> datetime:
    """Midnight, in the site's time zone."""
    return datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone())


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


class Day(models.Model):
    """It is created when somebody first looks at it, so a site that nobody visits does no work."""

    date = models.DateField()
    game = models.CharField(max_length=32)
    # Every table of the day copies this one's rules and its plan, which has the secret seeds.
    par_table = models.OneToOneField(Table, models.PROTECT, related_name="+")
    par = models.IntegerField(null=True)  # null until that table has finished
    closed = models.BooleanField(default=False)  # nobody can play for a score any more, and the hands are released

    class Meta:
        verbose_name = pgettext_lazy("admin section", "Daily")
        verbose_name_plural = pgettext_lazy("admin section", "Dailies")
        constraints = [models.UniqueConstraint(fields=["game", "date"], name="one_daily_a_day")]
        indexes = [models.Index(fields=["date"], condition=Q(closed=False), name="dailies_open")]

    def __str__(self) -> str:
        return f"{self.game} {self.date}"

    def get_absolute_url(self) -> str:
        return day_url(self.game, self.date)


class Try(models.Model):
    day = models.ForeignKey(Day, models.CASCADE, related_name="tries", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    table = models.OneToOneField(Table, models.PROTECT, related_name="+")
    # Null until the last hand is settled. Otherwise it would pay to stop while ahead.
    score = models.IntegerField(null=True)
    scouted = models.BooleanField(default=False)  # the player saw these deals first as a guest, so it is not ranked

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_try_a_day")]
        indexes = [models.Index(fields=["day", "-score", "id"], name="daily_standings")]

    def __str__(self) -> str:
        return f"user {self.user_id} on day {self.day_id}"
