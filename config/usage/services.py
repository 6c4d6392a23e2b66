"""Stores what a process has counted. Any number of processes may do so at once."""

from collections import Counter
from collections.abc import Collection
from datetime import date
from typing import Final, NamedTuple

from accounts.common.transactions import write_transaction
from accounts.models import User
from config.usage import clients
from config.usage.models import ApiDay, FirstWeek

MAX_CLIENTS: Final = 50  # with a name of their own, in one day


class Visit(NamedTuple):
    user_id: int
    day: date


class ApiCounts(NamedTuple):
    requests: Counter[str]
    errors: Counter[str]


def add_visits(visits: Collection[Visit]) -> set[Visit]:
    """Returns the visits to add later: those of locked accounts, and a merged guest's, which are now their account's.

    The lock on a user keeps a merge or a deletion away. Waiting for it could deadlock with one.
    """
    users = User.objects.filter(pk__in={visit.user_id for visit in visits})
    existing = set(users.values_list("pk", flat=True))
    postponed, changed = set(), {}
    with write_transaction():
        locked = users.select_for_update(skip_locked=True, no_key=True).only("merged_into", "erased_at", "is_bot")
        by_id = {user.pk: user for user in locked}
        weeks = {week.user_id: week for week in FirstWeek.objects.filter(user__in=list(by_id))}
        for visit in visits:
            user = by_id.get(visit.user_id)
            if user is None:
                if visit.user_id in existing:
                    postponed.add(visit)
            elif user.merged_into_id:
                postponed.add(Visit(user.merged_into_id, visit.day))
            elif not (user.erased_at or user.is_bot):
                week = weeks.setdefault(user.pk, FirstWeek(user_id=user.pk, first_day=visit.day))
                if week.add_visits([visit.day]):
                    changed[user.pk] = FirstWeek(user_id=user.pk, first_day=week.first_day, days=week.days)
        FirstWeek.objects.bulk_create(
            changed.values(), update_conflicts=True, unique_fields=["user"], update_fields=["first_day", "days"]
        )
    return postponed


def merge_first_weeks(guest: User, account: User) -> None:
    """The two were one person, who first came on the earlier of their days."""
    own, guests = (FirstWeek.objects.filter(user=user).first() for user in (account, guest))
    if own and guests:
        own.add_visits(guests.visits)
        if guests.first_day is None:
            own.first_day, own.days = None, 0
        own.save()
        guests.delete()


def add_api_use(day: date, more: ApiCounts) -> None:
    """The busiest clients keep their names, so a flood of made-up names cannot push a real one out."""
    with write_transaction():
        row, _is_new = ApiDay.objects.select_for_update().get_or_create(day=day)
        requests, errors = Counter(row.requests) + more.requests, Counter(row.errors) + more.errors
        names = [name for name, _count in requests.most_common() if name not in (clients.SITE, clients.OTHERS)]
        for name in names[MAX_CLIENTS:]:
            requests[clients.OTHERS] += requests.pop(name)
            errors[clients.OTHERS] += errors.pop(name, 0)
        row.requests, row.errors = dict(requests), dict(errors)
        row.save()
