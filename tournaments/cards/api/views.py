from http import HTTPStatus
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from accounts.api.views import PublicView
from accounts.common.api import PageOf, paged, route
from accounts.common.errors import InvalidField
from accounts.common.transactions import write_transaction
from accounts.models import User
from accounts.selectors import user_of
from tournaments.api.serializers.players import TournamentEntry, show_entry
from tournaments.api.serializers.rulings import TournamentNotice, show_notices
from tournaments.cards import selectors
from tournaments.cards.api import serializers
from tournaments.cards.api.serializers import ScoreSheet, show_sheet
from tournaments.cards.selectors import Sheet
from tournaments.cards.services import players, reports, results, scores, seating
from tournaments.models import Notice, RoundTable, Tournament
from tournaments.selectors import access


class CardsViewSet(ViewSet):
    """The organiser's routes."""

    lookup_value_regex = "[A-Za-z0-9]{1,32}"
    tournament: Tournament

    @property
    def user(self) -> User:
        return user_of(self.request)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.tournament = access.find(kwargs["pk"])
        access.require_organiser(self.tournament.club, self.user)
        selectors.require_real_cards(self.tournament)

    @route("Organisers: a round's score sheets", None, PageOf(ScoreSheet), parameters=[serializers.SheetsQuery])
    @action(["GET"], detail=True)
    def sheets(self, request: Request, pk: str) -> Response:
        number = serializers.SheetsQuery.parse(request.query_params)["round"] or self.tournament.round_number
        tables = RoundTable.objects.filter(round__tournament=pk, round__number=number).select_related("round")

        def show(page: list[RoundTable]) -> list[ScoreSheet]:
            return [show_sheet(request, sheet) for sheet in selectors.sheets_of(self.tournament, page)]

        return paged(request, tables, show, "number")

    @route("Organisers: enter or correct a real-card table's round", serializers.ResultRequest, ScoreSheet)
    @action(["POST"], detail=True)
    def results(self, request: Request, pk: str) -> Response:
        body = serializers.ResultRequest.parse(request.data)
        sheet = selectors.sheet_of(self.tournament, body["table"])
        with write_transaction():  # so that a refused result leaves no hands behind
            results.record(
                sheet,
                self.user,
                scores=_totals(sheet, reports.phone_of(self.user), body, self.user),
                lineup=sheet.lineup,
                overrule=list(map(int, body["overrule"])),
                reason=body["reason"],
                **_replaces(sheet, body),
            )
        return _as_it_is_now(request, sheet)

    @route("Organisers: clear all that was entered for a table", serializers.ClearResultRequest, ScoreSheet)
    @action(["POST"], detail=True, url_path="clear-result")
    def clear_result(self, request: Request, pk: str) -> Response:
        body = serializers.ClearResultRequest.parse(request.data)
        sheet = selectors.sheet_of(self.tournament, body["table"])
        results.clear(sheet, self.user, reason=body["reason"], **_replaces(sheet, body))
        return _as_it_is_now(request, sheet)

    @route("Organisers: two players change places", serializers.SwapRequest, TournamentNotice)
    @action(["POST"], detail=True)
    def swap(self, request: Request, pk: str) -> Response:
        return _logged(seating.swap(pk, self.user, **serializers.SwapRequest.parse(request.data)))

    @route("Organisers: undo a round that nobody has scored", serializers.UndoRoundRequest, TournamentNotice)
    @action(["POST"], detail=True, url_path="undo-round")
    def undo_round(self, request: Request, pk: str) -> Response:
        return _logged(seating.undo_round(pk, self.user, **serializers.UndoRoundRequest.parse(request.data)))

    @route("Organisers: enter members of the club", serializers.EnterPlayersRequest, PageOf(TournamentEntry))
    @action(["POST"], detail=True, url_path="enter-players")
    def enter_players(self, request: Request, pk: str) -> Response:
        entered = players.enter(self.tournament, self.user, **serializers.EnterPlayersRequest.parse(request.data))
        return Response({"results": list(map(show_entry, entered)), "next": None})

    @route("Organisers: add a walk-in, and enter them", serializers.WalkInRequest, TournamentEntry, status=201)
    @action(["POST"], detail=True, url_path="walk-ins")
    def add_walk_in(self, request: Request, pk: str) -> Response:
        entry = players.add_walk_in(self.tournament, self.user, **serializers.WalkInRequest.parse(request.data))
        return Response(show_entry(entry), status=HTTPStatus.CREATED)


class SheetView(PublicView):
    """The players' routes. The key in the address is the only permission."""

    serializer_class = serializers.SheetEntryRequest

    @route("A real-card table's score sheet", None, ScoreSheet)
    def get(self, request: Request, key: str) -> Response:
        return Response(show_sheet(request, selectors.sheet_with_key(key)), headers={"Cache-Control": "no-store"})

    @route("Hand in a table's scores, or confirm them by sending the same", serializers.SheetEntryRequest, ScoreSheet)
    def post(self, request: Request, key: str) -> Response:
        sheet, body = selectors.sheet_with_key(key), self.read()
        seat = next((player.seat for player in sheet.players if player.user.pk == int(body["user"])), None)
        if seat is None:
            raise InvalidField("user", "wrong_players", _("That player does not sit at this table."))
        with write_transaction():
            totals = _totals(sheet, body["phone"], body)
            reports.hand_in(sheet, body["phone"], seat=seat, scores=totals, lineup=sheet.lineup)
        return _as_it_is_now(request, sheet)


def _totals(sheet: Sheet, phone: str, body: dict[str, Any], organiser: User | None = None) -> list[int]:
    if "hands" in body:
        return reports.put_hands(sheet, phone, body["hands"], organiser=organiser)
    return scores.by_seat(sheet, body["scores"])


def _replaces(sheet: Sheet, body: dict[str, Any]) -> dict[str, Any]:
    if "replaces" not in body:
        return {}
    return {"replaces": None if body["replaces"] is None else scores.by_seat(sheet, body["replaces"], "replaces")}


def _as_it_is_now(request: Request, sheet: Sheet) -> Response:
    return Response(show_sheet(request, selectors.sheet_of(sheet.tournament, sheet.table.public_id)))


def _logged(notice: Notice) -> Response:
    return Response(show_notices(notice.tournament, [notice])[0])
