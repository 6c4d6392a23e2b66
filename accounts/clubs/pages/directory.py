"""Finding a club, and founding one."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from accounts.clubs import access, forms, listing
from accounts.clubs.pages.base import page_of
from accounts.clubs.services import clubs, joining
from accounts.requests import user_of, visitor_of
from accounts.site.pages import FormPage


class DirectoryPage(FormPage):
    template_name = "clubs/directory.html"
    form_class = forms.InvitationCodeForm
    next_page = "clubs:directory"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        mine = access.clubs_of(self.request.user)
        search = self.request.GET.get("q", "")
        others = listing.largest_first(listing.findable(search).exclude(pk__in=mine))
        page = page_of(self.request, others)
        return super().get_context_data(mine=listing.counted(mine), page=page, search=search, **context)

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        club = joining.invited_to(self.request, fields["code"])
        return redirect("clubs:invitation", club.pk, club.invite_code)


class NewClubPage(FormPage):
    template_name = "clubs/new.html"
    form_class = forms.ClubForm
    next_page = "clubs:new"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        visitor = visitor_of(request)
        if visitor is None or visitor.is_guest:
            return redirect_to_login(request.path, "accounts:signup")
        return super().dispatch(request, *args, **kwargs)

    def submit(self, fields: dict[str, Any]) -> HttpResponse:
        return redirect(clubs.create_club(user_of(self.request), **fields))
