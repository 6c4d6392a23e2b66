from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.requests import user_of
from accounts.site.bodies import Body
from accounts.site.shapes import route
from tables.api.shapes import Record
from tables.replays import access, frames
from tables.replays.shapes import Replay


class SeatQuery(Body):
    seat = serializers.IntegerField(required=False, min_value=0, help_text="Whose views; by default a spectator's.")


class HandRecord(APIView):
    @route("The record of one released hand", None, Record, operation_id="tables_hand_retrieve")
    def get(self, request: Request, table_id: str, deal_number: int) -> Response:
        return Response(access.released_hand(table_id, deal_number, user_of(request)).record())


class HandReplay(APIView):
    @route("A released hand, frame by frame", None, Replay, parameters=[SeatQuery])
    def get(self, request: Request, table_id: str, deal_number: int) -> Response:
        hand = access.released_hand(table_id, deal_number, user_of(request))
        return Response(frames.replay(hand, SeatQuery.parse(request.query_params.dict()).get("seat")))


urlpatterns = [
    path("tables/<slug:table_id>/hands/<int:deal_number>/", HandRecord.as_view()),
    path("tables/<slug:table_id>/hands/<int:deal_number>/replay/", HandReplay.as_view()),
]
