"""The dailies in the admin. Their deals and seeds are never loaded."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import Count, Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.common.admin import Link, ReadOnlyAdmin, parent_filter
from accounts.models import User
from tables.wording import game_title
from tournaments.daily.models import Day, Try


@admin.register(Day)
class DayAdmin(ReadOnlyAdmin[Day]):
    list_display = ("title_of", "players", "finishers", "state")
    list_filter = (parent_filter(User, lambda user: Q(tries__user=user)),)
    ordering = ("-date",)
    search_fields = ("date",)
    search_help_text = _("A date, such as 2030-01-31")

    def prefetch(self, request: HttpRequest, days: Sequence[Any]) -> None:
        groups = Try.objects.filter(day__in=days).values_list("day").annotate(Count("pk"), Count("score"))
        counts = {day_id: (players, finishers) for day_id, players, finishers in groups}
        for day in days:
            day.player_count, day.finisher_count = counts.get(day.pk, (0, 0))

    def links(self, day: Day) -> list[Link]:
        return [(_("Open on the site"), day.get_absolute_url())]

    @admin.display(description=Day._meta.verbose_name)
    def title_of(self, day: Day) -> str:
        return f"{day.date} · {game_title(day.game)}"

    @admin.display(description=pgettext_lazy("how many, in a daily", "Started"))
    def players(self, day: Any) -> int:
        return int(day.player_count)

    @admin.display(description=pgettext_lazy("how many, in a daily", "Finished"))
    def finishers(self, day: Any) -> int:
        return int(day.finisher_count)

    @admin.display(description=_("Status"))
    def state(self, day: Day) -> StrOrPromise:
        return pgettext_lazy("tournament", "Finished") if day.closed else pgettext_lazy("tournament", "In progress")
