"""Printing log-in slips, and logging in with one."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.clubs import forms, links
from accounts.clubs.models import RosterEntry
from accounts.clubs.pages.base import MemberPage, StaffAction, StaffPage, page_of
from accounts.clubs.services import slips
from accounts.requests import visitor_of
from accounts.site.pages import FormPage, SitePage
from accounts.site.qr import qr_image


class SlipsPage(StaffPage):
    template_name = "clubs/slips.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        unprinted = slips.unprinted(self.club).count()
        return super().get_context_data(
            page=page_of(self.request, slips.entries_of(self.club)),
            unprinted=unprinted,
            batch=min(unprinted, slips.MAX_AT_ONCE),
            outstanding=slips.unclaimed(self.club).count() - unprinted,
            is_local=links.is_local(self.request),
            **context,
        )


class PrintAction(StaffAction):
    """Answers with the sheet itself, not a redirect: the codes are kept nowhere."""

    def post(self, request: HttpRequest, club_id: str, user_id: int | None = None) -> HttpResponse:
        issued = slips.issue(self.club, self.user, None if user_id is None else [user_id])
        if not issued:
            messages.warning(request, _("Everyone has a slip already. To print them again, void the old ones first."))
            return self.go_to("slips")
        sheet = [(entry, code, qr_image(links.slip_url(request, code))) for entry, code in issued]
        address = request.build_absolute_uri(reverse("clubs:slip_code"))
        return render(request, "clubs/sheet.html", self.get_context_data(sheet=sheet, address=address))


class VoidAction(StaffAction):
    def post(self, request: HttpRequest, club_id: str) -> HttpResponse:
        slips.void_all(self.club, self.user)
        messages.success(request, _("The unused slips are void. You can print new ones."))
        return self.go_to("slips")


class SlipCodePage(FormPage):
    """For a phone that cannot scan."""

    template_name = "clubs/slip_code.html"
    form_class = forms.SlipCodeForm

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        slips.look_up(self.request, fields["code"])
        return redirect("clubs:slip", "".join(filter(str.isalnum, fields["code"])))


class SlipPage(SitePage):
    """Opening it changes nothing, so a link preview cannot spend a slip."""

    template_name = "clubs/slip.html"

    @cached_property
    def entry(self) -> RosterEntry:
        return slips.look_up(self.request, self.kwargs["code"])

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # People scan their slip again as the way back to the club.
        if visitor_of(request) == self.entry.user:
            return redirect(self.entry.club)
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        slips.require_unused(self.entry)
        return super().get_context_data(entry=self.entry, **context)

    def post(self, request: HttpRequest, code: str) -> HttpResponse:
        entry = slips.redeem(request, code)
        login(request, entry.user)
        return redirect("clubs:welcome", entry.club_id)


class WelcomePage(MemberPage):
    template_name = "clubs/welcome.html"
