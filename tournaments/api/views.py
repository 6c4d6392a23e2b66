from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from accounts.clubs.selectors import club_or_missing
from accounts.common.api import Body, PageOf, paged, route
from accounts.models import User
from accounts.selectors import user_of
from tables.live import presence
from tournaments import models
from tournaments.api import answers, serializers
from tournaments.api.serializers import (
    Overview,
    RoundSeating,
    Standings,
    Tournament,
    TournamentEntry,
    TournamentNotice,
    TournamentSummary,
)
from tournaments.models import Entry, Notice
from tournaments.selectors import access, lists
from tournaments.selectors.overview import overview_of
from tournaments.selectors.standings import standings_of
from tournaments.services import editing, entries, planning, rulings


class TournamentViewSet(ViewSet):
    lookup_value_regex = "[A-Za-z0-9]{1,32}"

    @property
    def user(self) -> User:
        return user_of(self.request)

    @route("The tournaments that you may see", None, PageOf(TournamentSummary), parameters=[serializers.ListQuery])
    def list(self, request: Request) -> Response:
        wanted = serializers.ListQuery.parse(request.query_params)
        visible = access.visible_to(self.user)
        if wanted.pop("entered"):
            visible = visible.filter(lists.entered_by(self.user))
        return self._paged(visible.filter(**wanted), answers.summary, by="starts_at")

    @route("Plan a tournament", serializers.TournamentRequest, Tournament, status=201)
    def create(self, request: Request) -> Response:
        plan = serializers.TournamentRequest.parse(request.data)
        club_id = plan.pop("club")
        tournament = planning.create(self.user, club_or_missing(club_id) if club_id else None, planning.Plan(**plan))
        return Response(answers.detail(tournament, self.user), status=HTTPStatus.CREATED)

    @route("A tournament, with your entry and table", None, Tournament)
    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(answers.detail(self._find(pk), self.user))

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
        return self._paged(self._find(pk).entries.select_related("user"), answers.entry, by="registered_at")

    @route("The standings, with the hands behind each score", None, Standings)
    @action(["GET"], detail=True)
    def standings(self, request: Request, pk: str) -> Response:
        standings = standings_of(self._find(pk))
        lines = [answers.standing_with_hands(line) for line in standings.lines]
        return Response({"results": lines, "next": None, "final": standings.final})

    @route("Who sits where in a round", None, RoundSeating)
    @action(["GET"], detail=True, url_path="rounds/(?P<number>[0-9]{1,2})")
    def seating(self, request: Request, pk: str, number: str) -> Response:
        return Response(answers.seating(self._find(pk), int(number)))

    @route("The log of rulings", None, PageOf(TournamentNotice))
    @action(["GET"], detail=True, url_path="log")
    def list_notices(self, request: Request, pk: str) -> Response:
        tournament = self._find(pk)
        return paged(request, lists.notices_of(tournament), lambda page: answers.notices(tournament, list(page)), "pk")

    @route("Organisers: how the latest round's tables are getting on", None, Overview)
    @action(["GET"], detail=True)
    def overview(self, request: Request, pk: str) -> Response:
        return Response({"results": overview_of(self._find(pk), self.user), "next": None})

    @route("Organisers: change the settings, before the start", serializers.TournamentChangesRequest, Tournament)
    @action(["POST"], detail=True, url_path="settings")
    def edit(self, request: Request, pk: str) -> Response:
        access.require_organiser(access.find(pk).club, self.user)
        edited = editing.edit(pk, self.user, **serializers.TournamentChangesRequest.parse(request.data))
        return Response(answers.detail(edited, self.user))

    @route("Organisers: start now", serializers.RulingRequest, TournamentNotice)
    @action(["POST"], detail=True)
    def start(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.start_now, serializers.RulingRequest, pk)

    @route("Organisers: pause", serializers.RulingRequest, TournamentNotice)
    @action(["POST"], detail=True)
    def pause(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.pause, serializers.RulingRequest, pk)

    @route("Organisers: resume", serializers.RulingRequest, TournamentNotice)
    @action(["POST"], detail=True)
    def resume(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.resume, serializers.RulingRequest, pk)

    @route("Organisers: add time, at one table or for all", serializers.AddTimeRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="add-time")
    def add_time(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.add_time, serializers.AddTimeRequest, pk)

    @route("Organisers: hand a seat to a player or a bot", serializers.SubstituteRequest, TournamentNotice)
    @action(["POST"], detail=True)
    def substitute(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.substitute, serializers.SubstituteRequest, pk)

    @route("Organisers: void a hand", serializers.VoidRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="void-hand")
    def void_hand(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.void_hand, serializers.VoidRequest, pk)

    @route("Organisers: correct a score", serializers.CorrectionRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="correct-score")
    def correct_score(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.correct_score, serializers.CorrectionRequest, pk)

    @route("Organisers: check a player in", serializers.PlayerRulingRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="check-in-player")
    def check_in_player(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.check_in, serializers.PlayerRulingRequest, pk)

    @route("Organisers: withdraw a player", serializers.PlayerRulingRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="withdraw-player")
    def withdraw_player(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.withdraw, serializers.PlayerRulingRequest, pk)

    @route("Organisers: cancel", serializers.CancelRequest, TournamentNotice)
    @action(["POST"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        return self._rule(rulings.cancel, serializers.CancelRequest, pk)

    def _find(self, pk: str) -> models.Tournament:
        presence.note_on_site([self.user.pk])
        return access.find_for(pk, self.user)

    def _change_entry(self, service: Callable[[str, User], Entry], pk: str) -> Response:
        service(self._find(pk).id, self.user)
        return self.retrieve(self.request, pk)

    def _rule(self, ruling: Callable[..., Notice], body: type[Body], pk: str) -> Response:
        access.require_organiser(access.find(pk).club, self.user)  # before the body, which may tell who exists
        notice = ruling(pk, self.user, **body.parse(self.request.data))
        return Response(answers.notices(notice.tournament, [notice])[0])

    def _paged(self, rows: QuerySet[Any], show: Callable[[Any], object], by: str = "pk") -> Response:
        """Ties come in a fixed order, or a page could repeat or skip one."""
        return paged(self.request, rows, lambda page: list(map(show, page)), by, "pk")
