"""The apps and programs that hold a token."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.requests import user_of
from accounts.services import tokens
from accounts.site.errors import Missing
from accounts.site.pages import SitePage


class DevicesPage(LoginRequiredMixin, SitePage):
    template_name = "accounts/devices.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        devices = [tokens.summary(token) for token in tokens.held_by(user_of(self.request))]
        return super().get_context_data(devices=devices, **context)

    def post(self, request: HttpRequest) -> HttpResponse:
        with suppress(Missing):  # a second tap
            tokens.revoke(user_of(request), request.POST.get("token", ""))
        messages.success(request, _("That device is logged out."))
        return self.go_by_way_of("accounts:devices")
