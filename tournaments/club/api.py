"""A club's calendar, tables, house rules and season, under /api/v1/clubs/ID/."""

from http import HTTPStatus
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.serializers import UserSerializer
from accounts.clubs import access
from accounts.clubs.api.base import ClubRoutes
from accounts.site.bodies import Body
from accounts.site.paging import Pages
from engine.catalog import GAMES
from tables.api.serializers import TableRequest
from tables.models import Table
from tables.pages.games import game_or_404
from tables.services.rooms import Terms
from tables.snapshot import name_of, snapshot
from tournaments.api import bodies
from tournaments.club import house_rules, rooms, season


class HouseRulesRequest(Body):
    rules = serializers.DictField(default=dict)
    options = serializers.DictField(default=dict)


class ClubPlay(ClubRoutes):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        access.require_member(self.club, self.user)

    def calendar(self, request: Request, club_id: str) -> Response:
        pages = Pages()
        pages.ordering = ("starts_at", "pk")
        ahead = pages.paginate_queryset(self.club.tournaments.filter(finished_at=None), request) or []
        return pages.get_paginated_response([bodies.summary(tournament) for tournament in ahead])

    def tables(self, request: Request, club_id: str) -> Response:
        pages = Pages()
        pages.ordering = "-created_at"
        tables = pages.paginate_queryset(rooms.open_tables(self.club), request) or []
        return pages.get_paginated_response([_listed(table) for table in tables])

    def open_table(self, request: Request, club_id: str) -> Response:
        terms = TableRequest.parse(request.data)
        bots = terms.pop("bots")
        live = rooms.open_table(self.club, self.user, Terms(**terms), bots=bots)
        return Response(snapshot(live, self.user.pk), status=HTTPStatus.CREATED)

    def house_rules(self, request: Request, club_id: str) -> Response:
        return Response({name: house_rules.of(self.club, game) for name, game in GAMES.items()})

    def change_house_rules(self, request: Request, club_id: str, game_name: str) -> Response:
        house_rules.change(self.club, self.user, game_or_404(game_name), **HouseRulesRequest.parse(request.data))
        return self.house_rules(request, club_id)

    def season(self, request: Request, club_id: str) -> Response:
        """In one page: a ranking read in pieces would change between them."""
        person = UserSerializer().to_representation
        lines = [{**vars(line), "user": person(line.user)} for line in season.table_of(self.club)]
        return Response({"results": lines, "next": None, "since": self.club.season_start})


def _listed(table: Table) -> dict[str, Any]:
    return {
        "id": table.id,
        "status": table.status,
        "rules": table.rules,
        "options": table.options,
        "hands": table.hand_count,
        "seats": [None if seat.is_empty else {"name": name_of(seat), **seat.occupant} for seat in table.seats.all()],
    }
