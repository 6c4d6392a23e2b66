from typing import Any, NamedTuple

from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class _Section(NamedTuple):
    name: StrOrPromise
    url: str
    is_current: bool


class AdminSite(admin.AdminSite):
    """Its views are named as text: Django builds this object while the modules that hold them are being imported."""

    site_header = site_title = _("Site admin")
    enable_nav_sidebar = False

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return import_string("config.admin.dashboard.views.dashboard")(request)

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return import_string("config.admin.entrance.LoginPage").as_view()(request)

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return import_string("django.contrib.auth.views.LogoutView").as_view(next_page="/")(request)

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """The site's own page limits guesses and ends the account's tokens."""
        return redirect("accounts:change_password")

    password_change_done = password_change

    def app_index(self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("admin:index")

    def get_urls(self) -> list[URLResolver | URLPattern]:
        setup = import_string("config.admin.entrance.SetupPage").as_view()
        return [path("setup/<slug:secret>/", setup, name="setup"), *super().get_urls()]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {**super().each_context(request), "sections": self._sections(request)}

    def _sections(self, request: HttpRequest) -> list[_Section]:
        """The pages that this visitor may open, in the order in which they were registered."""
        if not self.has_permission(request):
            return []
        front = reverse("admin:index")
        sections = [_Section(_("Dashboard"), front, request.path == front)]
        for pages in self._registry.values():
            if pages.has_view_or_change_permission(request):
                url = reverse(f"admin:{pages.opts.app_label}_{pages.opts.model_name}_changelist")
                name = str(getattr(pages, "plural", pages.opts.verbose_name_plural))
                sections.append(_Section(name, url, request.path.startswith(url)))
        return sections
