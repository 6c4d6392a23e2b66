from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from accounts.common.forms import ChangesOnly
from accounts.selectors import user_of
from accounts.site.models import SiteSettings
from accounts.site.selectors import stored_settings
from accounts.site.services import change_settings


class _SettingsForm(ChangesOnly, forms.ModelForm[SiteSettings]):
    class Meta:
        model = SiteSettings
        fields = (
            "maintenance",
            "announcement",
            "name",
            "sign_up_open",
            "guests_allowed",
            "blocked_words",
            "icp_number",
            "terms",
        )
        widgets = {name: forms.Textarea({"rows": 4}) for name in ("announcement", "blocked_words", "terms")}


@admin.register(SiteSettings)
class _Settings(admin.ModelAdmin[SiteSettings]):
    """One page, since there is one row."""

    def has_view_permission(self, request: HttpRequest, obj: SiteSettings | None = None) -> bool:
        return bool(getattr(request.user, "is_superuser", False))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.form_view), name="site_sitesettings_changelist")]

    def form_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = _SettingsForm(request.POST if request.method == "POST" else None, instance=stored_settings())
        if form.is_valid():
            if form.has_changed():
                change_settings(user_of(request), **form.changes)
            messages.success(request, _("The settings are saved, and in force."))
            return redirect(request.path)
        context = {**self.admin_site.each_context(request), "title": self.opts.verbose_name, "form": form}
        return TemplateResponse(request, "admin/pages/settings.html", context)
