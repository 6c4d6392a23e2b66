"""A tournament's own page, which is also its invitation, and entering and leaving it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ClassVar, Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.clubs.links import is_local
from accounts.models import User
from accounts.requests import visitor_of
from accounts.site.errors import Refused
from accounts.site.polls import LivePart
from accounts.site.qr import qr_image
from tables.services import presence
from tournaments import phrases, wording
from tournaments.exports import downloads
from tournaments.models import Entry
from tournaments.pages.base import LivePage, TournamentPage
from tournaments.pages.progress import Progress
from tournaments.services import access, entries

_share_code: Final = lru_cache(maxsize=64)(qr_image)  # drawing one takes longer than the rest of the page


class HomePage(LivePage):
    template = "tournaments/tournament.html"

    def page_context(self) -> dict[str, Any]:
        tournament = self.tournament
        url = self.request.build_absolute_uri(tournament.get_absolute_url())
        return {
            "is_organiser": access.is_organiser(tournament, self.request.user),
            "share_url": url,
            "share_qr": _share_code(url),
            "is_local": is_local(self.request),
            "conditions": phrases.conditions_of(tournament),
            "tie_breaks": wording.tie_breaks(tournament),
            "terms": phrases.terms_of(tournament),
        }

    def live_part(self) -> LivePart:
        rounds = {str(number): number for number in range(1, self.tournament.round_number + 1)}
        asked = rounds.get(self.request.GET.get("round", ""))
        progress = self.shared(f"progress {asked}", lambda tournament: Progress(tournament, asked))
        visitor = visitor_of(self.request)
        if visitor:
            presence.note_on_site([visitor.pk])
        return progress.for_reader(visitor)


class EntryAction(TournamentPage):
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
