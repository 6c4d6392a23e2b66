"""The base classes of the tournament pages: access checks, and the part of a page that refreshes itself."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views import View
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from accounts.clubs.models import STAFF_ROLES
from accounts.common import polls
from accounts.common.errors import InvalidField, Refused
from accounts.models import User
from accounts.selectors import user_of, user_or_none
from tournaments.models import Tournament
from tournaments.selectors import access
from tournaments.selectors.stamps import stamp_of

T = TypeVar("T")


@method_decorator(never_cache, name="dispatch")
class TournamentPage(View):
    """A page of one tournament. Anyone may open the site's tournaments.

    At a club's tournament, an anonymous visitor is sent to log in, and a non-member is sent to the club's page.
    """

    needs_login: ClassVar[bool] = False

    @cached_property
    def tournament(self) -> Tournament:
        return access.find(self.kwargs["tournament_id"])

    @cached_property
    def rights(self) -> access.Rights:
        return access.rights_of(self.tournament, user_or_none(self.request))

    @property
    def user(self) -> User:
        return user_of(self.request)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        club, viewer = self.tournament.club, user_or_none(request)
        if self.rights.may_see and (viewer or not self.needs_login):
            return super().dispatch(request, *args, **kwargs)
        if club and viewer:
            messages.warning(request, _("That tournament is for the members of this club."))
            return redirect(club)
        return redirect_to_login(request.path if request.method == "GET" else self.tournament.get_absolute_url())

    def show(self, template: str, **context: Any) -> HttpResponse:
        return render(self.request, template, {"tournament": self.tournament, **context})


class LivePage(TournamentPage):
    """A page with a part that refreshes itself, by polling the page's own address."""

    template: ClassVar[str]
    for_organisers: ClassVar[bool] = False

    @classmethod
    def as_view(cls, **options: Any) -> Callable[..., HttpResponseBase]:
        return polls.allow_fast_polls(super().as_view(**options))

    def live_part(self) -> polls.LivePart:
        raise NotImplementedError

    def page_context(self) -> dict[str, Any]:
        return {}

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if polls.is_poll(request):
            return self._answer_poll(request, kwargs["tournament_id"])
        return super().dispatch(request, *args, **kwargs)

    def get(self, request: HttpRequest, **_route: Any) -> HttpResponse:
        return self.show(self.template, live=self.live_part(), **self.page_context())

    def shared(self, name: str, build: Callable[[Tournament], T], stamp: Callable[[str], object] | None = None) -> T:
        """Returns `build(tournament)`, cached for all readers in this language until `stamp` changes."""
        tournament_id = self.tournament.id
        return polls.cached_in_process(
            self.request,
            (tournament_id, name, get_language()),
            lambda: build(access.find(tournament_id)),
            lambda: stamp(tournament_id) if stamp else (stamp_of(self.tournament), self.tournament.is_check_in_open),
        )

    def audience(self, tournament_id: str) -> "_Audience":
        return polls.cached_in_process(self.request, (tournament_id, "audience"), lambda: _Audience.of(tournament_id))

    @method_decorator(never_cache)
    def _answer_poll(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        audience = self.audience(tournament_id)
        admitted = audience.organisers if self.for_organisers else audience.members
        if admitted is not None and request.user.pk not in admitted:
            return HttpResponseClientRefresh()  # htmx would put a redirect's whole page inside this one
        self.tournament = audience.tournament
        return self.live_part().answer(request)


@dataclass(frozen=True)
class _Audience:
    """Who may poll a tournament. It is loaded once and shared by all polls."""

    tournament: Tournament
    members: set[int] | None  # None if anybody may
    organisers: set[int]

    @classmethod
    def of(cls, tournament_id: str) -> "_Audience":
        tournament = access.find(tournament_id)
        if tournament.club is None:
            return cls(tournament, None, set(User.objects.filter(is_staff=True).values_list("pk", flat=True)))
        roles = dict(tournament.club.memberships.values_list("user", "role"))
        staff = {user for user, role in roles.items() if role in STAFF_ROLES and not tournament.club.closed_at}
        return cls(tournament, set(roles), staff)


@contextmanager
def refusal_shown_on(form: Form) -> Iterator[None]:
    """Catches a service's refusal, and shows its message on the form, beside the field that it names."""
    try:
        yield
    except Refused as refusal:
        field = refusal.field if isinstance(refusal, InvalidField) and refusal.field in form.fields else None
        form.add_error(field, refusal.message)
