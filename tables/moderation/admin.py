"""Lists to search and filter. A row opens the moderators' own page, where all changes are made."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.models import Sanction
from accounts.requests import user_of
from tables.moderation import reports
from tables.moderation.models import Report


class _Listing(admin.ModelAdmin[Any]):
    actions = None
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        row = self.get_object(request, object_id) if self.has_view_permission(request) else None
        if row is None:
            raise Http404
        return redirect(reverse("moderation:person", args=[row.user_id]) if isinstance(row, Sanction) else row)


@admin.register(Report)
class ReportAdmin(_Listing):
    list_display = ["created_at", "subject", "reason", "status", "reporter"]
    list_filter = ["status", "reason"]
    list_select_related = ["subject", "reporter"]
    search_fields = ["subject__username", "subject__display_name", "reporter__username", "reporter__display_name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports.shown_to(user_of(request))


@admin.register(Sanction)
class SanctionAdmin(_Listing):
    list_display = ["imposed_at", "user", "kind", "until", "reason", "imposed_by"]
    list_filter = ["kind"]
    list_select_related = ["user", "imposed_by"]
    search_fields = ["user__username", "user__display_name", "reason"]
