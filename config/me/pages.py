from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views import View

from accounts import forms
from accounts.clubs.services import members
from accounts.common.views import FormPage
from accounts.sanctions.middleware import bar_on_session
from accounts.sanctions.selectors import Barred
from accounts.selectors import user_of, visitor_of
from accounts.services import passwords
from accounts.views import SignedUpPage
from config.me import bots, deletion, export


class ExportDownload(View):
    def get(self, request: HttpRequest) -> HttpResponse:
        sanction = bar_on_session(request)
        user = sanction.user if sanction else visitor_of(request)
        return export.download(request, user) if user else redirect_to_login(request.get_full_path())


class ExportByPasswordPage(FormPage):
    """For a barred member, who cannot log in."""

    template_name = "moderation/export.html"
    form_class = forms.LoginForm

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        try:
            user = passwords.authenticate(self.request, **fields)
        except Barred as refusal:
            user = refusal.user
        return export.download(self.request, user)


class DeletePage(LoginRequiredMixin, FormPage):
    template_name = "accounts/delete.html"

    def get_form_class(self) -> type[Form]:
        return Form if user_of(self.request).is_guest else forms.ConfirmPasswordForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        owned = list(members.owned_by(user_of(self.request)))
        to_hand_over = [club for club in owned if members.has_an_heir(club)]
        closing = [club for club in owned if club not in to_hand_over]
        return super().get_context_data(to_hand_over=to_hand_over, closing=closing, **context)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        deletion.delete_own(self.request, user_of(self.request), **fields)
        logout(self.request)
        messages.success(self.request, _("Your account is deleted."))
        return redirect("/")


class BotPage(SignedUpPage):
    template_name = "accounts/bot.html"
    form_class = forms.ConfirmPasswordForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(has_played=bots.has_played(user_of(self.request)), **context)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        bots.become_bot(self.request, user_of(self.request), **fields)
        messages.success(self.request, _("This account is marked as a bot."))
        return self.go_by_way_of("accounts:profile")
