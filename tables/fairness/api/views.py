from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.selectors import user_of
from tables.api.serializers import RandomnessRequest
from tables.fairness.api.serializers import OpeningOffer, RandomnessReceipt
from tables.live import seeds
from tables.live.seeds import Opening
from tables.services.access import visit_table


class Randomness(APIView):
    @extend_schema(summary="Add randomness to the next deal", request=RandomnessRequest, responses=RandomnessReceipt)
    def post(self, request: Request, table_id: str) -> Response:
        user = user_of(request)
        visit_table(table_id, user)
        return Response({"receipt": seeds.add_randomness(table_id, user, **RandomnessRequest.parse(request.data))})


class Openings(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="Get a commitment to the first deal of a game against bots", responses=OpeningOffer)
    def get(self, request: Request) -> Response:
        return Response(OpeningOffer(Opening.draw()).data, headers={"Cache-Control": "no-store"})
