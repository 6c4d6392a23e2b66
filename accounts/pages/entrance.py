"""The ways in: signing up, logging in, and recovering an account."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from accounts import forms
from accounts.pages.recovery_code import show_recovery_code
from accounts.requests import visitor_of
from accounts.sanctions.standing import Barred
from accounts.services import guests, logins, members, passwords, recovery
from accounts.site.pages import FormPage


class NewcomerPage(FormPage):
    """For strangers and guests: a member goes straight on."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        visitor = visitor_of(request)
        if visitor and not visitor.is_guest:
            return self.go_on()
        return super().dispatch(request, *args, **kwargs)


class SignUpPage(NewcomerPage):
    template_name = "accounts/signup.html"
    form_class = forms.SignUpForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(is_open=members.may_sign_up(visitor_of(self.request)), **context)

    def get_initial(self) -> dict[str, Any]:
        guest = visitor_of(self.request)
        return {"display_name": guests.chosen_name(guest)} if guest else {}

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        user, code = members.sign_up(self.request, **fields, is_bot=False)
        logins.log_in(self.request, user)
        return show_recovery_code(self, code)


class LoginPage(NewcomerPage):
    template_name = "accounts/login.html"
    form_class = forms.LoginForm

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        try:
            user = passwords.authenticate(self.request, **fields)
        except Barred:
            self.extra_context = {"is_barred": True}
            raise
        logins.log_in(self.request, user)
        return self.go_on()


class RecoverPage(FormPage):
    template_name = "accounts/recover.html"
    form_class = forms.RecoverForm

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        user, code = recovery.recover(self.request, **fields)
        logins.log_in(self.request, user)
        return show_recovery_code(self, code)
