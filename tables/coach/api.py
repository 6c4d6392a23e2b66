from typing import Final

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.requests import user_of
from accounts.site.shapes import route
from tables.coach import hints, reviews
from tables.coach.report import report
from tables.coach.shapes import ExpertHint, HandReview
from tables.replays.access import released_hand
from tables.services.access import visit

_NO_STORE: Final = {"Cache-Control": "no-store"}


class Reviews(APIView):
    @route("The coach's review of your play in a released hand", None, HandReview)
    def get(self, request: Request, table_id: str, deal_number: int) -> Response:
        user = user_of(request)
        hand = released_hand(table_id, deal_number, user)
        return Response(report(hand, reviews.own_seat(hand, user)), headers=_NO_STORE)

    @route("Ask for that review", None, HandReview)
    def post(self, request: Request, table_id: str, deal_number: int) -> Response:
        user = user_of(request)
        hand = released_hand(table_id, deal_number, user)
        return Response(report(hand, reviews.ask(hand, user).seat))


class ExpertHints(APIView):
    @route("The expert's move, at a practice table", None, ExpertHint)
    def get(self, request: Request, table_id: str) -> Response:
        user = user_of(request)
        return Response(hints.hint(visit(table_id, user), user), headers=_NO_STORE)


urlpatterns = [
    path("tables/<slug:table_id>/hands/<int:deal_number>/review/", Reviews.as_view()),
    path("tables/<slug:table_id>/expert-hint/", ExpertHints.as_view()),
]
