"""The admin site: its front page, its menu and its own routes."""

from typing import Any, Final, NamedTuple

from django.contrib import admin
from django.contrib.auth.views import LogoutView
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.common.admin import admin_url
from config.admin import views

# The menu starts with the models of these apps. All the others follow.
_MENU_ORDER: Final = ("accounts", "clubs", "tables", "tournaments", "daily", "moderation")


class _MenuItem(NamedTuple):
    name: StrOrPromise
    url: str
    is_current: bool


class AdminSite(admin.AdminSite):
    site_header = site_title = _("Site admin")
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLResolver | URLPattern]:
        operation = "<slug:app_label>/<slug:model_name>/<slug:object_id>/do/<slug:action>/"
        return [
            path("setup/<slug:secret>/", views.SetupPage.as_view(), name="setup"),
            path(operation, self.admin_view(views.run_operation), name="operation"),
            *super().get_urls(),
        ]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        # Django builds this site during start-up, and the dashboard imports the web server, which must load later.
        return import_string("config.admin.dashboard.views.dashboard")(request)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("admin:index")

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return views.LoginPage.as_view()(request)

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return LogoutView.as_view(next_page="/")(request)

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """Uses the site's own page, which limits wrong guesses and revokes the account's tokens."""
        return redirect("accounts:change_password")

    password_change_done = password_change

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {**super().each_context(request), "menu": self._menu(request) if self.has_permission(request) else []}

    def _menu(self, request: HttpRequest) -> list[_MenuItem]:
        """The dashboard, and each list that this user may open."""
        index = reverse("admin:index")
        menu = [_MenuItem(_("Dashboard"), index, request.path == index)]
        places = {label: place for place, label in enumerate(_MENU_ORDER)}
        for model in sorted(self._registry, key=lambda model: places.get(model._meta.app_label, len(places))):
            if self.get_model_admin(model).has_view_or_change_permission(request):
                url = admin_url(model, "changelist")
                menu.append(_MenuItem(str(model._meta.verbose_name_plural), url, request.path.startswith(url)))
        return menu
