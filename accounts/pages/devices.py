"""The browsers that are logged in, and the apps and programs that hold a token."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.requests import user_of
from accounts.services import browsers, tokens
from accounts.site.errors import Missing
from accounts.site.pages import SitePage


class DevicesPage(LoginRequiredMixin, SitePage):
    template_name = "accounts/devices.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        user = user_of(self.request)
        return super().get_context_data(
            browsers=browsers.summaries(user, self.request.session.session_key),
            devices=[tokens.summary(token) for token in tokens.held_by(user)],
            **context,
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        user = user_of(request)
        for browser in browsers.summaries(user, request.session.session_key):
            if str(browser.id) == request.POST.get("browser") and not browser.is_current:
                browsers.end(browser.id)
        with suppress(Missing):  # it is logged out already
            tokens.revoke(user, request.POST.get("token", ""))
        messages.success(request, _("That device is logged out."))
        return self.go_by_way_of("accounts:devices")
