"""Hands and sign-ups for each of the last days, in the site's zone."""

from datetime import date, datetime, time, timedelta
from typing import Final, NamedTuple

from django.core.cache import cache
from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import User
from tables.models import Hand

_DAYS: Final = 30
_COMMITTED_WITHIN: Final = timedelta(minutes=1)
_RECOUNT_AFTER_SECONDS: Final = 24 * 3600


class _Span(NamedTuple):
    start: datetime
    end: datetime

    @property
    def key(self) -> str:
        return f"hands:{self.start.isoformat()}"


def hands() -> dict[date, int]:
    """Oldest first. Each day keeps a tally and how far it has counted, so that a hand is looked at only while new."""
    spans, firm = _spans(), timezone.now() - _COMMITTED_WITHIN
    tallies = cache.get_many([span.key for span in spans.values()])
    counts = {}
    for day, span in spans.items():
        until, count = tallies.get(span.key, (span.start, 0))
        if until < (further := min(span.end, firm)):
            until, count = further, count + _hands_between(until, further)
            cache.set(span.key, (until, count), _RECOUNT_AFTER_SECONDS)
        counts[day] = count + (_hands_between(until, span.end) if until < span.end else 0)
    return counts


def sign_ups() -> dict[date, int]:
    """Oldest first. Never tallied: a guest who signs up today counts on the day of their first visit."""
    spans = _spans()
    members = User.objects.filter(date_joined__gte=spans[min(spans)].start, is_guest=False, is_bot=False)
    counts = members.aggregate(
        **{
            f"on_{day:%Y%m%d}": Count("pk", filter=Q(date_joined__gte=span.start, date_joined__lt=span.end))
            for day, span in spans.items()
        }
    )
    return dict(zip(spans, counts.values(), strict=True))


def _hands_between(start: datetime, end: datetime) -> int:
    return Hand.objects.filter(counts=True, ended_at__gte=start, ended_at__lt=end).count()


def _spans() -> dict[date, _Span]:
    zone = timezone.get_default_timezone()
    today = timezone.localdate(timezone=zone)
    return {
        day: _Span(datetime.combine(day, time(), zone), datetime.combine(day + timedelta(days=1), time(), zone))
        for day in (today - timedelta(days=ago) for ago in reversed(range(_DAYS)))
    }
