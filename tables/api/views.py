from http import HTTPStatus
from typing import Any

from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from accounts.models import User
from accounts.requests import user_of
from accounts.site.errors import Forbidden, Refused
from accounts.site.paging import Pages
from tables.api import serializers
from tables.models import Hand
from tables.services import access, clock, play, rooms, seating
from tables.services.live import LiveTable
from tables.snapshot import line, snapshot


class TableViewSet(ViewSet):
    lookup_value_regex = "[A-Za-z0-9]{1,32}"
    live: LiveTable  # as it stood when the request came

    @property
    def user(self) -> User:
        return user_of(self.request)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "pk" in kwargs:
            self.live = access.visit(kwargs["pk"], self.user)

    def create(self, request: Request) -> Response:
        terms = serializers.TableRequest.parse(request.data)
        bots = terms.pop("bots")
        return self._show(rooms.open_room(self.user, rooms.Terms(**terms), bots=bots), HTTPStatus.CREATED)

    def retrieve(self, request: Request, pk: str) -> Response:
        return self._show(self.live)

    @action(["POST"], detail=True)
    def join(self, request: Request, pk: str) -> Response:
        return self._show(seating.join(pk, self.user))

    @action(["POST"], detail=True)
    def ready(self, request: Request, pk: str) -> Response:
        return self._show(seating.set_ready(pk, self.user, **serializers.ReadyRequest.parse(request.data)))

    @action(["POST"], detail=True)
    def leave(self, request: Request, pk: str) -> Response:
        return self._show(seating.leave(pk, self.user))

    @action(["POST"], detail=True)
    def bots(self, request: Request, pk: str) -> Response:
        return self._show(seating.add_bots(pk, self.user, **serializers.BotsRequest.parse(request.data)))

    @action(["POST"], detail=True)
    def vacate(self, request: Request, pk: str) -> Response:
        return self._show(seating.vacate(pk, self.user, **serializers.VacateRequest.parse(request.data)))

    @action(["POST"], detail=True, url_path="auto-play")
    def auto_play(self, request: Request, pk: str) -> Response:
        return self._show(clock.set_auto_play(pk, self.user, **serializers.AutoPlayRequest.parse(request.data)))

    @action(["POST"], detail=True)
    def again(self, request: Request, pk: str) -> Response:
        return self._show(rooms.play_again(pk, self.user))

    @action(["POST"], detail=True, url_path="actions")
    def act(self, request: Request, pk: str) -> Response:
        self.live.own_seat(self.user)
        return self._show(play.act(pk, self.user, **serializers.ActionRequest.parse(request.data)))

    @action(["GET"], detail=True)
    def hints(self, request: Request, pk: str) -> Response:
        return Response({"actions": play.hints(self.live, self.user)})

    @action(["POST"], detail=True)
    def check(self, request: Request, pk: str) -> Response:
        """An illegal action is an answer here, not an error."""
        live = self.live
        try:
            remarks = play.preview(live, self.user, **serializers.CheckRequest.parse(request.data))
        except Forbidden:
            raise
        except Refused as refusal:
            return Response({"legal": False, **refusal.as_json(), "confirm": []})
        return Response({"legal": True, "code": None, "message": None, "confirm": [line(r, live) for r in remarks]})

    @action(["GET"], detail=True)
    def hands(self, request: Request, pk: str) -> Response:
        released = Hand.objects.filter(table=self.live.table, released=True).prefetch_related("moves")
        pages = Pages()
        page = pages.paginate_queryset(released, request) or []
        return pages.get_paginated_response([hand.record() for hand in page])

    def _show(self, live: LiveTable, status: int = HTTPStatus.OK) -> Response:
        return Response(snapshot(live, self.user.pk), status=status, headers={"Cache-Control": "no-store"})
