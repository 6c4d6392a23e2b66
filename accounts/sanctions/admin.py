"""The admin's list of sanctions. A row opens the moderators' page for that person, where changes are made."""

from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from accounts import names
from accounts.common.admin import ReadOnlyAdmin
from accounts.models import Sanction
from accounts.site.admin import AUDIT_VALUE_NAMES

AUDIT_VALUE_NAMES["kind"].update(Sanction.Kind.choices)


@admin.register(Sanction)
class SanctionAdmin(ReadOnlyAdmin[Sanction]):
    list_display = ("user", "kind", "state", "reason", "imposed_by", "imposed_at", "until")
    list_filter = ("kind",)
    search_help_text = _("Name, username or reason")

    def search_condition(self, text: str) -> Q:
        by_name = Q(user__username_key=names.key_of(text)) | Q(user__display_name__icontains=text)
        return by_name | Q(reason__icontains=text)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("moderation:person", self.get_object(request, object_id).user_id)

    @admin.display(description=_("Status"))
    def state(self, sanction: Sanction) -> str:
        return pgettext("sanction", "In force") if sanction.is_in_force else pgettext("sanction", "Ended")
