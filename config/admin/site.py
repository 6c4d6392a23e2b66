from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.module_loading import import_string


class AdminSite(admin.AdminSite):
    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return import_string("config.dashboard.views.dashboard")(request)
