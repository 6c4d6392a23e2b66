"""Reports and sanctions. A row opens the moderators' own page, where all changes are made."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.models import Sanction
from accounts.selectors import user_of
from config.admin.columns import Column
from config.admin.listing import choice
from config.admin.records import Records
from tables.moderation.models import Report
from tables.moderation.services import reports


def _named(person: str, text: str) -> Q:
    return Q((f"{person}__username_key", names.key_of(text))) | Q((f"{person}__display_name__icontains", text))


def _state(sanction: Sanction) -> StrOrPromise:
    return pgettext_lazy("sanction", "In force") if sanction.is_in_force else pgettext_lazy("sanction", "Ended")


@admin.register(Report)
class _Reports(Records):
    singular, plural = _("report"), _("reports")
    search_help_text = _("Name or username")
    list_filter = (
        choice("status", _("Status"), {each.value: (each.label, Q(status=each)) for each in Report.Status}),
        choice("reason", _("Reason"), {each.value: (each.label, Q(reason=each)) for each in Report.Reason}),
    )
    columns = (
        Column(_("Player"), lambda report: report.current_name),
        Column(_("Reason"), lambda report: report.get_reason_display()),
        Column(_("Status"), lambda report: report.get_status_display()),
        Column(_("reported by"), lambda report: report.reporter),
        Column(_("time"), lambda report: report.created_at),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports.shown_to(user_of(request))

    def matching(self, text: str) -> Q:
        return _named("subject", text) | _named("reporter", text)

    def detail_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return redirect("moderation:report", self._row(request, object_id).pk)


@admin.register(Sanction)
class _Sanctions(Records):
    singular, plural = _("sanction"), _("sanctions")
    search_help_text = _("Name, username or reason")
    list_filter = (choice("kind", _("Kind"), {each.value: (each.label, Q(kind=each)) for each in Sanction.Kind}),)
    columns = (
        Column(_("Player"), lambda sanction: sanction.user.display_name),
        Column(_("sanction"), lambda sanction: sanction.get_kind_display()),
        Column(_("Status"), _state),
        Column(_("Reason"), lambda sanction: sanction.reason),
        Column(_("done by"), lambda sanction: sanction.imposed_by),
        Column(_("time"), lambda sanction: sanction.imposed_at),
        Column(_("until"), lambda sanction: sanction.until),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sanction]:
        return Sanction.objects.select_related("user", "imposed_by")

    def matching(self, text: str) -> Q:
        return _named("user", text) | Q(reason__icontains=text)

    def detail_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return redirect("moderation:person", self._row(request, object_id).serializable_value("user"))
