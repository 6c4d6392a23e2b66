"""The page of a tournament's teams, and the organiser's pages that change them."""

from collections import Counter
from typing import Any, Final

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.common.errors import Refused
from tournaments.selectors import access, lists
from tournaments.teams import forms, selectors, services
from tournaments.views.base import TournamentPage, refusal_shown_on

_TEAMS_PER_PAGE: Final = 100


class _Page(TournamentPage):
    def back_to_teams(self) -> HttpResponse:
        return redirect("teams:teams", self.tournament.id)

    def require_organiser(self) -> None:
        access.require_organiser(self.tournament.club, self.request.user)


class TeamsPage(_Page):
    """Shows every team with its members. A POST sets how a team scores."""

    def get(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        return self._show(forms.ScoringForm(initial={"best": self.tournament.team_best}))

    def post(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        self.require_organiser()
        form = forms.ScoringForm(request.POST)
        if form.is_valid():
            with refusal_shown_on(form):
                changed = services.set_scoring(tournament_id, self.user, **form.cleaned_data)
                messages.success(request, selectors.explanation(changed))
                return self.back_to_teams()
        return self._show(form)

    def _show(self, form: forms.ScoringForm) -> HttpResponse:
        lines = selectors.team_lines(self.tournament)
        page = Paginator(lines, _TEAMS_PER_PAGE).get_page(self.request.GET.get("page"))
        advice = self._advice(lines) if self.rights.may_organise else {}
        explanation = selectors.explanation(self.tournament)
        return self.show("teams/teams.html", page=page, explanation=explanation, form=form, **advice)

    def _advice(self, lines: list[selectors.TeamLine]) -> dict[str, Any]:
        """What an organiser should know before the start: who was forgotten, and what would be unfair or impossible."""
        tournament = self.tournament
        playing = set(tournament.entries.filter(status__in=lists.WITH_A_PLACE).values_list("user", flat=True))
        team_of = selectors.team_names(lines)
        sizes = Counter(team_of[user_id] for user_id in playing if user_id in team_of)
        tables = len(playing) // tournament.table_size
        counted = {min(sizes[line.name], tournament.team_best or len(playing)) for line in lines}
        return {
            "is_organiser": True,
            "without_team": len(playing - team_of.keys()),
            "tables": tables,
            "too_large": [name for name, size in sizes.items() if size > tables > 0],
            "is_uneven": len(counted) > 1,
        }


class TeamPage(_Page):
    """Adds a team, or changes or removes one."""

    needs_login = True

    def get(self, request: HttpRequest, tournament_id: str, team_id: int | None = None) -> HttpResponse:
        self.require_organiser()
        initial = {}
        if team_id is not None:
            team = selectors.find_team(self.tournament, team_id)
            initial = {"name": team.name, "users": list(team.members.values_list("user", flat=True))}
        form = forms.TeamForm(selectors.candidates(self.tournament), initial=initial)
        return self.show("teams/team.html", form=form, team_id=team_id)

    def post(self, request: HttpRequest, tournament_id: str, team_id: int | None = None) -> HttpResponse:
        self.require_organiser()
        if team_id is not None and "remove" in request.POST:
            services.remove_team(tournament_id, self.user, team_id)
            return self.back_to_teams()
        form = forms.TeamForm(selectors.candidates(self.tournament), request.POST)
        if form.is_valid():
            with refusal_shown_on(form):
                if team_id is None:
                    services.add_team(tournament_id, self.user, **form.cleaned_data, move=True)
                else:
                    services.change_team(tournament_id, self.user, team_id, **form.cleaned_data, move=True)
                return self.back_to_teams()
        return self.show("teams/team.html", form=form, team_id=team_id)


class RosterPage(_Page):
    """Makes teams from the club's rosters."""

    needs_login = True

    def get(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        self.require_organiser()
        teams = selectors.roster_teams(self.tournament)
        names = {candidate.user_id: candidate.name for candidate in selectors.candidates(self.tournament)}
        rows = [(team, [names.get(user_id) for user_id in user_ids]) for team, user_ids in teams.items()]
        return self.show("teams/roster.html", teams=rows)

    def post(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        self.require_organiser()
        names, only_entered = request.POST.getlist("names"), "only_entered" in request.POST
        try:
            count = len(services.add_from_roster(tournament_id, self.user, names=names, only_entered=only_entered))
        except Refused as refusal:
            messages.error(request, refusal.message)
            return self.back_to_teams()
        if not count:
            messages.warning(request, _("Nobody was added to a team."))
            return redirect(request.path)
        message = ngettext(
            "%(count)d team was taken from the roster.", "%(count)d teams were taken from the roster.", count
        )
        messages.success(request, message % {"count": count})
        return self.back_to_teams()


class ApartPage(_Page):
    """Lists the people who are kept apart. A POST adds a group, or at a group's own address, removes it."""

    needs_login = True

    def get(self, request: HttpRequest, tournament_id: str, group: int | None = None) -> HttpResponse:
        self.require_organiser()
        return self._show(forms.PeopleForm(selectors.candidates(self.tournament)))

    def post(self, request: HttpRequest, tournament_id: str, group: int | None = None) -> HttpResponse:
        self.require_organiser()
        if group is not None:
            services.stop_keeping_apart(tournament_id, self.user, group)
            return redirect("teams:apart", tournament_id)
        form = forms.PeopleForm(selectors.candidates(self.tournament), request.POST)
        if form.is_valid():
            with refusal_shown_on(form):
                services.keep_apart(tournament_id, self.user, **form.cleaned_data)
                return redirect("teams:apart", tournament_id)
        return self._show(form)

    def _show(self, form: forms.PeopleForm) -> HttpResponse:
        groups = selectors.kept_apart(self.tournament)
        names = lists.names_of(self.tournament, [user for group in groups.values() for user in group], for_staff=True)
        rows = [(number, [names[user.pk] for user in users]) for number, users in groups.items()]
        return self.show("teams/apart.html", form=form, groups=rows)
