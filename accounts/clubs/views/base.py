"""Base classes for the club pages. They find the club in the URL, and check the user's role in it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from accounts.clubs import selectors
from accounts.clubs.models import Club, Membership
from accounts.common.views import SitePage
from accounts.models import User
from accounts.selectors import user_of, user_or_none

_PAGE_SIZE = 100


class ClubPage(SitePage):
    """A page about one club. If `guard` is set, an anonymous visitor is sent to log in, and `guard` checks others."""

    guard: ClassVar[Callable[[Club, User], Membership] | None] = None

    @cached_property
    def club(self) -> Club:
        return selectors.get_club(self.kwargs["club_id"])

    @cached_property
    def membership(self) -> Membership | None:
        return selectors.membership_of(self.club.pk, self.request.user)

    @property
    def user(self) -> User:
        return user_of(self.request)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if guard := type(self).guard:
            if user_or_none(request) is None:
                return redirect_to_login(self.get_success_url())
            guard(self.club, self.user)
        return super().dispatch(request, *args, **kwargs)

    def get_success_url(self) -> str:
        """After logging in or signing up from a club's page, the user returns to it."""
        return self.request.get_full_path() if self.request.method == "GET" else self.club.get_absolute_url()

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        is_staff = self.membership is not None and self.membership.is_staff and not self.club.closed_at
        return super().get_context_data(club=self.club, membership=self.membership, is_staff=is_staff, **context)

    def redirect_to(self, route: str) -> HttpResponse:
        """Redirects to another page of this club."""
        return redirect(f"clubs:{route}", self.club.pk)


class MemberPage(ClubPage):
    guard = selectors.require_member


class StaffPage(ClubPage):
    guard = selectors.require_staff


class StaffAction(StaffPage):
    """A URL that only a button posts to. A GET, for example from the browser's history, goes to the club's page."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.redirect_to("home")


def page_of(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, _PAGE_SIZE).get_page(request.GET.get("page"))
