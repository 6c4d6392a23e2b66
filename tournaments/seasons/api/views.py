from http import HTTPStatus
from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.serializers import UserSerializer
from accounts.clubs.api.views.clubs import ClubViewSet
from accounts.clubs.selectors import require_member
from accounts.common.api import PageOf, paged, route, schema_ref
from engine.catalog import GAMES
from tables.api.answers import ListedTable, Snapshot
from tables.api.serializers import TableRequest
from tables.api.views import describe_tables
from tables.games import game_or_404
from tables.services.rooms import Terms
from tables.snapshot import snapshot
from tournaments.api.serializers.tournaments import TournamentSummary, show_summary
from tournaments.seasons import selectors, services
from tournaments.seasons.api.serializers import HouseRulesRequest, Season


class ClubPlayRoutes(ClubViewSet):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not (self.club.is_open and self.action in ("calendar", "season")):
            require_member(self.club, self.user)

    @route("The tournaments that are running or to come", None, PageOf(TournamentSummary))
    def calendar(self, request: Request, club_id: str) -> Response:
        ahead = self.club.tournaments.filter(finished_at=None)
        return paged(request, ahead, lambda page: list(map(show_summary, page)), "starts_at", "pk")

    @route("The members' open tables, newest first", None, PageOf(ListedTable))
    def tables(self, request: Request, club_id: str) -> Response:
        return paged(request, selectors.open_tables(self.club), describe_tables, "-created_at")

    @route("Open a members' table, with the house rules", TableRequest, Snapshot, status=201)
    def open_table(self, request: Request, club_id: str) -> Response:
        terms = TableRequest.parse(request.data)
        bots = terms.pop("bots")
        live = services.open_table(self.club, self.user, Terms(**terms), bots=bots)
        return Response(snapshot(live, self.user.pk), status=HTTPStatus.CREATED)

    @route("The house rules of every game", None, schema_ref("HouseRules"))
    def house_rules(self, request: Request, club_id: str) -> Response:
        return Response({name: selectors.house_rules_of(self.club, game) for name, game in GAMES.items()})

    @route("Staff: set a game's house rules", HouseRulesRequest, schema_ref("HouseRules"))
    def change_house_rules(self, request: Request, club_id: str, game_name: str) -> Response:
        services.change_house_rules(
            self.club, self.user, game_or_404(game_name), **HouseRulesRequest.parse(request.data)
        )
        return self.house_rules(request, club_id)

    @route("The season's points", None, Season)
    def season(self, request: Request, club_id: str) -> Response:
        person = UserSerializer().to_representation
        lines = [{**vars(line), "user": person(line.user)} for line in selectors.season_table(self.club)]
        return Response({"results": lines, "next": None, "since": self.club.season_start})
