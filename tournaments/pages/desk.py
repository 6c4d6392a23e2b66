"""The organiser's one screen. A ruling's form opens above the part that polls, so nothing typed is ever replaced."""

from typing import Any, Final

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.forms.rulings import FORMS, RulingForm
from tournaments.models import Entry, Tournament
from tournaments.pages.base import LivePage
from tournaments.pages.submitting import submit_once
from tournaments.services import access, log
from tournaments.services.overview import overview_of

_LATEST_NOTICES: Final = 5


class DeskPage(LivePage):
    needs_login = True
    template = "tournaments/desk.html"
    live_template = "tournaments/parts/overview.html"

    def live_url(self) -> str:
        return reverse("tournaments:desk", args=[self.tournament.id])

    def live_context(self) -> dict[str, Any]:
        tournament = self.tournament
        tables = overview_of(tournament, self.user)  # refuses all but an organiser
        field = list(tournament.entries.select_related("user").order_by("registered_at", "pk"))
        missing = (Entry.Status.REGISTERED, Entry.Status.WAITING, Entry.Status.DROPPED)
        return {
            "tables": tables,
            "playing": sum(table.status == "playing" for table in tables),
            "present": sum(entry.status == Entry.Status.CHECKED_IN for entry in field),
            "missing": [entry for entry in field if entry.status in missing and not tournament.is_over],
            "rulings": [(name, FORMS[name].title) for name in _rulings_open(tournament)],
            "notices": log.notices_of(tournament).reverse()[:_LATEST_NOTICES],
        }


class RulingPage(DeskPage):
    def page_context(self) -> dict[str, Any]:
        return {"form": self._form(initial=self.request.GET.dict())}

    def post(self, request: HttpRequest, **_route: str) -> HttpResponse:
        access.require_organiser(self.tournament.club, self.user)
        form = self._form(data=request.POST)

        def rule() -> str:
            form.carry_out(self.user)
            messages.success(request, _("Done, and written in the log."))
            return self.live_url()

        if form.is_valid() and (destination := submit_once(request, form, rule, meanwhile=self.live_url())):
            return redirect(destination)
        return self.show(self.template, live=self.live_part(), form=form)

    def _form(self, **arguments: Any) -> RulingForm:
        if self.kwargs["ruling"] not in FORMS:
            raise Http404
        return FORMS[self.kwargs["ruling"]](self.tournament, **arguments)


def _rulings_open(tournament: Tournament) -> list[str]:
    if tournament.status == Tournament.Status.SCHEDULED:
        return ["start", "check-in", "add-time", "withdraw", "cancel"]
    afterwards = ["void-hand", "correct-score"] if tournament.round_number else []
    if tournament.is_over:
        return afterwards
    switch = "resume" if tournament.paused else "pause"
    return [switch, "add-time", "substitute", *afterwards, "check-in", "withdraw", "cancel"]
