"""The players' pages: the list of tournaments, a tournament's page, entering and leaving, and the standings."""

import math
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Final

from cachetools import TTLCache, cached
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.clubs.models import STAFF_ROLES
from accounts.clubs.selectors import clubs_of, is_localhost
from accounts.common.errors import Missing, Refused
from accounts.common.pacing import batched
from accounts.common.polls import LivePart, is_poll
from accounts.common.views import qr_image
from accounts.models import User
from accounts.selectors import user_or_none
from tables.live import presence
from tournaments import wording
from tournaments.exports import downloads
from tournaments.models import Entry, Notice, Tournament
from tournaments.models.tournament import MAX_PLAYERS
from tournaments.selectors import access, lists
from tournaments.selectors.standings import standings_of
from tournaments.services import entries
from tournaments.teams import selectors as teams
from tournaments.views.base import LivePage, TournamentPage
from tournaments.views.progress import Progress
from tournaments.views.public import InvitationPage

_PAST_PAGE_SIZE: Final = 20

_ROWS_PER_PAGE: Final = 600
_ROWS_PER_SCREEN: Final = 60
_ROWS_PER_COLUMN: Final = 15
_TEAMS_IN_THE_STRIP: Final = 10


@require_safe
@never_cache
def directory(request: HttpRequest) -> HttpResponse:
    user = user_or_none(request)
    visible, own = access.visible_to(user), lists.entered_by(user)
    others = visible.exclude(own)
    context = {
        "groups": [
            (_("You have entered"), lists.unfinished(visible.filter(own))),
            (_("In your clubs"), lists.unfinished(others.exclude(club=None))),
            (_("Open to everybody"), lists.unfinished(others.filter(club=None))),
        ],
        "anything_ahead": visible.filter(finished_at=None).exists(),
        "past": Paginator(lists.finished(visible), _PAST_PAGE_SIZE).get_page(request.GET.get("page")),
        "own_clubs": clubs_of(user).filter(closed_at=None, memberships__user=user, memberships__role__in=STAFF_ROLES),
    }
    return render(request, "tournaments/directory.html", context)


class HomePage(LivePage):
    """A tournament's own page. Its link is also the invitation."""

    template = "tournaments/tournament.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method in ("GET", "HEAD") and not is_poll(request) and not self.rights.may_see:
            return InvitationPage.as_view()(request, *args, **kwargs)
        return super().dispatch(request, *args, **kwargs)

    def page_context(self) -> dict[str, Any]:
        url = self.request.build_absolute_uri(self.tournament.get_absolute_url())
        fixed = _fixed_parts(self.tournament, url, is_localhost(self.request))
        return {"is_organiser": self.rights.may_organise, "joining": self._joining_link(), **fixed}

    def live_part(self) -> LivePart:
        viewer = user_or_none(self.request)
        if viewer:
            presence.mark_on_site([viewer.pk])
        return self.shared("progress", Progress).for_reader(viewer, self.request.GET, self.tournament.version)

    def _joining_link(self) -> dict[str, str] | None:
        """An organiser gets a second link, which also lets a person into a club that is not open."""
        club = self.tournament.club
        if not (club and self.rights.may_organise and self.tournament.takes_entries) or club.is_open:
            return None
        path = reverse("tournaments:join", args=[self.tournament.id, club.invite_code])
        return {"path": path, "url": self.request.build_absolute_uri(path)}


@cached(
    TTLCache(maxsize=64, ttl=60),
    key=lambda tournament, *rest: (repr(tournament.stage), get_language(), *rest),
    condition=threading.Condition(),
)
def _fixed_parts(tournament: Tournament, url: str, is_local: bool) -> dict[str, str]:
    """Renders the heading, the terms and the invitation, which are the same for every reader."""
    context = {
        "tournament": tournament,
        "share_url": url,
        "share_qr": qr_image(url),
        "is_local": is_local,
        "conditions": wording.conditions_of(tournament),
        "tie_breaks": wording.tie_breaks(tournament),
        "terms": wording.terms_of(tournament),
    }
    parts = ("poster", "summary", "about")
    return {part: render_to_string(f"tournaments/parts/{part}.html", context) for part in parts}


class EntryAction(TournamentPage):
    """A button that calls `service` to change the user's entry."""

    needs_login = True
    service: ClassVar[Callable[[str, User], Entry]]

    def post(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        try:
            type(self).service(tournament_id, self.user)
        except Refused as refusal:
            messages.error(request, refusal.message)
        return redirect(self.tournament)


class RegisterAction(EntryAction):
    service = entries.register


class CheckInAction(EntryAction):
    service = entries.check_in


class WithdrawPage(EntryAction):
    service = entries.withdraw

    def get(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        return self.show("tournaments/withdraw.html")


class ResultsFile(TournamentPage):
    def get(self, request: HttpRequest, tournament_id: str, extension: str) -> HttpResponse:
        return downloads.results_of(self.tournament, extension, request.user)


class CalendarFile(TournamentPage):
    def get(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        return downloads.date_of(request, self.tournament)


class StandingsPage(LivePage):
    """The standings, laid out for a projector."""

    template = "tournaments/standings.html"

    def live_part(self) -> LivePart:
        if is_poll(self.request):
            for_staff = self.request.user.pk in self.audience(self.tournament.id).organisers
        else:
            for_staff = self.rights.may_organise
        pages = range(1, MAX_PLAYERS // _ROWS_PER_PAGE + 2)
        number = {str(number): number for number in pages}.get(self.request.GET.get("page", ""), 1)
        if self.request.GET.get("show") == "teams":
            return self.shared(f"team board {number}", partial(_team_board, number=number))
        return self.shared(f"board {for_staff} {number}", partial(_board, number=number, for_staff=for_staff))


def _board(tournament: Tournament, *, number: int, for_staff: bool) -> LivePart:
    standings = standings_of(tournament)
    page = Paginator(standings.lines, _ROWS_PER_PAGE).get_page(number)
    rows = list(page)
    if for_staff:
        names = lists.names_of(tournament, [line.entry.user for line in rows], for_staff=True)
        rows = [replace(line, name=names[line.entry.user_id]) for line in rows]
    team_lines = teams.team_lines(tournament)
    team_of = teams.team_names(team_lines)
    context = {
        "tournament": tournament,
        "final": standings.final,
        "page": page,
        "teams": team_lines[:_TEAMS_IN_THE_STRIP],
        "screens": list(batched([(line, team_of.get(line.entry.user_id)) for line in rows], _ROWS_PER_SCREEN)),
        "columns": math.ceil(min(len(rows), _ROWS_PER_SCREEN) / _ROWS_PER_COLUMN),
    }
    return LivePart.rendered("tournaments/parts/board.html", context)


def _team_board(tournament: Tournament, *, number: int) -> LivePart:
    page = Paginator(teams.team_lines(tournament), _ROWS_PER_PAGE).get_page(number)
    context = {
        "tournament": tournament,
        "page": page,
        "screens": list(batched(page, _ROWS_PER_SCREEN)),
        "columns": math.ceil(min(len(page), _ROWS_PER_SCREEN) / _ROWS_PER_COLUMN),
        "explanation": teams.explanation(tournament),
    }
    return LivePart.rendered("teams/board.html", context)


class PlayerPage(TournamentPage):
    """The hands and corrections that make up one player's score."""

    def get(self, request: HttpRequest, tournament_id: str, user_id: int) -> HttpResponse:
        line = next((line for line in standings_of(self.tournament).lines if line.entry.user_id == user_id), None)
        if line is None:
            raise Missing("not_ranked", _("That player is not in the standings."))
        corrections = lists.notices_of(self.tournament).filter(kind=Notice.Kind.SCORE_CORRECTED, player=user_id)
        standing = line.standing
        byes = [(number, None, worth) for number, worth in standing.byes.items()]
        rows = sorted([*((hand.round, hand, hand.score) for hand in standing.hands), *byes], key=lambda row: row[0])
        return self.show("tournaments/player.html", entry=line.entry, standing=standing, rows=rows, notices=corrections)
