from functools import cached_property
from http import HTTPStatus
from typing import Annotated, Any, TypedDict

from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from accounts.common.api import NoNextPage, route, with_description
from accounts.models import User
from accounts.selectors import user_of
from tournaments.api.serializers.players import show_user
from tournaments.api.serializers.teams import TeamStanding, show_team, show_team_standings
from tournaments.models import Tournament
from tournaments.selectors import access
from tournaments.selectors.standings import standings_of
from tournaments.teams import selectors, services
from tournaments.teams.api import serializers
from tournaments.teams.models import Team


class TeamStandings(TypedDict):
    """Always one page, because the ranking could change between two requests."""

    results: Annotated[list[TeamStanding], with_description("Best first.")]
    next: NoNextPage


class _OfATournament(ViewSet):
    lookup_value_regex = "[0-9]{1,9}"

    @property
    def user(self) -> User:
        return user_of(self.request)

    @cached_property
    def tournament(self) -> Tournament:
        return access.find(self.kwargs["tournament_id"])

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Checks before a body is parsed, because its errors would reveal which users exist."""
        super().initial(request, *args, **kwargs)
        if self.basename == "team" and self.action == "list":
            access.require_club_member(self.tournament, self.user)
        else:
            access.require_organiser(self.tournament.club, self.user)


class Teams(_OfATournament):
    @route("The teams, best first", None, TeamStandings)
    def list(self, request: Request, tournament_id: str) -> Response:
        standings = standings_of(access.find(tournament_id))
        return Response({"results": show_team_standings(standings, tournament_id), "next": None})

    @route("Organisers: add a team", serializers.TeamRequest, TeamStanding, status=201)
    def create(self, request: Request, tournament_id: str) -> Response:
        team = services.add_team(tournament_id, self.user, **serializers.TeamRequest.parse(request.data))
        return Response(_shown(team), status=HTTPStatus.CREATED)

    @route("Organisers: rename a team, or replace its members", serializers.TeamChangesRequest, TeamStanding)
    @action(["POST"], detail=True)
    def change(self, request: Request, tournament_id: str, pk: str) -> Response:
        changes = serializers.TeamChangesRequest.parse(request.data)
        return Response(_shown(services.change_team(tournament_id, self.user, int(pk), **changes)))

    @route("Organisers: remove a team", None, None)
    @action(["POST"], detail=True)
    def remove(self, request: Request, tournament_id: str, pk: str) -> Response:
        services.remove_team(tournament_id, self.user, int(pk))
        return Response(status=HTTPStatus.NO_CONTENT)

    @route("Organisers: the teams that the club's rosters name", None, serializers.RosterTeams)
    @action(["GET"], detail=False)
    def roster(self, request: Request, tournament_id: str) -> Response:
        teams = selectors.roster_teams(self.tournament).items()
        return Response({"results": [{"name": name, "users": [*map(str, ids)]} for name, ids in teams], "next": None})

    @route("Organisers: make the roster's teams", serializers.RosterTeamsRequest, TeamStandings)
    @roster.mapping.post
    def add_from_roster(self, request: Request, tournament_id: str) -> Response:
        services.add_from_roster(tournament_id, self.user, **serializers.RosterTeamsRequest.parse(request.data))
        return self.list(request, tournament_id)

    @route("Organisers: count all of a team's scores, or its best", serializers.TeamScoringRequest, TeamStandings)
    @action(["POST"], detail=False)
    def scoring(self, request: Request, tournament_id: str) -> Response:
        services.set_scoring(tournament_id, self.user, **serializers.TeamScoringRequest.parse(request.data))
        return self.list(request, tournament_id)


class KeptApart(_OfATournament):
    @route("Organisers: the people who are kept apart", None, serializers.KeptApartGroups)
    def list(self, request: Request, tournament_id: str) -> Response:
        groups = selectors.kept_apart(self.tournament).items()
        return Response({"results": [_show_group(*group) for group in groups], "next": None})

    @route("Organisers: keep people apart", serializers.KeepApartRequest, serializers.KeptApartGroup, status=201)
    def create(self, request: Request, tournament_id: str) -> Response:
        number = services.keep_apart(tournament_id, self.user, **serializers.KeepApartRequest.parse(request.data))
        users = selectors.kept_apart(self.tournament).get(number, [])
        return Response(_show_group(number, users), status=HTTPStatus.CREATED)

    @route("Organisers: let people share a table again", None, None)
    @action(["POST"], detail=True)
    def remove(self, request: Request, tournament_id: str, pk: str) -> Response:
        services.stop_keeping_apart(tournament_id, self.user, int(pk))
        return Response(status=HTTPStatus.NO_CONTENT)


def _shown(team: Team) -> TeamStanding:
    return show_team(selectors.line_of(access.find(team.tournament_id), team.pk))


def _show_group(number: int, users: list[User]) -> serializers.KeptApartGroup:
    return {"id": str(number), "users": list(map(show_user, users))}
