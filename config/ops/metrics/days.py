"""The days that the dashboard shows, in the site's time zone."""

from datetime import date, datetime, time, timedelta
from typing import Final, NamedTuple

from django.utils import timezone

DAYS: Final = 30


class Span(NamedTuple):
    start: datetime
    end: datetime


def last_days() -> dict[date, Span]:
    """Each day's start and end, oldest first. The last is today."""
    zone = timezone.get_default_timezone()
    today = timezone.localdate(timezone=zone)
    return {
        day: Span(datetime.combine(day, time(), zone), datetime.combine(day + timedelta(days=1), time(), zone))
        for day in (today - timedelta(days=ago) for ago in reversed(range(DAYS)))
    }
