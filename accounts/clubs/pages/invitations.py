"""Giving an invitation out, and accepting one."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from accounts.clubs import links
from accounts.clubs.models import Club
from accounts.clubs.pages.base import ClubPage, StaffPage
from accounts.clubs.services import clubs, joining
from accounts.forms import GuestForm
from accounts.services import guests
from accounts.site.pages import FormPage
from accounts.site.qr import qr_image


class InvitePage(StaffPage):
    template_name = "clubs/invite.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        link = links.invitation_url(self.request, self.club)
        return super().get_context_data(link=link, qr=qr_image(link), is_local=links.is_local(self.request), **context)

    def post(self, request: HttpRequest, club_id: str) -> HttpResponse:
        clubs.renew_invitation(self.club, self.user)
        messages.success(request, _("Here is the new invitation. The old one no longer works."))
        return self.go_to("invite")


class InvitationPage(ClubPage, FormPage):
    """Opening it changes nothing, so a link preview joins nobody."""

    template_name = "clubs/invitation.html"
    form_class = GuestForm

    @cached_property
    def club(self) -> Club:
        return joining.opened_invitation(self.request, self.kwargs["club_id"], self.kwargs["code"])

    def get_success_url(self) -> str:
        return self.request.path

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return self.go_to("home") if self.membership else super().dispatch(request, *args, **kwargs)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        joining.add_member(self.club, guests.ensure_user(self.request, **fields))
        messages.success(self.request, _("Welcome to the club!"))
        return self.go_to("home")
