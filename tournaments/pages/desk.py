"""The organiser's one screen. A ruling's form opens above the part that polls, so nothing typed is ever replaced."""

from typing import Any, Final

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.clubs.namesakes import tell_apart
from accounts.site.polls import LivePart
from tournaments import phrases
from tournaments.forms.rulings import FORMS, RulingForm
from tournaments.models import Entry, Tournament
from tournaments.pages.base import LivePage
from tournaments.pages.submitting import refusal_shown_on
from tournaments.services import access, log
from tournaments.services.overview import tables_of

_LATEST_NOTICES: Final = 5


class DeskPage(LivePage):
    needs_login = for_organisers = True
    template = "tournaments/desk.html"

    def get(self, request: HttpRequest, **route: Any) -> HttpResponse:
        access.require_organiser(self.tournament.club, self.user)
        return super().get(request, **route)

    def live_part(self) -> LivePart:
        return self.shared("desk", _overview, _state_of_play)


class RulingPage(DeskPage):
    def page_context(self) -> dict[str, Any]:
        return {"form": self._form(initial=self.request.GET.dict())}

    def post(self, request: HttpRequest, **_route: str) -> HttpResponse:
        access.require_organiser(self.tournament.club, self.user)
        form = self._form(data=request.POST)
        if form.is_valid():
            with refusal_shown_on(form):
                form.carry_out(self.user)
                messages.success(request, _("Done, and written in the log."))
                return redirect("tournaments:desk", self.tournament.id)
        return self.show(self.template, live=self.live_part(), form=form)

    def _form(self, **arguments: Any) -> RulingForm:
        if self.kwargs["ruling"] not in FORMS:
            raise Http404
        return FORMS[self.kwargs["ruling"]](self.tournament, **arguments)


def _state_of_play(tournament_id: str) -> object:
    """The desk also shows who is slow or offline, which changes with nothing stored."""
    tournament = access.find(tournament_id)
    return tournament.version, phrases.is_checking_in(tournament), tables_of(tournament)


def _overview(tournament: Tournament) -> LivePart:
    tables = tables_of(tournament)
    field = list(tournament.entries.select_related("user").order_by("registered_at", "pk"))
    names = tell_apart([entry.user for entry in field], tournament.club, for_staff=True)
    missing = (Entry.Status.REGISTERED, Entry.Status.WAITING, Entry.Status.DROPPED)
    context = {
        "tournament": tournament,
        "for_staff": True,
        "tables": [
            (table, [(seat, names.get(int(seat.user or 0), seat.name)) for seat in table.seats]) for table in tables
        ],
        "playing": sum(table.status == "playing" for table in tables),
        "present": sum(entry.status == Entry.Status.CHECKED_IN for entry in field),
        "missing": [(entry, names[entry.user_id]) for entry in field if entry.status in missing],
        "rulings": [(name, FORMS[name].title) for name in _rulings_open(tournament)],
        "notices": log.notices_of(tournament).reverse()[:_LATEST_NOTICES],
    }
    return LivePart.rendered("tournaments/parts/overview.html", context)


def _rulings_open(tournament: Tournament) -> list[str]:
    if tournament.status == Tournament.Status.SCHEDULED:
        return ["start", "check-in", "add-time", "withdraw", "cancel"]
    afterwards = ["void-hand", "correct-score"] if tournament.round_number else []
    if tournament.is_over:
        return afterwards
    switch = "resume" if tournament.paused else "pause"
    return [switch, "add-time", "substitute", *afterwards, "check-in", "withdraw", "cancel"]
