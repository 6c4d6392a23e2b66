from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.common.api import route
from accounts.selectors import user_of
from tables.api.answers import Record
from tables.replays import selectors
from tables.replays.api.serializers import Replay, SeatQuery


class HandRecord(APIView):
    @route("The record of one released hand", None, Record, operation_id="tables_hand_retrieve")
    def get(self, request: Request, table_id: str, deal_number: int) -> Response:
        return Response(selectors.released_hand(table_id, deal_number, user_of(request)).record())


class HandReplay(APIView):
    @route("A released hand, frame by frame", None, Replay, parameters=[SeatQuery])
    def get(self, request: Request, table_id: str, deal_number: int) -> Response:
        hand = selectors.released_hand(table_id, deal_number, user_of(request))
        return Response(selectors.replay_of(hand, SeatQuery.parse(request.query_params.dict()).get("seat")))
