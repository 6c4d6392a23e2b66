"""Lines on a row's page in the admin that come from a feature above the row's own app."""

from collections.abc import Callable
from typing import Any, Final

from django.contrib import admin
from django.db.models import Count, Model, Q
from django.utils.translation import gettext_lazy as _

from accounts.friends.models import Friendship
from accounts.models import User
from tables.puzzles.models import Attempt
from tournaments.daily.models import Try


@admin.display(description=_("Friends"))
def friend_count(user: User) -> int:
    return Friendship.objects.filter(user=user).count()


@admin.display(description=_("Dailies played"))
def daily_count(user: User) -> int:
    return Try.objects.filter(user=user).count()


@admin.display(description=_("Puzzles solved / tried"))
def puzzle_count(user: User) -> str:
    solved = Count("pk", filter=Q(outcome=Attempt.Outcome.SOLVED))
    return "{solved} / {tried}".format_map(Attempt.objects.filter(user=user).aggregate(solved=solved, tried=Count("*")))


DETAILS: Final[dict[type[Model], tuple[Callable[[Any], object], ...]]] = {
    User: (friend_count, daily_count, puzzle_count),
}
