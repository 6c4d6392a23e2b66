"""A person's own account: their display name, password and recovery code."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from accounts import forms
from accounts.pages.recovery_code import show_recovery_code
from accounts.requests import user_of, visitor_of
from accounts.services import browsers, members, passwords, recovery
from accounts.site.pages import FormPage


class ProfilePage(LoginRequiredMixin, FormPage):
    template_name = "accounts/profile.html"
    form_class = forms.ProfileForm

    def get_initial(self) -> dict[str, Any]:
        return {"display_name": user_of(self.request).display_name}

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        members.rename(user_of(self.request), **fields)
        messages.success(self.request, _("Your display name is saved."))
        return self.go_on()


class SignedUpPage(LoginRequiredMixin, FormPage):
    """A guest has no password yet, and is asked to sign up."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        visitor = visitor_of(request)
        if visitor and visitor.is_guest:
            return self.go_by_way_of("accounts:signup")
        return super().dispatch(request, *args, **kwargs)


class ChangePasswordPage(SignedUpPage):
    template_name = "accounts/change_password.html"
    form_class = forms.ChangePasswordForm

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        user = user_of(self.request)
        passwords.change(self.request, user, **fields)
        browsers.stay_logged_in(self.request, user)
        messages.success(self.request, _("Your password is changed, and your other devices are logged out."))
        return self.go_by_way_of("accounts:profile")


class RenewRecoveryCodePage(SignedUpPage):
    template_name = "accounts/renew_recovery_code.html"
    form_class = forms.ConfirmPasswordForm

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        return show_recovery_code(self, recovery.renew_code(self.request, user_of(self.request), **fields))
