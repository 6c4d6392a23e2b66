"""The pages for signing up, logging in and managing one's own account."""

from contextlib import suppress
from typing import Any, Final

from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from accounts import forms
from accounts.common import codes
from accounts.common.errors import Missing
from accounts.common.views import FormPage, SitePage
from accounts.sanctions.selectors import Barred
from accounts.selectors import user_of, visitor_of
from accounts.services import browsers, guests, logins, members, passwords, recovery, tokens

_SHOWN_FOR_SECONDS: Final = 600
_ON_SHOW: Final = "secret_on_show"  # in the session: the path of the page, and the name of the secret


# WAS: Showing a new recovery code.


class ShownSecret:
    """A secret for the page after a redirect, which may be fetched more than once.

    Only this session can read it, and only for ten minutes. It is in the cache, so that no backup holds it.
    """

    def __init__(self, request: HttpRequest, name: str) -> None:
        self._request, self._name = request, name
        self._key = f"shown-secret:{request.session.session_key}:{name}"

    def keep(self, secret: str) -> None:
        forget_shown_secret(self._request)
        cache.set(self._key, secret, _SHOWN_FOR_SECONDS)

    def read(self) -> str | None:
        secret: str | None = cache.get(self._key)
        return secret

    def show(self) -> str | None:
        """Reads it for this page. It is forgotten as soon as the person opens another."""
        secret, place = self.read(), [self._request.path, self._name]
        if secret and self._request.session.get(_ON_SHOW) != place:
            forget_shown_secret(self._request)
            self._request.session[_ON_SHOW] = place
        return secret

    def forget(self) -> None:
        cache.delete(self._key)


def forget_shown_secret(request: HttpRequest) -> None:
    """Unless this is the page that shows it."""
    path, name = request.session.get(_ON_SHOW, (request.path, ""))
    if path != request.path:
        ShownSecret(request, name).forget()
        del request.session[_ON_SHOW]


def show_recovery_code(page: SitePage, code: str) -> HttpResponse:
    """By a redirect, so that reloading never sends the form again."""
    _own_code(page.request).keep(code)
    return page.go_by_way_of("accounts:recovery_code")


class RecoveryCodePage(LoginRequiredMixin, SitePage):
    template_name = "accounts/recovery_code.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        code = _own_code(self.request).show()
        still_works = code and codes.digest(code) == user_of(self.request).recovery_digest
        return super().get_context_data(code=code if still_works else None, **context)


def _own_code(request: HttpRequest) -> ShownSecret:
    return ShownSecret(request, "recovery-code")


# WAS: The ways in: signing up, logging in, and recovering an account.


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


# WAS: A person's own account: their display name, password and recovery code.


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


# WAS: The browsers that are logged in, and the apps and programs that hold a token.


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
