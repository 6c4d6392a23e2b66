"""The pages that send a browser to WeChat, and the one that it comes back to."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.views import SitePage
from accounts.sanctions.selectors import Barred
from accounts.selectors import user_of, user_or_none
from accounts.services import browsers, logins, passwords, recovery
from accounts.views import MemberPage, show_recovery_code
from accounts.wechat import selectors
from accounts.wechat.services import identities, trips
from accounts.wechat.services.client import Person
from accounts.wechat.services.trips import Purpose, Trip


def _leave(page: SitePage, purpose: Purpose, *, merge_slip_account: bool = False) -> HttpResponse:
    """Sends the browser to WeChat. Our content policy forbids a form to redirect there, so a form gets a refresh."""
    redirect = trips.begin(page.request, purpose, page.get_success_url(), merge_slip_account=merge_slip_account)
    if page.request.method != "POST":
        return redirect
    response = render(page.request, "wechat/leaving.html", {"url": redirect.url})
    response["Refresh"], response.cookies = f"0; url={redirect.url}", redirect.cookies
    return response


def _is_member(request: HttpRequest) -> bool:
    user = user_or_none(request)
    return user is not None and not user.is_guest


class LoginPage(SitePage):
    """Leads straight to WeChat. Only a browser that is logged in by a slip is first asked whose account that is."""

    template_name = "wechat/whose_slip.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if _is_member(request):
            return self.redirect_to_next()
        user = user_or_none(request)
        return super().get(request) if user and user.is_roster_guest else _leave(self, Purpose.LOG_IN)

    def post(self, request: HttpRequest) -> HttpResponse:
        return _leave(self, Purpose.LOG_IN, merge_slip_account="merge_slip_account" in request.POST)


class ConfirmPage(LoginRequiredMixin, SitePage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return _leave(self, Purpose.CONFIRM)


class LinkPage(MemberPage):
    template_name = "wechat/link.html"

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        passwords.confirm(self.request, user_of(self.request), **fields)
        return _leave(self, Purpose.LINK)


class UnlinkPage(MemberPage):
    template_name = "wechat/unlink.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(linked_at=selectors.linked_at(user_of(self.request)), **context)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        user = user_of(self.request)
        identities.unlink(self.request, user, fields.get("current_password", ""))
        browsers.stay_logged_in(self.request, user)
        messages.success(self.request, _("WeChat is unlinked."))
        if not user.recovery_digest:  # WeChat was their answer to a forgotten password
            return show_recovery_code(self, recovery.issue_code(user))
        return self.redirect_keeping_next("accounts:profile")


class Callback(SitePage):
    """Always redirects, so that the code stays out of the address bar, and a reload does not send it again."""

    http_method_names = ["get"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        trip = trips.find(request)
        destination = trip.destination if trip else "/"
        try:
            if trip is None:
                raise trips.Stale
            self._arrive(trip, trips.finish(request, trip))
        except trips.Stale:
            if not _is_member(request):
                messages.error(request, _("This WeChat log-in has expired. Please try again."))
        except Refused as refusal:
            if isinstance(refusal, Barred) and not request.user.is_authenticated:
                login(request, refusal.user)  # such a session only shows the sanction, and offers the user's data
                return HttpResponseRedirect(destination)
            messages.error(request, refusal.message)
        return HttpResponseRedirect(destination) if _is_member(request) else redirect_to_login(destination)

    def _arrive(self, trip: Trip, person: Person) -> None:
        request = self.request
        match trip.purpose:
            case Purpose.LOG_IN:
                user, _is_new = identities.find_or_create(request, person, merge_slip_account=trip.merge_slip_account)
                logins.log_in(request, user, merge_slip_account=trip.merge_slip_account)
            case Purpose.LINK:
                identities.link(user_of(request), person)
                messages.success(request, _("WeChat is linked. You can now log in with it."))
            case Purpose.CONFIRM:
                identities.confirm(request, user_of(request), person)
