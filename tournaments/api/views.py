from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from accounts.clubs.api.views.clubs import ClubViewSet
from accounts.clubs.selectors import get_club, require_member
from accounts.common.api import PageOf, RequestBody, paged, route
from accounts.models import User
from accounts.selectors import user_of
from tables.live import presence
from tournaments import models
from tournaments.api.serializers.plans import TournamentChangesRequest, TournamentRequest
from tournaments.api.serializers.players import Standings, TournamentEntry, show_entry, show_standings_with_hands
from tournaments.api.serializers.rulings import (
    AddTimeRequest,
    CancelRequest,
    CorrectionRequest,
    EndEarlyRequest,
    MoveRoundRequest,
    Overview,
    PlayerRulingRequest,
    RoundRequest,
    RulingRequest,
    StartRequest,
    SubstituteRequest,
    TournamentNotice,
    VoidRequest,
    show_notices,
)
from tournaments.api.serializers.tournaments import (
    ListQuery,
    RoundSeating,
    Tournament,
    TournamentSummary,
    show_seating,
    show_summary,
    show_tournament,
)
from tournaments.exports import downloads
from tournaments.models import Entry, Notice
from tournaments.selectors import access, lists
from tournaments.selectors.overview import overview_of
from tournaments.selectors.standings import standings_of
from tournaments.services import editing, entries, planning, rulings, timetable

_SHEETS = {(200, downloads.TYPES[extension]): OpenApiTypes.BINARY for extension in ("xlsx", "csv")}
_CALENDAR = {(200, downloads.TYPES["ics"]): OpenApiTypes.BINARY}
_EXTENSION = OpenApiParameter(
    "extension", str, OpenApiParameter.PATH, enum=["xlsx", "csv"], description="The kind of file."
)


class TournamentViewSet(ViewSet):
    lookup_value_regex = "[A-Za-z0-9]{1,32}"

    @property
    def user(self) -> User:
        return user_of(self.request)

    @route("The tournaments that you may see", None, PageOf(TournamentSummary), parameters=[ListQuery])
    def list(self, request: Request) -> Response:
        wanted = ListQuery.parse(request.query_params)
        visible = access.visible_to(self.user)
        if wanted.pop("entered"):
            visible = visible.filter(lists.entered_by(self.user))
        return self._paged(visible.filter(**wanted), show_summary, by="starts_at")

    @route("Plan a tournament", TournamentRequest, Tournament, status=201)
    def create(self, request: Request) -> Response:
        plan = TournamentRequest.parse(request.data)
        club_id = plan.pop("club")
        tournament = planning.create(self.user, get_club(club_id) if club_id else None, planning.Plan(**plan))
        return Response(show_tournament(tournament, self.user, is_organiser=True), status=HTTPStatus.CREATED)

    @route("A tournament, with your entry and table", None, Tournament)
    def retrieve(self, request: Request, pk: str) -> Response:
        presence.mark_on_site([self.user.pk])
        tournament = access.find(pk)
        rights = access.rights_of(tournament, self.user)
        if not rights.may_see:
            access.require_club_member(tournament, self.user)  # raises the club's own refusal
        return Response(show_tournament(tournament, self.user, is_organiser=rights.may_organise))

    @route("Register", None, Tournament)
    @action(["POST"], detail=True)
    def register(self, request: Request, pk: str) -> Response:
        return self._change_entry(entries.register, pk)

    @route("Check in, registering if need be", None, Tournament)
    @action(["POST"], detail=True, url_path="check-in")
    def check_in(self, request: Request, pk: str) -> Response:
        return self._change_entry(entries.check_in, pk)

    @route("Withdraw", None, Tournament)
    @action(["POST"], detail=True)
    def withdraw(self, request: Request, pk: str) -> Response:
        return self._change_entry(entries.withdraw, pk)

    @route("The entries, in the order of registering", None, PageOf(TournamentEntry))
    @action(["GET"], detail=True, url_path="entries")
    def list_entries(self, request: Request, pk: str) -> Response:
        return self._paged(self._find(pk).entries.select_related("user"), show_entry, by="registered_at")

    @route("The standings, with the hands behind each score", None, Standings)
    @action(["GET"], detail=True)
    def standings(self, request: Request, pk: str) -> Response:
        standings = standings_of(self._find(pk))
        return Response({"results": show_standings_with_hands(standings), "next": None, "final": standings.final})

    @route("Who sits where in a round", None, RoundSeating)
    @action(["GET"], detail=True, url_path="rounds/(?P<number>[0-9]{1,2})")
    def seating(self, request: Request, pk: str, number: str) -> Response:
        return Response(show_seating(self._find(pk), int(number)))

    @route("The log of rulings", None, PageOf(TournamentNotice))
    @action(["GET"], detail=True, url_path="log")
    def list_notices(self, request: Request, pk: str) -> Response:
        tournament = self._find(pk)
        return paged(request, lists.notices_of(tournament), lambda page: show_notices(tournament, list(page)), "pk")

    @route("Organisers: how the latest round's tables are getting on", None, Overview)
    @action(["GET"], detail=True)
    def overview(self, request: Request, pk: str) -> Response:
        return Response({"results": overview_of(self._find(pk), self.user), "next": None})

    @route("Organisers: change the settings, before the start", TournamentChangesRequest, Tournament)
    @action(["POST"], detail=True, url_path="settings")
    def edit(self, request: Request, pk: str) -> Response:
        access.require_organiser(access.find(pk).club, self.user)
        edited = editing.edit(pk, self.user, **TournamentChangesRequest.parse(request.data))
        return Response(show_tournament(edited, self.user, is_organiser=True))

    @route("Organisers: start now", StartRequest, TournamentNotice)
    @action(["POST"], detail=True)
    def start(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.start_now, StartRequest, pk)

    @route("Organisers: open the next round, or finish after the last", RoundRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="next-round")
    def next_round(self, request: Request, pk: str) -> Response:
        return self._rule(timetable.next_round, RoundRequest, pk)

    @route("Organisers: add a round", RoundRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="add-round")
    def add_round(self, request: Request, pk: str) -> Response:
        return self._rule(timetable.add_round, RoundRequest, pk)

    @route("Organisers: end after this round", EndEarlyRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="end-early")
    def end_early(self, request: Request, pk: str) -> Response:
        return self._rule(timetable.end_early, EndEarlyRequest, pk)

    @route("Organisers: set the date of a later round", MoveRoundRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="move-round")
    def move_round(self, request: Request, pk: str) -> Response:
        return self._rule(timetable.move_round, MoveRoundRequest, pk)

    @route("Organisers: pause", RulingRequest, TournamentNotice)
    @action(["POST"], detail=True)
    def pause(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.pause, RulingRequest, pk)

    @route("Organisers: resume", RulingRequest, TournamentNotice)
    @action(["POST"], detail=True)
    def resume(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.resume, RulingRequest, pk)

    @route("Organisers: add time, at one table or for all", AddTimeRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="add-time")
    def add_time(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.add_time, AddTimeRequest, pk)

    @route("Organisers: hand a seat to a player or a bot", SubstituteRequest, TournamentNotice)
    @action(["POST"], detail=True)
    def substitute(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.substitute, SubstituteRequest, pk)

    @route("Organisers: void a hand", VoidRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="void-hand")
    def void_hand(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.void_hand, VoidRequest, pk)

    @route("Organisers: correct a score", CorrectionRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="correct-score")
    def correct_score(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.correct_score, CorrectionRequest, pk)

    @route("Organisers: check a player in", PlayerRulingRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="check-in-player")
    def check_in_player(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.check_in, PlayerRulingRequest, pk)

    @route("Organisers: withdraw a player", PlayerRulingRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="withdraw-player")
    def withdraw_player(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.withdraw, PlayerRulingRequest, pk)

    @route("Organisers: cancel", CancelRequest, TournamentNotice)
    @action(["POST"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.cancel, CancelRequest, pk)

    def _find(self, pk: str) -> models.Tournament:
        presence.mark_on_site([self.user.pk])
        return access.find_for(pk, self.user)

    def _change_entry(self, service: Callable[[str, User], Entry], pk: str) -> Response:
        service(self._find(pk).id, self.user)
        return self.retrieve(self.request, pk)

    def _rule(self, ruling: Callable[..., Notice], body: type[RequestBody], pk: str) -> Response:
        # Before parsing the body, whose errors would reveal which users exist.
        access.require_organiser(access.find(pk).club, self.user)
        notice = ruling(pk, self.user, **body.parse(self.request.data))
        return Response(show_notices(notice.tournament, [notice])[0])

    def _paged(self, rows: QuerySet[Any], show: Callable[[Any], object], by: str = "pk") -> Response:
        """Also orders by primary key. Otherwise a page could repeat or skip a tied row."""
        return paged(self.request, rows, lambda page: list(map(show, page)), by, "pk")


class FileRoutes(ClubViewSet):
    """Downloads of results and calendars."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The URL names the file's type, so any Accept header is allowed. Errors are still JSON."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(summary="The results, as a spreadsheet", responses=_SHEETS, parameters=[_EXTENSION])
    def results(self, request: Request, tournament_id: str, extension: str) -> HttpResponse:
        return downloads.results_of(access.find_for(tournament_id, self.user), extension, self.user)

    @extend_schema(summary="The date, for a calendar", responses=_CALENDAR)
    def date(self, request: Request, tournament_id: str) -> HttpResponse:
        return downloads.date_of(request, access.find_for(tournament_id, self.user))

    @extend_schema(summary="The club's tournaments, for a calendar", responses=_CALENDAR)
    def calendar(self, request: Request, club_id: str) -> HttpResponse:
        require_member(self.club, self.user)
        return downloads.calendar_of(request, self.club)
