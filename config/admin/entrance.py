"""The ways into the admin."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from accounts import forms
from accounts.common.errors import Forbidden
from accounts.common.views import FormPage
from accounts.services import logins, passwords
from accounts.views import show_recovery_code
from config.admin import first_admin


class LoginPage(FormPage):
    template_name = "admin/pages/login.html"
    form_class = forms.LoginForm
    next_page = "admin:index"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.go_on() if request.user.is_staff else super().get(request, *args, **kwargs)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        user = passwords.authenticate(self.request, **fields)
        if not user.is_staff:
            raise Forbidden("not_site_staff", _("That account is not one of the site’s staff."))
        logins.log_in(self.request, user)
        return self.go_on()


class SetupPage(FormPage):
    """Opening it spends nothing, so the link survives a chat app's preview."""

    template_name = "admin/pages/setup.html"
    form_class = forms.SignUpForm
    next_page = "admin:index"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        first_admin.require_valid(kwargs["secret"])
        return super().dispatch(request, *args, **kwargs)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        user, code = first_admin.redeem(self.request, self.kwargs["secret"], **fields)
        logins.log_in(self.request, user)
        return show_recovery_code(self, code)
