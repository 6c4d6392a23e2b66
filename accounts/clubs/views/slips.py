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
from accounts.clubs.services import slips
from accounts.clubs.views.base import MemberPage, StaffAction, StaffPage, page_of
from accounts.common.views import FormPage, ShownSecret, SitePage, qr_image
from accounts.selectors import user_or_none
from accounts.services import logins


class SlipsPage(StaffPage):
    template_name = "clubs/slips.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        unprinted = slips.unprinted(self.club).count()
        page = page_of(self.request, slips.entries_of(self.club))
        labels = selectors.tell_apart((entry.user for entry in page), self.club, for_staff=False)
        return super().get_context_data(
            page=page,
            rows=[(entry, labels[entry.user_id]) for entry in page],
            has_sheet=bool(_last_sheet(self)),
            unprinted=unprinted,
            batch=min(unprinted, slips.MAX_AT_ONCE),
            outstanding=slips.unused(self.club).count(),
            is_local=selectors.is_localhost(self.request),
            **context,
        )


class SheetPage(StaffPage):
    """A POST issues slips. For ten minutes after that, a GET shows those of them that still work, ready to print."""

    template_name = "clubs/sheet.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        issued = _last_sheet(self)
        if not issued:
            return self.redirect_to("slips")
        labels = selectors.tell_apart((slip.entry.user for slip in issued), self.club, for_staff=False)
        sheet = [
            (entry, labels[entry.user_id], code, qr_image(selectors.slip_url(request, code))) for entry, code in issued
        ]
        return super().get(request, sheet=sheet, address=request.build_absolute_uri(reverse("clubs:slip_code")))

    def post(self, request: HttpRequest, club_id: str, user_id: int | None = None) -> HttpResponse:
        issued = slips.issue(self.club, self.user, None if user_id is None else [user_id])
        if not issued:
            messages.warning(request, _("Everyone has a slip already. To print them again, void the old ones first."))
            return self.redirect_to("slips")
        _kept_codes(self).keep(" ".join(slip.code for slip in issued))
        return redirect(request.path)  # a repeated POST gets this response again, so it must not contain the codes


class VoidAction(StaffAction):
    def post(self, request: HttpRequest, club_id: str) -> HttpResponse:
        slips.void_all(self.club, self.user)
        messages.success(request, _("The unused slips are void. You can print new ones."))
        return self.redirect_to("slips")


class SlipCodePage(FormPage):
    """Lets a person type the code on their slip, if their phone cannot scan it."""

    template_name = "clubs/slip_code.html"
    form_class = forms.SlipCodeForm

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        slips.look_up(self.request, fields["code"])
        return redirect("clubs:slip", "".join(filter(str.isalnum, fields["code"])))


class SlipPage(SitePage):
    """The page that a slip's QR code opens. Only a POST uses the slip, so a link preview cannot use it up."""

    template_name = "clubs/slip.html"

    @cached_property
    def entry(self) -> RosterEntry:
        return slips.look_up(self.request, self.kwargs["code"])

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # People scan their used slip again to get back to the club.
        if user_or_none(request) == self.entry.user:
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


def _kept_codes(page: StaffPage) -> ShownSecret:
    return ShownSecret(page.request, f"slips:{page.club.pk}:{page.kwargs.get('user_id')}")


def _last_sheet(page: StaffPage) -> list[slips.Slip]:
    """The slips that this browser has just issued, and that still work."""
    return slips.still_unused(page.club, (_kept_codes(page).read() or "").split())
