from django.urls import path, re_path
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.requests import user_of
from tables.fairness import randomness
from tables.fairness.openings import Opening
from tables.fairness.serializers import OpeningOffer, RandomnessReceipt, RandomnessRequest
from tables.services import access


class Randomness(APIView):
    @extend_schema(summary="Add randomness to the next deal", request=RandomnessRequest, responses=RandomnessReceipt)
    def post(self, request: Request, table_id: str) -> Response:
        user = user_of(request)
        access.visit(table_id, user)
        return Response({"receipt": randomness.add(table_id, user, **RandomnessRequest.parse(request.data))})


class Openings(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="Get a commitment to the first deal of a game against bots", responses=OpeningOffer)
    def get(self, request: Request) -> Response:
        return Response(OpeningOffer(Opening.draw()).data, headers={"Cache-Control": "no-store"})


urlpatterns = [
    path("deals/opening/", Openings.as_view()),
    re_path(r"^tables/(?P<table_id>[A-Za-z0-9]{1,32})/randomness/$", Randomness.as_view()),
]
