"""Printing log-in slips, and logging in with one."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.clubs import forms, selectors
from accounts.clubs.models import RosterEntry
from accounts.clubs.selectors import tell_apart
from accounts.clubs.services import slips
from accounts.clubs.views.base import MemberPage, StaffAction, StaffPage, page_of
from accounts.common.views import FormPage, SitePage, qr_image
from accounts.selectors import visitor_of
from accounts.services import logins
from accounts.views import ShownSecret


class SlipsPage(StaffPage):
    template_name = "clubs/slips.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        unprinted = slips.unprinted(self.club).count()
        page = page_of(self.request, slips.entries_of(self.club))
        labels = tell_apart((entry.user for entry in page), self.club, for_staff=False)
        return super().get_context_data(
            page=page,
            rows=[(entry, labels[entry.user_id]) for entry in page],
            has_sheet=bool(_last_sheet(self)),
            unprinted=unprinted,
            batch=min(unprinted, slips.MAX_AT_ONCE),
            outstanding=slips.unused(self.club).count(),
            is_local=selectors.is_local(self.request),
            **context,
        )


class SheetPage(StaffPage):
    """A POST issues slips and shows them. For a few minutes a GET shows them again, as after a change of language."""

    template_name = "clubs/sheet.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        sheet = _last_sheet(self)
        return self._show(sheet) if sheet else self.go_to("slips")

    def post(self, request: HttpRequest, club_id: str, user_id: int | None = None) -> HttpResponse:
        issued = slips.issue(self.club, self.user, None if user_id is None else [user_id])
        if not issued:
            messages.warning(request, _("Everyone has a slip already. To print them again, void the old ones first."))
            return self.go_to("slips")
        _kept_codes(self).keep(" ".join(slip.code for slip in issued))
        return self._show(issued)

    def _show(self, issued: list[slips.Slip]) -> HttpResponse:
        labels = tell_apart((slip.entry.user for slip in issued), self.club, for_staff=False)
        sheet = [
            (entry, labels[entry.user_id], code, qr_image(selectors.slip_url(self.request, code)))
            for entry, code in issued
        ]
        address = self.request.build_absolute_uri(reverse("clubs:slip_code"))
        return self.render_to_response(self.get_context_data(sheet=sheet, address=address))


def _kept_codes(page: StaffPage) -> ShownSecret:
    return ShownSecret(page.request, f"slips:{page.club.pk}:{page.kwargs.get('user_id')}")


def _last_sheet(page: StaffPage) -> list[slips.Slip]:
    return slips.still_unused(page.club, (_kept_codes(page).read() or "").split())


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
        slips.require_usable(self.request, self.entry)
        return super().get_context_data(entry=self.entry, **context)

    def post(self, request: HttpRequest, code: str) -> HttpResponse:
        entry = slips.redeem(request, code)
        logins.log_in(request, entry.user)
        return redirect("clubs:welcome", entry.club_id)


class WelcomePage(MemberPage):
    template_name = "clubs/welcome.html"
