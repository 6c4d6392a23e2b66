"""A tournament's own page, which is also its invitation, and entering and leaving it."""

from collections.abc import Callable
from typing import Any, ClassVar, Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.clubs.links import is_local
from accounts.models import User
from accounts.site.errors import Refused
from accounts.site.qr import qr_image
from tournaments import listing, phrases, wording
from tournaments.exports import downloads
from tournaments.models import Entry, Tournament
from tournaments.pages.base import LivePage, TournamentPage
from tournaments.services import access, entries, log
from tournaments.services.standings import standings_of

_LEADERS: Final = 10


class HomePage(LivePage):
    template = "tournaments/tournament.html"
    live_template = "tournaments/parts/progress.html"

    def page_context(self) -> dict[str, Any]:
        tournament = self.tournament
        url = self.request.build_absolute_uri(tournament.get_absolute_url())
        return {
            "is_organiser": access.is_organiser(tournament, self.request.user),
            "share_url": url,
            "share_qr": qr_image(url),
            "is_local": is_local(self.request),
            "conditions": phrases.conditions_of(tournament),
            "tie_breaks": wording.tie_breaks(tournament),
            "terms": phrases.terms_of(tournament),
        }

    def live_context(self) -> dict[str, Any]:
        tournament = self.tournament
        field = list(tournament.entries.select_related("user").order_by("registered_at", "pk"))
        waiting = [entry for entry in field if entry.status == Entry.Status.WAITING]
        own = next((entry for entry in field if entry.user_id == self.request.user.pk), None)
        placed = [entry for entry in field if entry.status in listing.WITH_A_PLACE]
        return {
            "own": own,
            "offer": self._offer(own),
            "place_in_line": waiting.index(own) + 1 if own and own in waiting else None,
            "placed": placed,
            "present": sum(entry.status == Entry.Status.CHECKED_IN for entry in placed),
            "is_full": tournament.max_players is not None and len(placed) >= tournament.max_players,
            "waiting": waiting,
            "cancellation": log.cancellation_of(tournament),
            "following": Tournament.objects.filter(previous=tournament).first(),
            "notices": log.notices_of(tournament).reverse(),
            **(self._play(own) if tournament.round_number else {}),
        }

    def _offer(self, own: Entry | None) -> str | None:
        """The one step that the visitor can take towards playing."""
        tournament = self.tournament
        has_played = own is not None and own.ranked
        may_enter = not tournament.is_over if has_played else tournament.takes_entries
        if not may_enter or (own and (own.checked_in_at or own.cut_after)):
            return None
        if tournament.status == Tournament.Status.RUNNING:
            return "return" if has_played else "late"
        if phrases.is_checking_in(tournament):
            return "check_in"
        return "register" if own is None or own.status == Entry.Status.WITHDRAWN else None

    def _play(self, own: Entry | None) -> dict[str, Any]:
        tournament = self.tournament
        rounds = range(1, tournament.round_number + 1)
        shown = next((number for number in rounds if str(number) == self.request.GET.get("round")), rounds[-1])
        standings, byes = standings_of(tournament), listing.byes(tournament, shown)
        return {
            "final": standings.final,
            "leaders": [line for line in standings.lines if line.standing.rank <= _LEADERS or line.entry == own],
            "rounds": rounds,
            "shown_round": shown,
            "lineups": listing.lineups(tournament, shown),
            "byes": byes,
            "has_bye": shown == rounds[-1] and self.request.user in byes,
        }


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
        return downloads.results_of(self.tournament, extension)


class CalendarFile(TournamentPage):
    def get(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        return downloads.date_of(request, self.tournament)
