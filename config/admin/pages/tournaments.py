from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.admin import play
from config.admin.columns import Column
from config.admin.listing import as_id, choice
from config.admin.records import Link, Records
from tournaments.models import Tournament


@admin.register(Tournament)
class _Tournaments(Records):
    singular, plural = _("Tournament"), _("Tournaments")
    search_help_text = _("Name or id")
    list_filter = (
        choice("status", _("Status"), {each.value: (each.label, Q(status=each)) for each in Tournament.Status}),
        choice("format", _("Format"), {each.value: (each.label, Q(format=each)) for each in Tournament.FormatName}),
    )
    scopes = {"club": lambda club_id: Q(club=club_id), "user": lambda user_id: Q(entries__user=as_id(user_id))}
    newest_by = ("starts_at", "pk")
    columns = (
        Column(_("Tournament"), lambda event: event.name),
        Column(_("Club"), lambda event: event.club),
        Column(_("Format"), lambda event: event.get_format_display()),
        Column(_("Status"), lambda event: event.get_status_display()),
        Column(_("Starts"), lambda event: event.starts_at),
    )
    details = (
        Column(_("Rounds"), lambda event: f"{event.round_number} / {event.round_count}"),
        Column(_("Entries"), lambda event: event.entries.count()),
        Column(_("Every week"), lambda event: event.weekly),
        Column(_("Paused"), lambda event: event.paused),
        Column(_("Created by"), lambda event: event.created_by),
        Column(_("Ended"), lambda event: event.finished_at),
    )
    operations = (play.CANCEL_TOURNAMENT,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.select_related("club")

    def matching(self, text: str) -> Q:
        return Q(pk=text) | Q(name__icontains=text) | Q(club__name__icontains=text)

    def links(self, row: Tournament) -> list[Link]:
        return [(_("Open on the site"), row.get_absolute_url())]
