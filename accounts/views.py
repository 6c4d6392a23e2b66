"""The pages for signing up, logging in and managing one's own account."""

from contextlib import suppress
from typing import Any, Final

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views import View

from accounts import forms
from accounts.avatars import list_avatars
from accounts.common import codes
from accounts.common.errors import Missing
from accounts.common.views import FormPage, ShownSecret, SitePage
from accounts.sanctions.selectors import Barred, sanction_barring_session
from accounts.selectors import user_of, user_or_none
from accounts.services import browsers, deletion, guests, logins, members, passwords, recovery, tokens
from accounts.signals import bot_page_opened, collect, delete_page_opened

_RECOVERY_CODE: Final = "recovery-code"  # the name of its secret


class _NonMemberPage(FormPage):
    """A page for anonymous visitors and guests. It redirects a member to `?next=`."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        user = user_or_none(request)
        if user and not user.is_guest:
            return self.redirect_to_next()
        return super().dispatch(request, *args, **kwargs)


class _ConfirmingPage(LoginRequiredMixin, FormPage):
    """A page that asks for the current password, unless the user has none or has just confirmed with WeChat."""

    form_class: type[Form] = forms.ConfirmPasswordForm

    def get_form(self, form_class: type[Form] | None = None) -> Form:
        form = super().get_form(form_class)
        if not passwords.is_needed(self.request, user_of(self.request)):
            del form.fields["current_password"]
        return form

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        user = user_of(self.request)
        can_go_on = user.is_guest or user.has_usable_password() or passwords.is_waived(self.request, user)
        return super().get_context_data(must_confirm=not can_go_on, **context)


class MemberPage(_ConfirmingPage):
    """A guest is redirected to sign up."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        user = user_or_none(request)
        if user and user.is_guest:
            return self.redirect_keeping_next("accounts:signup")
        return super().dispatch(request, *args, **kwargs)


class _MergingPage(FormPage):
    """A page that logs in. If the browser is already logged in by a slip, it asks whether to merge that account."""

    def get_form(self, form_class: type[Form] | None = None) -> Form:
        form = super().get_form(form_class)
        user = user_or_none(self.request)
        if user and user.is_roster_guest:
            form.fields["merge_slip_account"] = forms.MergeSlipAccountField(user.display_name)
        return form


class SignUpPage(_NonMemberPage):
    template_name = "accounts/signup.html"
    form_class = forms.SignUpForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(is_open=members.may_sign_up(user_or_none(self.request)), **context)

    def get_initial(self) -> dict[str, Any]:
        guest = user_or_none(self.request)
        return {"display_name": guests.chosen_name(guest)} if guest else {}

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        user, code = members.sign_up(self.request, **fields, is_bot=False)
        logins.log_in(self.request, user)
        return show_recovery_code(self, code)


class LoginPage(_NonMemberPage, _MergingPage):
    template_name = "accounts/login.html"
    form_class = forms.LoginForm

    def submit(self, fields: dict[str, Any]) -> HttpResponse:
        try:
            user = passwords.authenticate(self.request, fields["username"], fields["password"])
        except Barred:
            self.extra_context = {"is_barred": True}
            raise
        logins.log_in(self.request, user, merge_slip_account=fields.get("merge_slip_account", False))
        return self.redirect_to_next()


class RecoverPage(_MergingPage):
    template_name = "accounts/recover.html"
    form_class = forms.RecoverForm

    def submit(self, fields: dict[str, Any]) -> HttpResponse:
        user, code = recovery.recover(self.request, fields["username"], fields["recovery_code"], fields["password"])
        logins.log_in(self.request, user, merge_slip_account=fields.get("merge_slip_account", False))
        return show_recovery_code(self, code)


def show_recovery_code(page: SitePage, code: str) -> HttpResponse:
    """Redirects to the page that shows a new code, so that reloading does not send the form again."""
    ShownSecret(page.request, _RECOVERY_CODE).keep(code)
    return page.redirect_keeping_next("accounts:recovery_code")


class RecoveryCodePage(LoginRequiredMixin, SitePage):
    template_name = "accounts/recovery_code.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        code = ShownSecret(self.request, _RECOVERY_CODE).show()
        still_works = code and codes.digest(code) == user_of(self.request).recovery_digest
        return super().get_context_data(code=code if still_works else None, **context)


class RenewRecoveryCodePage(MemberPage):
    template_name = "accounts/renew_recovery_code.html"

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        return show_recovery_code(self, recovery.renew_code(self.request, user_of(self.request), **fields))


class ProfilePage(LoginRequiredMixin, FormPage):
    template_name = "accounts/profile.html"
    form_class = forms.ProfileForm

    def get_initial(self) -> dict[str, Any]:
        return {"display_name": user_of(self.request).display_name}

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        members.rename(user_of(self.request), **fields)
        messages.success(self.request, _("Your display name is saved."))
        return self.redirect_to_next()


class AvatarPage(LoginRequiredMixin, FormPage):
    template_name = "accounts/avatar.html"
    form_class = forms.AvatarForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(avatars=list_avatars(), **context)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        members.choose_avatar(user_of(self.request), **fields)
        return self.redirect_to_next()


class ChangePasswordPage(MemberPage):
    template_name = "accounts/change_password.html"
    form_class = forms.ChangePasswordForm

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        user = user_of(self.request)
        had_password = user.has_usable_password()
        passwords.change(self.request, user, **fields)
        browsers.stay_logged_in(self.request, user)
        if had_password:
            messages.success(self.request, _("Your password is changed, and your other devices are logged out."))
        else:
            messages.success(self.request, _("Your password is set, and your other devices are logged out."))
        return self.redirect_keeping_next("accounts:profile")


class DevicesPage(LoginRequiredMixin, SitePage):
    """Lists the user's logged-in browsers and API tokens. A POST logs one of them out."""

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
        with suppress(Missing):  # the form named a browser, or the token is already revoked
            tokens.revoke(user, request.POST.get("token", ""))
        messages.success(request, _("That device is logged out."))
        return self.redirect_keeping_next("accounts:devices")


class BotPage(MemberPage):
    template_name = "accounts/bot.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**collect(bot_page_opened, user_of(self.request)), **context)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        members.become_bot(self.request, user_of(self.request), **fields)
        messages.success(self.request, _("This account is marked as a bot."))
        return self.redirect_keeping_next("accounts:profile")


class ExportDownload(View):
    """Downloads the user's data. It also works in the browser of a barred user."""

    def get(self, request: HttpRequest) -> HttpResponse:
        sanction = sanction_barring_session(request)
        user = sanction.user if sanction else user_or_none(request)
        return members.export_data(request, user) if user else redirect_to_login(request.get_full_path())


class ExportByPasswordPage(FormPage):
    """Lets a barred member download their data, although they cannot log in."""

    template_name = "moderation/export.html"
    form_class = forms.LoginForm

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        try:
            user = passwords.authenticate(self.request, **fields)
        except Barred as refusal:
            user = refusal.user
        return members.export_data(self.request, user)


class DeletePage(_ConfirmingPage):
    template_name = "accounts/delete.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**collect(delete_page_opened, user_of(self.request)), **context)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        deletion.delete_own(self.request, user_of(self.request), **fields)
        logout(self.request)
        messages.success(self.request, _("Your account is deleted."))
        return redirect("/")
