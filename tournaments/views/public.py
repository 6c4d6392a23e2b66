"""What goes beyond the club: a tournament's link as outsiders see it, its published results, and its certificates."""

from contextlib import suppress
from functools import cached_property
from typing import Any, Final

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.clubs.models import Admission, Club
from accounts.clubs.selectors import is_localhost
from accounts.common.errors import Conflict, Missing, Refused
from accounts.common.views import FormPage
from accounts.selectors import user_or_none
from accounts.services import guests
from accounts.site.selectors import current_settings
from tournaments import wording
from tournaments.exports.certificates import certificates_of
from tournaments.forms.public import DEFAULT_PLACES, CertificatesForm, JoinForm
from tournaments.models import Tournament
from tournaments.selectors import access, standings
from tournaments.services import entries, joining, publishing
from tournaments.teams import selectors as teams
from tournaments.views.base import TournamentPage

_ROWS_PER_PAGE: Final = 200


class InvitationPage(FormPage):
    """A club's tournament for somebody outside the club: the event without its people, and the way in.

    Its address may hold the club's invitation code. Only a POST joins, so a chat app's link preview changes nothing.
    """

    template_name = "tournaments/invitation.html"
    club: Club

    @cached_property
    def tournament(self) -> Tournament:
        return access.find(self.kwargs["tournament_id"])

    @cached_property
    def is_invited(self) -> bool:
        with suppress(Missing, Conflict):  # replaced, or the club has closed
            if code := self.kwargs.get("code"):
                joining.check_invitation(self.request, self.tournament, code)
                return True
        return False

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if self.tournament.club is None or access.rights_of(self.tournament, request.user).may_see:
            return redirect(self.tournament)
        if self.tournament.exhibition and user_or_none(request) is None:  # they come to watch, with the demo's log-in
            return redirect_to_login(self.tournament.get_absolute_url())
        self.club = self.tournament.club
        return super().dispatch(request, *args, **kwargs)

    def get_success_url(self) -> str:
        return self.request.path if "code" in self.kwargs else self.tournament.get_absolute_url()

    def get_form(self, form_class: type[Form] | None = None) -> Form:
        is_anonymous = user_or_none(self.request) is None
        return JoinForm(self.club, is_anonymous=is_anonymous, is_invited=self.is_invited, **self.get_form_kwargs())

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        tournament, user = self.tournament, user_or_none(self.request)
        must_apply = self.club.admission == Admission.APPROVAL and not self.is_invited
        applications = self.club.applications.filter(tournament=tournament.id)
        taken = entries.places_taken(tournament)
        return super().get_context_data(
            tournament=tournament,
            club=self.club,
            taken=taken,
            is_full=tournament.max_players is not None and taken >= tournament.max_players,
            is_stale="code" in self.kwargs and not self.is_invited,
            must_apply=must_apply,
            has_applied=must_apply and user is not None and applications.filter(user=user).exists(),
            following=Tournament.objects.filter(previous=tournament).first(),
            conditions=wording.conditions_of(tournament),
            **context,
        )

    def submit(self, fields: dict[str, str]) -> HttpResponse:
        if "note" in fields and user_or_none(self.request) is None:  # an applicant needs an account to come back to
            return self.redirect_keeping_next("accounts:signup")
        if "invite_code" in fields:
            joining.check_invitation(self.request, self.tournament, fields["invite_code"])
        is_invited = "invite_code" in fields or self.is_invited
        user = guests.ensure_user(self.request, fields.get("display_name", ""))
        try:
            if joining.join(self.tournament, user, is_invited=is_invited, note=fields.get("note", "")):
                messages.success(self.request, _("Welcome to the club!"))
        except Refused as refusal:
            if not access.rights_of(self.tournament, user).may_see:
                raise
            messages.error(self.request, refusal.message)
        return redirect(self.tournament)


class ResultsPage(TournamentPage):
    """The standings with nothing but names and figures, for anybody once they are published. A POST does that."""

    @cached_property
    def rights(self) -> access.Rights:
        rights = access.rights_of(self.tournament, self.request.user)
        return rights._replace(may_see=rights.may_see or self.tournament.results_public)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not self.rights.may_see:
            messages.warning(request, _("The results of this tournament are for the members of its club."))
            return redirect(self.tournament)
        return super().dispatch(request, *args, **kwargs)

    def get(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        tournament, all_teams = self.tournament, teams.team_lines(self.tournament)
        table, team_of = standings.standings_of(tournament), teams.team_names(all_teams)
        page = Paginator(table.lines, _ROWS_PER_PAGE).get_page(request.GET.get("page"))
        return self.show(
            "tournaments/results.html",
            final=table.final,
            podium=[line for line in table.lines[:3] if line.standing.played],
            page=page,
            rows=[(line, team_of.get(line.entry.user_id)) for line in page],
            teams=Paginator(all_teams, _ROWS_PER_PAGE).get_page(request.GET.get("teams")),
            team_explanation=teams.explanation(tournament),
            is_organiser=self.rights.may_organise,
            is_public=access.may_see_results(tournament, None),
            share_url=request.build_absolute_uri(request.path),
            is_local=is_localhost(request),
        )

    def post(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        access.require_organiser(self.tournament.club, request.user)
        publishing.set_published(tournament_id, self.user, public="publish" in request.POST)
        return redirect(request.path)


class CertificatesPage(TournamentPage):
    needs_login = True

    def get(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        tournament = self.tournament
        access.require_organiser(tournament.club, self.user)
        issuer = tournament.club.name if tournament.club else current_settings().name
        defaults: dict[str, Any] = {"players": DEFAULT_PLACES, "teams": DEFAULT_PLACES, "issuer": issuer}
        form = CertificatesForm(defaults | request.GET.dict())
        wanted = form.cleaned_data if form.is_valid() else defaults
        try:
            certificates = certificates_of(tournament, players=wanted["players"], teams=wanted["teams"] or 0)
        except Refused as refusal:
            messages.warning(request, refusal.message)
            return redirect("tournaments:results", tournament_id)
        context = {"certificates": certificates, "issuer": wanted["issuer"], "has_teams": tournament.teams.exists()}
        return self.show("tournaments/certificates.html", form=form, **context)
