"""The routes of tables, and of the lobby."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.db.models import prefetch_related_objects
from drf_spectacular.utils import extend_schema
from rest_framework.authentication import SessionAuthentication
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from accounts.api.authentication import OptionalAuthentication
from accounts.common.api import PageOf, paged, route
from accounts.common.errors import Conflict, Forbidden, Refused
from accounts.models import User
from accounts.selectors import user_of
from engine.game import Reading
from tables import selectors
from tables.api import games, polling, serializers
from tables.api.answers import Hints, Legal, ListedTable, Record, Snapshot, TableList, Verdict
from tables.live import clock, play, presence
from tables.live.change import change
from tables.live.table import LiveTable
from tables.models import Hand, Table
from tables.services import access, rooms, seating
from tables.snapshot import names_at, occupant_of, remark_as_json, snapshot
from tables.wording import table_title


# What the home page shows, even to an anonymous visitor. (A docstring here would go into the schema.)
@extend_schema(tags=["tables"])
class PublicViewSet(ViewSet):
    authentication_classes = [OptionalAuthentication]
    permission_classes = [AllowAny]

    @extend_schema(summary="The games, with their presets and options", responses={200: games.GameList})
    def games(self, request: Request) -> Response:
        return Response(games.list_games())

    @extend_schema(summary="Public tables with a free seat, newest first", responses={200: TableList})
    def lobby(self, request: Request) -> Response:
        return Response(_as_one_page(selectors.open_tables()), headers={"Cache-Control": "no-store"})


class TableViewSet(ViewSet):
    lookup_value_regex = "[A-Za-z0-9]{1,32}"
    live: LiveTable  # the table as it was when the request arrived

    @property
    def user(self) -> User:
        return user_of(self.request)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "pk" in kwargs:
            admit = access.watch if self.action == "retrieve" else access.visit_table
            self.live = admit(kwargs["pk"], self.user)

    @route("The unfinished tables that you sit at", None, TableList)
    def list(self, request: Request) -> Response:
        """Asking counts as being present in the rooms that have not started."""
        own = selectors.tables_of(self.user)
        for table in own:
            if table.status == Table.Status.WAITING:
                presence.mark_seen(table.id, self.user.pk)
        return Response(_as_one_page(own), headers={"Cache-Control": "no-store"})

    @route("Open a table, and sit down as its host", serializers.TableRequest, Snapshot, status=201)
    def create(self, request: Request) -> Response:
        terms = serializers.TableRequest.parse(request.data)
        bots = terms.pop("bots")
        return self._show(rooms.open_room(self.user, rooms.Terms(**terms), bots=bots), HTTPStatus.CREATED)

    @route("Start a game against bots at once", serializers.BotGameRequest, Snapshot, status=201)
    @action(["POST"], detail=False, url_path="against-bots")
    def play_bots(self, request: Request) -> Response:
        terms = serializers.BotGameRequest.parse(request.data)
        opening = terms.pop("opening", {})
        return self._show(rooms.play_bots(self.user, rooms.Terms(**terms), **opening), HTTPStatus.CREATED)

    @route("Join by room code", serializers.RoomCodeRequest, Snapshot, operation_id="tables_join_by_code")
    @action(["POST"], detail=False, url_path="join")
    def join_by_code(self, request: Request) -> Response:
        """With no seat left, the caller watches: `seat` is null."""
        typed = serializers.RoomCodeRequest.parse(request.data)["code"]
        table = selectors.table_with_code(request, typed)
        access.add_visitor(table, self.user)
        with suppress(Conflict):
            seating.join(table.id, self.user)
        return self._show(access.visit_table(table.id, self.user))

    @route("Look at a table, or wait for it to change", None, Snapshot, parameters=[serializers.PollQuery])
    def retrieve(self, request: Request, pk: str) -> Response:
        """With `after`, the answer waits for a higher version. When the time is up it is the table as it stands."""
        if "after" in request.query_params:
            poll = serializers.PollQuery.parse(request.query_params.dict())
            if self.live.table.version <= poll["after"] and poll["wait"] > 0:
                seconds = min(poll["wait"], serializers.MAX_WAIT)
                polling.answer_later(request, polling.Wait(pk, self.user.pk, poll["after"], seconds))
        return self._show(self.live)

    @route("Take a seat, or take back one that you left", None, Snapshot)
    @action(["POST"], detail=True)
    def join(self, request: Request, pk: str) -> Response:
        return self._show(seating.join(pk, self.user))

    @route("Get ready; play starts when every seat is", serializers.ReadyRequest, Snapshot)
    @action(["POST"], detail=True)
    def ready(self, request: Request, pk: str) -> Response:
        return self._show(seating.set_ready(pk, self.user, **serializers.ReadyRequest.parse(request.data)))

    @route("Free your seat; during play, leave it to auto-play", None, Snapshot)
    @action(["POST"], detail=True)
    def leave(self, request: Request, pk: str) -> Response:
        return self._show(seating.leave(pk, self.user))

    @route("As host, put a bot in one seat or in all that are empty", serializers.BotsRequest, Snapshot)
    @action(["POST"], detail=True)
    def bots(self, request: Request, pk: str) -> Response:
        return self._show(seating.add_bots(pk, self.user, **serializers.BotsRequest.parse(request.data)))

    @route("As host, empty a seat", serializers.VacateRequest, Snapshot)
    @action(["POST"], detail=True)
    def vacate(self, request: Request, pk: str) -> Response:
        return self._show(seating.vacate(pk, self.user, **serializers.VacateRequest.parse(request.data)))

    @route("Turn auto-play on or off", serializers.AutoPlayRequest, Snapshot)
    @action(["POST"], detail=True, url_path="auto-play")
    def auto_play(self, request: Request, pk: str) -> Response:
        return self._show(clock.set_auto_play(pk, self.user, **serializers.AutoPlayRequest.parse(request.data)))

    @route("Ask for the next hand; it is dealt at once when all have", serializers.NextHandRequest, Snapshot)
    @action(["POST"], detail=True, url_path="next-hand")
    def next_hand(self, request: Request, pk: str) -> Response:
        """Nobody waits for bots or for people on auto-play. Outside the pause between hands, it does nothing."""
        wish = play.wish_for_next_hand(self.user, **serializers.NextHandRequest.parse(request.data))
        return self._show(change(pk, wish))

    @route("Sit down, ready, at the follow-up table", None, Snapshot)
    @action(["POST"], detail=True)
    def rematch(self, request: Request, pk: str) -> Response:
        return self._show(rooms.play_again(pk, self.user))

    @route("Make a move", serializers.ActionRequest, Snapshot)
    @action(["POST"], detail=True, url_path="actions")
    def act(self, request: Request, pk: str) -> Response:
        self.live.own_seat(self.user)
        return self._show(play.act(pk, self.user, **serializers.ActionRequest.parse(request.data)))

    @route("Legal actions, best first", None, Hints)
    @action(["GET"], detail=True)
    def hints(self, request: Request, pk: str) -> Response:
        return Response({"actions": play.hints(self.live, self.user)})

    @route("Every legal action", None, Legal)
    @action(["GET"], detail=True)
    def legal(self, request: Request, pk: str) -> Response:
        actions, complete = play.legal(self.live, self.user)
        return Response({"actions": actions, "complete": complete, "turn_id": self.live.turn_id})

    @route("Judge an action without making it", serializers.CheckRequest, Verdict)
    @action(["POST"], detail=True)
    def check(self, request: Request, pk: str) -> Response:
        """An illegal action is an answer here, not an error."""
        live = self.live
        readings: Sequence[Reading] = ()
        try:
            asked = serializers.CheckRequest.parse(request.data)
            readings = play.readings(live, self.user, **asked)
            remarks = play.preview(live, self.user, **asked)
        except Forbidden:
            raise
        except Refused as refusal:
            return Response({"legal": False, **refusal.as_json(), "confirm": [], "readings": readings})
        confirm = [remark_as_json(remark, names_at(live)) for remark in remarks]
        return Response({"legal": True, "code": None, "message": None, "confirm": confirm, "readings": readings})

    @route("The records of released hands, oldest first", None, PageOf(Record))
    @action(["GET"], detail=True)
    def hands(self, request: Request, pk: str) -> Response:
        released = Hand.objects.filter(table=self.live.table, released=True).prefetch_related("moves")
        return paged(request, released, lambda page: [hand.record() for hand in page])

    def _show(self, live: LiveTable, status: int = HTTPStatus.OK) -> Response:
        for_page = isinstance(self.request.successful_authenticator, SessionAuthentication)
        return Response(
            snapshot(live, self.user.pk, for_page=for_page), status=status, headers={"Cache-Control": "no-store"}
        )


def describe_tables(tables: Iterable[Table]) -> list[ListedTable]:
    """Describes tables for a list, without their cards."""
    rows = list(tables)
    prefetch_related_objects(rows, "seats__user")
    return [
        {
            "id": table.id,
            "title": table_title(table.rules),
            "status": table.status,
            "rules": table.rules,
            "options": table.options,
            "hands": table.hand_count,
            "clock": table.clock,
            "seats": [None if seat.is_empty else occupant_of(seat) for seat in table.seats.all()],
        }
        for table in rows
    ]


def _as_one_page(tables: Iterable[Table]) -> TableList:
    return {"results": describe_tables(tables), "next": None}
