from collections import Counter
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from config.usage.models import KEPT, WEEK, ApiDay, FirstWeek


class Cohort(NamedTuple):
    """The people who first came on one day, and how many of them came again. None until that day begins."""

    people: int
    next_day: int | None
    after_a_week: int | None


class ClientUse(NamedTuple):
    name: str
    today: int
    requests: int  # in all the days
    errors: int


def cohorts(days: Collection[date]) -> dict[date, Cohort]:
    """The last of the days is today."""
    counts = Counter[tuple[date | None, int]]()  # by the first day, and the number of days after it
    groups = FirstWeek.objects.filter(first_day__gte=min(days)).values_list("first_day", "days")
    for first_day, bits, people in groups.annotate(people=Count("*")):
        for later in (0, 1, WEEK):
            counts[first_day, later] += people * (bits >> later & 1)

    def came(day: date, later: int) -> int | None:
        return counts[day, later] if (max(days) - day).days >= later else None

    return {day: Cohort(counts[day, 0], came(day, 1), came(day, WEEK)) for day in days}


def api_use(days: Collection[date]) -> list[ClientUse]:
    """The busiest client first. The last of the days is today."""
    rows = {row.day: row for row in ApiDay.objects.filter(day__in=days)}
    requests = sum((Counter(row.requests) for row in rows.values()), Counter[str]())
    errors = sum((Counter(row.errors) for row in rows.values()), Counter[str]())
    today = rows.get(max(days), ApiDay()).requests
    return [ClientUse(name, today.get(name, 0), count, errors[name]) for name, count in requests.most_common()]


def old_first_weeks() -> QuerySet[FirstWeek]:
    """An account keeps its row, which is how we know that it is not new."""
    return FirstWeek.objects.filter(Q(first_day=None) | Q(first_day__lt=timezone.localdate() - KEPT), user=None)


def old_api_days() -> QuerySet[ApiDay]:
    return ApiDay.objects.filter(day__lt=timezone.localdate() - KEPT)
