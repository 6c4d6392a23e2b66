"""The audit log and the site's settings in the admin."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Final, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import display_for_value
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.db.models import CharField, Q, QuerySet
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import linebreaksbr
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.common.admin import ReadOnlyAdmin, admin_link, parent_filter
from accounts.common.forms import ChangesOnly
from accounts.site.models import AuditEntry, SiteSettings
from accounts.site.selectors import stored_settings
from accounts.site.services import ACTION_LABELS, change_settings

User = get_user_model()

# For each key in an entry's details that holds a choice, the names of its values. Other admin.py files add theirs.
AUDIT_VALUE_NAMES: Final[dict[str, dict[str, StrOrPromise]]] = {"kind": {}, "role": {}}
_DETAIL_NAMES: Final = {
    "until": _("until"),
    "kind": _("Kind"),
    "role": _("Role"),
    "other": _("The other player"),
    **{field.name: field.verbose_name for field in SiteSettings._meta.fields},
}

ACTION_LABELS.update(change_settings=_("Change the settings"))


class ActionFilter(admin.SimpleListFilter):
    title, parameter_name = _("action"), "action"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, StrOrPromise]]:
        return list(ACTION_LABELS.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[AuditEntry]) -> QuerySet[AuditEntry]:
        return queryset.filter(action=self.value()) if self.value() else queryset


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin[AuditEntry]):
    list_display = ("action_name", "target", "actor", "reason", "at")
    detail_fields = ("other_details",)
    list_filter = (
        parent_filter(User, lambda user: Q(actor=user) | Q(target_type=User._meta.label_lower, target_id=user.pk)),
        ActionFilter,
    )
    search_help_text = _("Who did it, or to whom")

    def search_condition(self, text: str) -> Q:
        named = User.objects.filter(Q(username_key=names.key_of(text)) | Q(display_name__icontains=text))
        done_to = Q(target_type=User._meta.label_lower, target_id__in=named.values(key=Cast("pk", CharField())))
        return Q(actor__in=named) | done_to | Q(target_id=text.removeprefix("#"))

    def title_of(self, entry: AuditEntry) -> str:
        return self.action_name(entry)

    def prefetch(self, request: HttpRequest, entries: Sequence[Any]) -> None:
        """Sets each entry's `target_link`, with one batch of queries for each kind of target."""
        admins = {model._meta.label_lower: each for model, each in self.admin_site._registry.items()}
        for label in {entry.target_type for entry in entries} & admins.keys():
            these = [entry for entry in entries if entry.target_type == label]
            links = _links_to(request, admins[label], {entry.target_id for entry in these})
            for entry in these:
                entry.target_link = links[entry.target_id]

    @admin.display(description=_("action"))
    def action_name(self, entry: AuditEntry) -> str:
        return str(ACTION_LABELS.get(entry.action, entry.action))

    @admin.display(description=_("Done to"))
    def target(self, entry: AuditEntry) -> str:
        return getattr(entry, "target_link", "")

    @admin.display(description=_("Reason"))
    def reason(self, entry: AuditEntry) -> str:
        return str(entry.details.get("reason", ""))

    @admin.display(description=_("details"))
    def other_details(self, entry: AuditEntry) -> str:
        details = [(key, value) for key, value in entry.details.items() if key != "reason"]
        lines = ((capfirst(_DETAIL_NAMES.get(key, key)), _show_detail(key, value)) for key, value in details)
        return format_html_join(mark_safe("<br>"), "{}: {}", lines)


class SettingsForm(ChangesOnly, forms.ModelForm[SiteSettings]):
    class Meta:
        model = SiteSettings
        fields = (
            "maintenance",
            "announcement",
            "name",
            "sign_up_open",
            "guests_allowed",
            "nightly",
            "nightly_at",
            "blocked_words",
            "icp_number",
            "terms",
        )
        widgets = {
            "nightly_at": forms.TimeInput({"type": "time"}, "%H:%M"),
            **{name: forms.Textarea({"rows": 4}) for name in ("announcement", "blocked_words", "terms")},
        }


@admin.register(SiteSettings)
class SiteSettingsAdmin(admin.ModelAdmin[SiteSettings]):
    """There is only one row, so its form takes the place of the list."""

    def has_view_permission(self, request: HttpRequest, obj: SiteSettings | None = None) -> bool:
        return isinstance(request.user, User) and request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.form_view), name="site_sitesettings_changelist")]

    def form_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = SettingsForm(request.POST if request.method == "POST" else None, instance=stored_settings())
        if form.is_valid():
            if form.has_changed():
                change_settings(cast(Any, request.user), **form.changes)
            messages.success(request, _("The settings are saved, and in force."))
            return redirect(request.path)
        context = {**self.admin_site.each_context(request), "title": self.opts.verbose_name, "form": form}
        return TemplateResponse(request, "admin/settings.html", context)


def _links_to(request: HttpRequest, target_admin: admin.ModelAdmin[Any], ids: set[str]) -> dict[str, str]:
    """Maps each id to a link that names the row, or to plain text if the row has no page."""
    kind = capfirst(target_admin.opts.verbose_name)
    if not isinstance(target_admin, ReadOnlyAdmin):
        return dict.fromkeys(ids, str(kind))
    links = dict.fromkeys(ids, _("%(kind)s (deleted)") % {"kind": kind})
    for pk, title in target_admin.titles(request, ids).items():
        links[pk] = admin_link(target_admin.model, pk, f"{kind} {title}")
    return links


def _show_detail(key: str, value: Any) -> StrOrPromise:
    if key == "until":
        return display_for_value(datetime.fromisoformat(value), "") if value else _("Until lifted")
    if key == "other":
        return admin_link(User, value, user) if (user := User.objects.filter(pk=value).first()) else "—"
    if key in AUDIT_VALUE_NAMES:
        return AUDIT_VALUE_NAMES[key].get(value, value)
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return linebreaksbr(display_for_value(value, "—"))
