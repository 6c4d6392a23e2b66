"""The admin's list of reports. A row opens the moderators' page for that report, where changes are made."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.common.admin import ReadOnlyAdmin
from accounts.selectors import user_of
from accounts.site.admin import AUDIT_VALUE_NAMES
from tables.moderation import selectors
from tables.moderation.models import Finding, Report

AUDIT_VALUE_NAMES["kind"].update(Finding.Kind.choices)


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin[Report]):
    list_display = ("title_of", "reason", "status", "reporter", "created_at")
    list_filter = ("status", "reason")
    search_help_text = _("Name or username")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return selectors.reports_for(user_of(request))

    def search_condition(self, text: str) -> Q:
        key = names.key_of(text)
        by_subject = Q(subject__username_key=key) | Q(subject__display_name__icontains=text)
        return by_subject | Q(reporter__username_key=key) | Q(reporter__display_name__icontains=text)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect(self.get_object(request, object_id))

    @admin.display(description=_("Player"))
    def title_of(self, report: Report) -> str:
        return report.current_name
