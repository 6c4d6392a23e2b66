"""What the tournament pages share: who is let in, and the part of a page that refreshes itself."""

import hashlib
from functools import cached_property
from http import HTTPStatus
from typing import Any, ClassVar

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views import View
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from accounts.clubs.access import is_member
from accounts.models import User
from accounts.requests import user_of, visitor_of
from tournaments.models import Tournament
from tournaments.services import access


@method_decorator(never_cache, name="dispatch")
class TournamentPage(View):
    """The site's tournaments are open to all. At a club's, a stranger is sent to log in and an outsider to the club."""

    needs_login: ClassVar[bool] = False

    @cached_property
    def tournament(self) -> Tournament:
        return access.find(self.kwargs["tournament_id"])

    @property
    def user(self) -> User:
        return user_of(self.request)

    @property
    def is_poll(self) -> bool:
        return "X-Shown" in self.request.headers

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        club, visitor = self.tournament.club, visitor_of(request)
        if is_member(club.pk, visitor) if club else visitor or not self.needs_login:
            return super().dispatch(request, *args, **kwargs)
        if self.is_poll:  # a redirect would put a whole page inside this one
            return HttpResponseClientRefresh()
        if club and visitor:
            messages.warning(request, _("That tournament is for the members of this club."))
            return redirect(club)
        return redirect_to_login(request.path if request.method == "GET" else self.tournament.get_absolute_url())

    def show(self, template: str, **context: Any) -> HttpResponse:
        return render(self.request, template, {"tournament": self.tournament, **context})


class LivePage(TournamentPage):
    """A page with a part that polls. That part must hold no field and nothing that unfolds, as it is replaced whole."""

    template: ClassVar[str]
    live_template: ClassVar[str]

    def live_context(self) -> dict[str, Any]:
        raise NotImplementedError

    def page_context(self) -> dict[str, Any]:
        return {}

    def live_url(self) -> str:
        return self.request.get_full_path()

    def get(self, request: HttpRequest, **_route: Any) -> HttpResponse:
        live = self.live_part()
        if not self.is_poll:
            return self.show(self.template, live=live, **self.page_context())
        if request.headers["X-Shown"] == live["digest"]:
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        return self.show("tournaments/parts/live.html", live=live)

    def live_part(self) -> dict[str, str]:
        context = {"tournament": self.tournament, **self.live_context()}
        html = render_to_string(self.live_template, context, self.request)
        return {"html": html, "digest": hashlib.sha256(html.encode()).hexdigest()[:16], "url": self.live_url()}
